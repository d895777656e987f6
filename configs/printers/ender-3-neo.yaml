# Creality Ender-3 Neo
printer:
  bed: [225, 225, 250]
  origin: [3, 3]
  nozzle: 0.4
  speed: standard
