# Creality Ender-3 S1
printer:
  bed: [210, 220, 270]
  origin: [5, 0]
  nozzle: 0.4
  speed: standard
