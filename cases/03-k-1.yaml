name: k-1
note: Each vector has one value.
input:
  U: [0.8]
  V: [0.6]
  r: 3
  lr: 0.1
  reg: 0.05
expected: [[0.9472], [0.7986]]
