# For three players, in the standard case. Cones may move once they are played.
version: 1
set: tic-tac-three
players: 3
