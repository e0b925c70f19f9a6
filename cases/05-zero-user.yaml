name: zero-user
note: U is all zeros, and V is not.
input:
  U: [0.0, 0.0]
  V: [0.7, -0.4]
  r: 3
  lr: 0.1
  reg: 0.2
expected: [[0.21, -0.12], [0.686, -0.392]]
