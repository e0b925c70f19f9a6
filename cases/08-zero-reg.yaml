name: zero-reg
note: reg is 0.
input:
  U: [0.6, -0.9, 0.3]
  V: [0.7, 0.2, -0.8]
  r: 2
  lr: 0.2
  reg: 0
expected: [[0.88, -0.82, -0.02], [0.94, -0.16, -0.68]]
