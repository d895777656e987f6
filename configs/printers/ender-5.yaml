# Creality Ender-5
printer:
  bed: [220, 220, 300]
  origin: [5, 2.5]
  nozzle: 0.4
  speed: standard
