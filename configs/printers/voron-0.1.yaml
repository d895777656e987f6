# Voron 0.1
printer:
  bed: [120, 120, 120]
  nozzle: 0.4
