name: zero-item
note: V is all zeros, and U is not.
input:
  U: [0.9, -0.2]
  V: [0.0, 0.0]
  r: 2
  lr: 0.05
  reg: 0.3
expected: [[0.8865, -0.197], [0.09, -0.02]]
