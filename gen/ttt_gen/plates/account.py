"""The one account of what a plate is printed in: which filaments, how much, from which slots, and how they change.

The plate's file, the project, the guide, a reprint's note, the summary and the customiser all read it.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import msgspec

GROUND, RELIEF = "ground", "relief"  # the two volumes of a part that changes colour at a height
CUT = 0.002  # mm above the ground, where the relief begins. A layer that is cut exactly at the ground is then ground


class Second(StrEnum):
    """What has a piece's second colour."""

    FACES = "faces"  # paint on its triangles
    LETTERS = "letters"  # a part that is inlaid in it
    RELIEF = "relief"  # all that is above its ground


@dataclass(frozen=True, kw_only=True)
class Filament:
    color: str  # a role
    grams: float
    slot: int
    loaded: str = ""  # the colour that its owner's project has in that slot
    shared: bool = False  # another plate has another colour there


@dataclass(frozen=True, kw_only=True)
class Change:
    """The first layer of relief."""

    ground: float  # the height that it stands on
    layer: int  # counted from 1
    z: float  # its top

    @staticmethod
    def above(ground: float, *, first: float, later: float) -> "Change":
        """With layers of these heights. A slicer cuts each at its middle."""
        between = math.ceil(round((ground + CUT - first - later / 2) / later, 6))
        return Change(ground=ground, layer=between + 2, z=round(first + (between + 1) * later, 4))


@dataclass(frozen=True, kw_only=True)
class Account:
    filaments: tuple[Filament, ...]
    second: Second | None = None
    change: Change | None = None  # of a relief
    by_hand: bool = False  # that change is made at a pause, so both filaments go through one slot
    changes: int = 0  # that painted faces take

    @property
    def slots(self) -> dict[str, int]:
        return {filament.color: filament.slot for filament in self.filaments}

    @property
    def has_tower(self) -> bool:
        """A slicer adds a prime tower wherever two slots print."""
        return len(set(self.slots.values())) > 1

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in msgspec.to_builtins(self).items() if value}

    @staticmethod
    def as_printed(record: Mapping[str, Any]) -> "Account":
        """From a manifest's plate. Whoever has a project prints from that."""
        return msgspec.convert(record.get("project", record), Account)
