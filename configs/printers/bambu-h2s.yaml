# Bambu Lab H2S
# Source: Bambu Studio's machine profile
printer:
  bed: [340, 320, 340]
  nozzle: 0.4
  speed: fast
