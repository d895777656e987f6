# A printer file for ttt-models. Use it with: ttt-models build --printer FILE

printer:
  # Width, depth and height that the printer can reach. A round bed gives its diameter twice. (3 values,
  # each 20 to 2000 mm)
  bed: [256, 256, 250]
  # Areas to keep clear, each a list of [x, y] corners in the slicer's coordinates. (a list)
  exclude: [[[0, 0], [18, 0], [18, 28], [0, 28]]]
  # Nozzle diameter. Walls thicken to stay two lines wide. (0.1 to 1.2 mm)
  nozzle: 0.4
  # The smallest modelled gap at which two faces from this printer slide. The coupon measures it. (0.05
  # to 0.5 mm)
  clearance: 0.25

fits:
  # Added to the gap round the neck. Changes case-top. (-0.3 to 0.5 mm)
  lid: 0.05
