# For bigger hands: no piece fits the choking-test cylinder. It fits a 180 mm bed.
version: 1
set: tic-tac-three
cones:
  diameters: [34, 40, 46]
