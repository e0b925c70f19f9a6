name: long-decimals
note: Rounding an input or the error early changes the result.
input:
  U: [1.23456789012, -7.98765432109, 3.14159265359]
  V: [5.55555123456, 0.87654321098, -2.71828182846]
  r: 4.32109876543
  lr: 0.7654321
  reg: 0.0123456789
expected: [[56.5196, 0.8124, -23.9443], [17.7912, -78.6362, 28.577]]
