"""The set's entry point."""

from ttt_models.description.design import GameSet
from ttt_models.sets.tic_tac_three.description import design
from ttt_models.sets.tic_tac_three.faults import faults, warnings
from ttt_models.sets.tic_tac_three.guide import guide
from ttt_models.sets.tic_tac_three.settings import COVER, SETTINGS, YOURS, implied
from ttt_models.sets.tic_tac_three.snap_test import snap_test

GAME = GameSet(
    name="tic-tac-three",
    fields=SETTINGS,
    yours=YOURS,
    implied=implied,
    faults=faults,
    warnings=warnings,
    design=design,
    guide=guide,
    snap_test=snap_test,
    has_snap_test=lambda settings: settings[COVER],
)
