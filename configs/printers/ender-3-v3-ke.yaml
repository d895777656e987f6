# Creality Ender-3 V3 KE
# Also: V3 KE
printer:
  bed: [220, 220, 245]
  nozzle: 0.4
  speed: fast
