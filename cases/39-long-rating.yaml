name: long-rating
note: r has 9 significant digits.
input:
  U: [0.7, -0.4]
  V: [0.9, 0.6]
  r: 123456.785
  lr: 0.7
  reg: 0.01
expected: [[77778.224, 51851.2887], [60494.5273, -34567.1948]]
