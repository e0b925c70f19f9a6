name: prediction-too-high
note: The prediction is above 5, and far above r.
input:
  U: [2.1, 1.7]
  V: [1.9, 2.3]
  r: 1
  lr: 0.03
  reg: 0.04
expected: [[1.7042, 1.2219], [1.463, 1.9453]]
