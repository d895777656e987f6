# Creality K1 Max
printer:
  bed: [300, 300, 300]
  nozzle: 0.4
  speed: fast
