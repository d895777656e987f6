# Bambu Lab P2S
printer:
  bed: [256, 256, 256]
  nozzle: 0.4
  speed: fast
