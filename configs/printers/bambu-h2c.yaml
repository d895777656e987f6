# Bambu Lab H2C
# Source: Bambu Studio's machine profile
printer:
  bed: [330, 320, 320]
  # Only one nozzle reaches each of these strips.
  exclude: [[[0, 0], [25, 0], [25, 320], [0, 320]], [[325, 0], [330, 0], [330, 320], [325, 320]]]
  nozzle: 0.4
  speed: fast
