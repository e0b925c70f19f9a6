name: integer-user
note: U holds ints, and V holds floats.
input:
  U: [3, -2]
  V: [0.45, 0.85]
  r: 2
  lr: 0.07
  reg: 0.1
expected: [[3.053, -1.8462], [0.9404, 0.5151]]
