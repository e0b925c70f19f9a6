name: long-rates
note: lr and reg have 9 significant digits.
input:
  U: [4321.5, 0.002]
  V: [0.003, -1234.5]
  r: 14
  lr: 12.3456789
  reg: 234.567891
expected: [[-12510309.6262, -53416.9652], [186962.8784, 3573753.9668]]
