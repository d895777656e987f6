# Bambu Lab P1S
printer:
  bed: [256, 256, 250]
  exclude: [[[0, 0], [18, 0], [18, 28], [0, 28]]]
  nozzle: 0.4
  speed: fast
