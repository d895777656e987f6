# Anycubic Kobra S1
# Source: OrcaSlicer's machine profile
printer:
  bed: [250, 250, 250]
  nozzle: 0.4
  speed: fast
