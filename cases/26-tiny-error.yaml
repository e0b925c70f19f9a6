name: tiny-error
note: The prediction is within 0.000001 of r.
input:
  U: [400.0, 0.001]
  V: [0.01, -300.0]
  r: 3.7000008
  lr: 0.9
  reg: 0
expected: [[400.0, 0.0008], [0.0103, -300.0]]
