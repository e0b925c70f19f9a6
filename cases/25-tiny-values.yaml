name: tiny-values
note: The values are near 0.00005, or far smaller.
input:
  U: [3.0e-05, -2.0e-05, 0.00012, 1.0e-12]
  V: [-4.0e-05, 6.0e-05, -0.00017, -1.0e-12]
  r: 0.5
  lr: 0.1
  reg: 0.01
expected: [[0.0, 0.0, 0.0001, 0.0], [0.0, 0.0001, -0.0002, 0.0]]
