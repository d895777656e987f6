# Classic tic-tac-toe on a 3 ft grid, for the garden.
version: 1
set: lawn
