name: tiny-reg
note: reg is tiny, and some values are large.
input:
  U: [900.5, 0.002]
  V: [0.003, -700.25]
  r: 2
  lr: 0.9
  reg: 7.0e-07
expected: [[900.5013, -440.5253], [566.5075, -700.2483]]
