# Flashforge Adventurer 5M
# Also: AD5M
# Source: OrcaSlicer's machine profile
printer:
  bed: [220, 220, 220]
  origin: [-110, -110]
  nozzle: 0.4
  speed: fast
