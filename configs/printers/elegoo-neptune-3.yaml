# Elegoo Neptune 3
# Source: OrcaSlicer's machine profile
printer:
  bed: [220, 220, 280]
  nozzle: 0.4
  speed: standard
