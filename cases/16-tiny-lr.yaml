name: tiny-lr
note: lr is tiny, and the vectors are large.
input:
  U: [310.5, -120.25]
  V: [85.75, 440.5]
  r: 4
  lr: 3.0e-09
  reg: 0.02
expected: [[310.5068, -120.2152], [85.7745, 440.4905]]
