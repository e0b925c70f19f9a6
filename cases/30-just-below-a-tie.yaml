name: just-below-a-tie
note: V is just short of halfway between two 4-decimal numbers.
input:
  U: [0.0, 0.0]
  V: [0.12354999, -0.67894999]
  r: 0
  lr: 0.1
  reg: 0
expected: [[0.0, 0.0], [0.1235, -0.6789]]
