"""Giant tic-tac-toe for the garden: a grid of cords or of printed bars, five Xs and five rings."""
