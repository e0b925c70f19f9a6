name: zero-rating
note: r is 0.
input:
  U: [0.6, 0.8]
  V: [0.9, 0.3]
  r: 0
  lr: 0.1
  reg: 0.02
expected: [[0.5286, 0.775], [0.8514, 0.237]]
