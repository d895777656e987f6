# Voron 2.4 300
# Also: V2.4 300, V2 300
# Source: OrcaSlicer's machine profile
printer:
  bed: [300, 300, 275]
  nozzle: 0.4
  speed: fast
