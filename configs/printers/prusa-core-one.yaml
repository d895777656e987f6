# Prusa CORE One
# Also: Core
printer:
  bed: [250, 220, 270]
  nozzle: 0.4
  speed: fast
