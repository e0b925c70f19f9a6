name: equal-vectors
note: U equals V, and values repeat within them.
input:
  U: [0.6, 0.6, 0.2]
  V: [0.6, 0.6, 0.2]
  r: 3
  lr: 0.1
  reg: 0.07
expected: [[0.7302, 0.7302, 0.2434], [0.7302, 0.7302, 0.2434]]
