name: large-rating
note: r is far above the usual 5 stars.
input:
  U: [0.3, -0.6]
  V: [0.8, 0.5]
  r: 25000
  lr: 0.02
  reg: 0.01
expected: [[400.3009, 249.4007], [150.8002, -299.5008]]
