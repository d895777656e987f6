# Original Prusa XL
printer:
  bed: [360, 360, 360]
  nozzle: 0.4
  speed: fast
