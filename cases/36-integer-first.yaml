name: integer-first
note: A vector's first value is an int, and the next is not.
input:
  U: [1, 0.5, -0.25]
  V: [2, -0.75, 0.6]
  r: 3
  lr: 0.07
  reg: 0.1
expected: [[1.2065, 0.4164, -0.1842], [2.0928, -0.6914, 0.5691]]
