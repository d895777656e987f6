"""The set's entry point."""

from ttt_models.description.design import GameSet
from ttt_models.sets.lawn.description import design, faults, warnings
from ttt_models.sets.lawn.guide import guide
from ttt_models.sets.lawn.settings import SETTINGS

GAME = GameSet(
    name="lawn", fields=SETTINGS, yours=SETTINGS, faults=faults, warnings=warnings, design=design, guide=guide
)
