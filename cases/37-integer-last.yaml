name: integer-last
note: A vector's last value is an int, and the others are not.
input:
  U: [0.35, -0.8, 2]
  V: [-0.45, 0.65, 1]
  r: 2.5
  lr: 0.03
  reg: 0.2
expected: [[0.332, -0.7722, 2.0233], [-0.4349, 0.6178, 1.0647]]
