# Creality Ender-3 S1 Plus
printer:
  bed: [290, 290, 300]
  origin: [5, 5]
  nozzle: 0.4
  speed: standard
