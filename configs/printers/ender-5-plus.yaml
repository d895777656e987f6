# Creality Ender-5 Plus
printer:
  bed: [350, 350, 400]
  origin: [5, 5]
  nozzle: 0.4
  speed: standard
