# Creality K2 Plus
# Source: OrcaSlicer's machine profile
printer:
  bed: [350, 350, 350]
  nozzle: 0.4
  speed: fast
