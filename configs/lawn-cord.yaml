# Classic tic-tac-toe for the garden, on a 3 ft grid of cords that rolls up.
version: 1
set: lawn
lawn:
  grid: cord
