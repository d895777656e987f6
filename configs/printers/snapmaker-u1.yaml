# Snapmaker U1
# Source: OrcaSlicer's machine profile
printer:
  bed: [270, 270, 270]
  origin: [0.5, 1]
  nozzle: 0.4
  speed: fast
