name: zero-error-with-decay
note: The prediction equals r, and reg is not 0.
input:
  U: [1.0, 2.0]
  V: [2.0, 0.5]
  r: 3
  lr: 0.1
  reg: 0.5
expected: [[0.95, 1.9], [1.9, 0.475]]
