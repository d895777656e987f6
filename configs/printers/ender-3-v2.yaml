# Creality Ender-3 V2
printer:
  bed: [210, 220, 250]
  origin: [5, 0]
  nozzle: 0.4
  speed: standard
