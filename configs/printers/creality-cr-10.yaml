# Creality CR-10
printer:
  bed: [300, 300, 400]
  origin: [5, 5]
  nozzle: 0.4
  speed: standard
