# Original Prusa MINI
printer:
  bed: [180, 180, 180]
  nozzle: 0.4
