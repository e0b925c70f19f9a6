name: example-2
note: The statement's second example.
input:
  U: [0.5, 0.3]
  V: [0.4, 0.6]
  r: 4
  lr: 0.01
  reg: 0.02
expected: [[0.5144, 0.3217], [0.418, 0.6107]]
