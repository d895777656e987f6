# Creality Ender-3 V3 SE
# Also: V3 SE, SE, Ender SE, Ender 3 SE
printer:
  bed: [220, 220, 250]
  nozzle: 0.4
  speed: standard
