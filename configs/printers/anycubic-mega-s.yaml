# Anycubic i3 Mega S
printer:
  bed: [210, 210, 205]
  nozzle: 0.4
  speed: standard
