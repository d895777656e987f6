# Qidi Plus4
# Also: X-Plus 4
# Source: OrcaSlicer's machine profile
printer:
  bed: [305, 305, 280]
  exclude: [[[0, 302], [35, 302], [35, 305], [0, 305]], [[293, 0], [305, 0], [305, 20], [293, 20]]]
  nozzle: 0.4
  speed: fast
