# Sovol SV06
printer:
  bed: [220, 220, 250]
  nozzle: 0.4
  speed: standard
