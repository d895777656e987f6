# A travel size. Its cones are small parts: keep it from children under 3.
version: 1
set: tic-tac-three
cones:
  diameters: [14, 19, 24]
