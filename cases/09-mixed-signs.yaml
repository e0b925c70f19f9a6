name: mixed-signs
note: Some factors are negative, and so is the prediction.
input:
  U: [-0.7, 0.4, -0.25]
  V: [0.9, -0.65, -0.3]
  r: 3.5
  lr: 0.07
  reg: 0.03
expected: [[-0.4267, 0.2028, -0.3401], [0.6867, -0.5278, -0.3749]]
