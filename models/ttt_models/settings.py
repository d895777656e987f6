"""Resolved settings, and the faults that make some of them unbuildable."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ttt_models.bed import Bed


@dataclass(frozen=True)
class Settings:
    """Every setting of one set by dotted key, each of the right type and within its range."""

    values: Mapping[str, Any]

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        return Settings({**self.values, **changes})

    @property
    def clearance(self) -> float:
        return self["printer.clearance"]

    @property
    def nozzle(self) -> float:
        return self["printer.nozzle"]

    @property
    def layer_height(self) -> float:
        return self["printer.layer_height"]

    @property
    def bed(self) -> Bed:
        width, depth, height = self["printer.bed"]
        is_round = self["printer.bed_shape"] == "round"
        left, front = self["printer.origin"] or ((-width / 2, -depth / 2) if is_round else (0.0, 0.0))
        return Bed(width, depth, height, is_round, left, front, self["printer.exclude"])

    def color(self, role: str) -> str:
        return self[f"colors.{role}"]


@dataclass(frozen=True)
class Fault:
    """Why a combination of settings cannot work, found by arithmetic before any CAD runs."""

    keys: tuple[str, ...]  # the settings that can cure it, the likeliest first
    cause: str
    fix: str = ""  # advice beyond the nearest working values of `keys`, which are searched for
