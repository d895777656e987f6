# Original Prusa MINI
# Also: MINI+, MINI & MINI+, MINIIS
printer:
  bed: [180, 180, 180]
  nozzle: 0.4
  speed: standard
