# Elegoo Neptune 4
# Source: OrcaSlicer's machine profile
printer:
  bed: [230, 230, 265]
  nozzle: 0.4
  speed: fast
