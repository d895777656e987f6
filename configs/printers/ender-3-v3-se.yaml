# Creality Ender-3 V3 SE
printer:
  bed: [220, 220, 250]
  nozzle: 0.4
