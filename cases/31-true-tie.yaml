name: true-tie
note: Both results are exactly halfway, at 0.81275 and 0.66025.
input:
  U: [0.7]
  V: [0.5]
  r: 5
  lr: 0.05
  reg: 0.1
expected: [[0.8128], [0.6603]]
