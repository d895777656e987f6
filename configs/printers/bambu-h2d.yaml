# Bambu Lab H2D
printer:
  bed: [350, 320, 320]
  # Only one nozzle reaches each of these strips.
  exclude: [[[0, 0], [25, 0], [25, 320], [0, 320]], [[325, 0], [350, 0], [350, 320], [325, 320]]]
  nozzle: 0.4
  speed: fast
