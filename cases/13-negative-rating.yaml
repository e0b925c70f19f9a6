name: negative-rating
note: r is negative.
input:
  U: [0.4, 0.9]
  V: [0.7, 0.2]
  r: -2.5
  lr: 0.08
  reg: 0.06
expected: [[0.2323, 0.8483], [0.6019, -0.0141]]
