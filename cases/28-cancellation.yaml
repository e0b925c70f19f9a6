name: cancellation
note: The dot product has two large terms of opposite signs.
input:
  U: [1000.1, 1000.2, 0.3]
  V: [1000.3, -1000.2, 0.7]
  r: 2
  lr: 0.01
  reg: 0.02
expected: [[1017.9054, 981.9964, 0.3125], [1018.1017, -981.9964, 0.7053]]
