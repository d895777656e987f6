# Original Prusa MK4S
printer:
  bed: [250, 210, 220]
  nozzle: 0.4
