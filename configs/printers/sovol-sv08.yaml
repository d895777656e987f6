# Sovol SV08
# Source: OrcaSlicer's machine profile
printer:
  bed: [350, 350, 345]
  nozzle: 0.4
  speed: fast
