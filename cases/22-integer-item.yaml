name: integer-item
note: V holds ints, and U holds floats.
input:
  U: [0.65, -0.35]
  V: [2, 5]
  r: 1
  lr: 0.03
  reg: 0.2
expected: [[0.7331, -0.1304], [2.0163, 4.9548]]
