"""Giant tic-tac-toe for the garden: a grid in segments, five Xs and five rings."""

from ttt_models.design import GameSet
from ttt_models.sets.lawn.description import FIELDS, design, faults
from ttt_models.sets.lawn.story import story

GAME = GameSet("lawn", FIELDS, faults, design, story)
