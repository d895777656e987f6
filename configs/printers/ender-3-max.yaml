# Creality Ender-3 Max
printer:
  bed: [290, 290, 340]
  origin: [5, 5]
  nozzle: 0.4
  speed: standard
