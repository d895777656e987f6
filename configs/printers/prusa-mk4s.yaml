# Original Prusa MK4S
# Also: MK4
printer:
  bed: [250, 210, 220]
  nozzle: 0.4
  speed: fast
