# Bambu Lab A1 mini
printer:
  bed: [180, 180, 180]
  nozzle: 0.4
  speed: fast
