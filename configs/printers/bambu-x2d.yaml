# Bambu Lab X2D
# Source: Bambu Studio's machine profile
printer:
  bed: [256, 256, 256]
  # Only one nozzle reaches this strip.
  exclude: [[[0, 0], [20.5, 0], [20.5, 256], [0, 256]]]
  nozzle: 0.4
  speed: fast
