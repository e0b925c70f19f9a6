name: whole-floats
note: U, V and r are floats with whole values.
input:
  U: [2.0, -1.0]
  V: [3.0, 4.0]
  r: 5.0
  lr: 0.03
  reg: 0.15
expected: [[2.261, -0.6355], [3.1665, 3.892]]
