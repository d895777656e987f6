"""Tic Tac Three: nesting cones, and a board that is the floor of their case."""
