"""Giant tic-tac-toe for the garden: a grid of printed bars or of cords, five Xs and five rings."""

from ttt_models.description.design import GameSet
from ttt_models.sets.lawn.description import advice, design, faults
from ttt_models.sets.lawn.fields import FIELDS
from ttt_models.sets.lawn.guide import guide

GAME = GameSet(name="lawn", fields=FIELDS, faults=faults, advice=advice, design=design, guide=guide)
