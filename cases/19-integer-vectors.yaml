name: integer-vectors
note: U and V hold ints.
input:
  U: [1, 2, 3]
  V: [4, -5, 6]
  r: 7
  lr: 0.03
  reg: 0.15
expected: [[0.3955, 2.741, 2.0865], [3.832, -5.2775, 5.523]]
