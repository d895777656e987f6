# Creality K1C
# Also: K1
printer:
  bed: [220, 220, 250]
  nozzle: 0.4
  speed: fast
