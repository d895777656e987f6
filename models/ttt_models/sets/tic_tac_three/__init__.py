"""Tic Tac Three: nesting cones, and a board that is the floor of their case."""

from ttt_models.design import GameSet
from ttt_models.sets.tic_tac_three.description import design
from ttt_models.sets.tic_tac_three.faults import faults
from ttt_models.sets.tic_tac_three.fields import FIELDS, implied
from ttt_models.sets.tic_tac_three.story import story

GAME = GameSet("tic-tac-three", FIELDS, faults, design, story, implied)
