# Bambu Lab A1
printer:
  bed: [256, 256, 256]
  nozzle: 0.4
  speed: fast
