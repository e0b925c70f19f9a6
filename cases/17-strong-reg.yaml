name: strong-reg
note: lr * reg is above 1.
input:
  U: [0.9, -0.5]
  V: [0.3, 0.8]
  r: 2
  lr: 0.3
  reg: 12
expected: [[-2.1483, 1.8112], [-0.2049, -2.3995]]
