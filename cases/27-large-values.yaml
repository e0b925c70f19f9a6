name: large-values
note: The values are in the thousands, with 3 decimals.
input:
  U: [12345.678, -9876.543]
  V: [2468.135, 1357.924]
  r: 5
  lr: 0.001
  reg: 0.02
expected: [[-42092063.6392, -23174973.7094], [-210604924.4445, 168487282.1565]]
