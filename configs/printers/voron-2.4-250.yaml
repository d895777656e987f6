# Voron 2.4 250
# Also: V2.4 250, V2 250
# Source: OrcaSlicer's machine profile
printer:
  bed: [250, 250, 225]
  nozzle: 0.4
  speed: fast
