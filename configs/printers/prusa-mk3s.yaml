# Original Prusa MK3S+
# Also: MK3S, MK3, MK3S & MK3S+
printer:
  bed: [250, 210, 210]
  nozzle: 0.4
  speed: standard
