# Elegoo Centauri Carbon
printer:
  bed: [257, 257, 257]
  exclude: [[[246, 0], [256, 0], [256, 20], [246, 20]]]
  nozzle: 0.4
  speed: fast
