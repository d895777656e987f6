# Voron 0.1
# Also: V0, V0.1, Zero, 0
printer:
  bed: [120, 120, 120]
  nozzle: 0.4
  speed: fast
