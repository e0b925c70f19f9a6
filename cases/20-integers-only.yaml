name: integers-only
note: Every argument is an int.
input:
  U: [2, -1]
  V: [1, 3]
  r: 4
  lr: 1
  reg: 2
expected: [[3.0, 16.0], [9.0, -8.0]]
