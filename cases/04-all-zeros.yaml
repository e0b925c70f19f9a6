name: all-zeros
note: Both vectors are all zeros.
input:
  U: [0.0, 0.0, 0.0]
  V: [0.0, 0.0, 0.0]
  r: 4
  lr: 0.1
  reg: 0.1
expected: [[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]]
