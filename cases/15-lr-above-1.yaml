name: lr-above-1
note: lr is above 1.
input:
  U: [0.2, -0.3]
  V: [0.5, 0.1]
  r: 1
  lr: 2.5
  reg: 0.1
expected: [[1.3125, 0.0075], [0.84, -0.6225]]
