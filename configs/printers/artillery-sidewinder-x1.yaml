# Artillery Sidewinder X1
printer:
  bed: [300, 300, 400]
  nozzle: 0.4
  speed: standard
