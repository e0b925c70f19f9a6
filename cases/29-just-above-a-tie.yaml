name: just-above-a-tie
note: U is just past halfway between two 4-decimal numbers.
input:
  U: [0.12345001, -0.67885001]
  V: [0.0, 0.0]
  r: 0
  lr: 0.1
  reg: 0
expected: [[0.1235, -0.6789], [0.0, 0.0]]
