name: integer-rates
note: lr and reg are ints, and the vectors are not.
input:
  U: [0.35, -0.6]
  V: [0.45, 0.15]
  r: 0.75
  lr: 1
  reg: 3
expected: [[-0.3929, 1.3024], [-0.6611, -0.7095]]
