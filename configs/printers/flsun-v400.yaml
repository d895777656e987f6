# FLSun V400
printer:
  bed: [300, 300, 410]
  bed_shape: round
  nozzle: 0.4
  speed: fast
