"""Tic Tac Three: nesting cones, and a board that is the floor of their case."""

from ttt_models.description.design import GameSet
from ttt_models.sets.tic_tac_three.description import advice, design, faults
from ttt_models.sets.tic_tac_three.fields import FIELDS, implied
from ttt_models.sets.tic_tac_three.guide import guide
from ttt_models.sets.tic_tac_three.snap_test import snap_test

GAME = GameSet(
    name="tic-tac-three",
    fields=FIELDS,
    implied=implied,
    faults=faults,
    advice=advice,
    design=design,
    guide=guide,
    snap_test=snap_test,
)
