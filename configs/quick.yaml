# The whole game with no case: a plain board and the cones, for half the plastic.
version: 1
set: tic-tac-three
case:
  cover: false
