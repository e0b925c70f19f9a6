name: fractional-rating
note: r is not a whole or half star.
input:
  U: [0.35, 0.72]
  V: [0.81, 0.14]
  r: 3.73
  lr: 0.05
  reg: 0.01
expected: [[0.4853, 0.7431], [0.8681, 0.2604]]
