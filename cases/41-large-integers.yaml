name: large-integers
note: U and V hold large ints, and lr is tiny.
input:
  U: [60000, 50001]
  V: [70001, 40000]
  r: 3
  lr: 1.0e-10
  reg: 0.5
expected: [[16598.68, 25200.6], [32800.4, 8998.88]]
