# Prusa CORE One
printer:
  bed: [250, 220, 270]
  nozzle: 0.4
