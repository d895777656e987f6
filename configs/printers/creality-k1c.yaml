# Creality K1C
printer:
  bed: [220, 220, 250]
  nozzle: 0.4
