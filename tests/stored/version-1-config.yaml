# A ttt-models config. Every key is optional.

# The config format. (1)
version: 1

# Which game to build. (tic-tac-three or lawn)
set: tic-tac-three

# Multiplies the cone diameters. Walls and gaps keep their size. (0.25 to 5)
scale: 1

cones:
  # Each cone's diameter at the base, smallest first. The board, case and holders follow. (2 to 4
  # values, each 8 to 200 mm)
  diameters: [14, 19, 24]
  # Cones of each size per player. (2 to 4 values, each 1 to 3)
  counts: [3, 3, 2]

lid:
  # One line engraved on the cover, sized to fit. (up to 80 characters)
  text: "Zoë"

colors:
  # Colour of the case, in pictures and plates. (a name or hex code)
  case: "#3b3f46"
  # Colour of player 1, in pictures and plates. (a name or hex code)
  player1: "#e69f00"
  # Colour of player 2, in pictures and plates. (a name or hex code)
  player2: "#56b4e9"

card:
  # Page size of the rules card. (a4 or letter)
  paper: letter

printer:
  # Width, depth and height that the printer can reach. A round bed gives its diameter twice. (3 values,
  # each 20 to 2000 mm)
  bed: [220, 220, 250]
  # The bed's outline. (rect or round)
  bed_shape: rect
  # The slicer's x and y at the bed's front left. Unset, it is 0, 0, or a round bed is centred on 0, 0.
  # (2 values, each -2000 to 2000 mm)
  origin: null
  # Areas to keep clear, each a list of [x, y] corners in the slicer's coordinates. (a list)
  exclude: []
  # Nozzle diameter. Walls thicken to stay two lines wide. (0.1 to 1.2 mm)
  nozzle: 0.4
  # Used for estimates and slicing. (0.04 to 0.8 mm)
  layer_height: 0.2
  # The smallest modelled gap at which two faces from this printer slide. The coupon measures it. (0.05
  # to 0.5 mm)
  clearance: 0.2

fits:
  # Added to the gap between cones. Changes cone2 and up. (-0.4 to 0.6 mm)
  nest: 0
  # Added round the holder and its posts. Changes cone-case. (-0.3 to 0.3 mm)
  holder: 0
  # Added to the gap round the neck. Changes case-top. (-0.3 to 0.5 mm)
  lid: 0
  # Taken off the latch's hooks. Changes case-top. (-0.3 to 0.5 mm)
  latch: 0
  # Added round the X and taken off its barbs. Changes case-x. (-0.3 to 0.3 mm)
  x: 0
