name: example-1
note: The statement's first example.
input:
  U: [1, 0]
  V: [0, 1]
  r: 5
  lr: 0.1
  reg: 0
expected: [[1.0, 0.5], [0.5, 1.0]]
