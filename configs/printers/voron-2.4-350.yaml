# Voron 2.4 350
# Also: V2.4 350, V2 350
# Source: OrcaSlicer's machine profile
printer:
  bed: [350, 350, 325]
  nozzle: 0.4
  speed: fast
