# Elegoo Neptune 2
printer:
  bed: [235, 235, 250]
  nozzle: 0.4
  speed: standard
