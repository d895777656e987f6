"""Everything that one tab has chosen. The controls, the address, the model and every download are drawn from it.

It is a preset, and whatever has been typed over it. Typed text is kept as text, and read by the same parser as a
config. A setting of another set is kept too, for when that set comes back.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from ttt_gen.config import bundled
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.plates.order import Order
from ttt_models.description.design import Design
from ttt_models.geometry import drawing
from ttt_models.reading import keys
from ttt_models.reading.entries import from_tree
from ttt_models.reading.node import node_of
from ttt_models.reading.resolve import BED_KEYS, DEFAULT_PRESET, Resolved, completed, from_values, read_entries
from ttt_models.settings import schema

# What a preset leaves alone.
PERSONAL = (*keys.TUNING, "card.", "guide.", "listing.")


def _personal(key: str) -> bool:
    return key.startswith(PERSONAL) or keys.every_field()[key].personal


@cache
def preset(name: str) -> Resolved:
    return resolve(Request(name))


@dataclass
class Choices:
    """Unlike `Settings`, it may be half typed or wrong, and it remembers other presets too."""

    preset: str = DEFAULT_PRESET
    typed: dict[str, Any] = field(default_factory=dict)
    project: Mapping[str, Any] | None = None  # of a slicer, if one has been opened
    aside: dict[str, dict[str, Any]] = field(default_factory=dict)  # what was typed over each other preset
    pictures: dict[str, str] = field(default_factory=dict)  # the last outline that each setting had
    owned: dict[str, str] = field(default_factory=dict)  # by preset: the shelf's name for the set that was printed
    lost: dict[str, str] = field(default_factory=dict)  # by preset: pieces of that set, named as for --parts
    upgrade: bool = False
    tested: dict[str, float] = field(default_factory=dict)  # the fits of the snap test that was printed
    copies: str = "1"
    parts: str = ""

    @staticmethod
    def of(resolved: Resolved) -> "Choices":
        """As the nearest preset, and the differences from it."""

        def over(name: str) -> Choices:
            choices = Choices(name, project=resolved.project)
            for _ in range(2):  # one difference may imply another
                shown = choices.shown
                choices.typed |= {key: value for key, value in resolved.settings.values.items() if value != shown[key]}
            return choices

        names = sorted(bundled.presets(), key=lambda name: name != DEFAULT_PRESET)
        return min(
            (over(name) for name in names if preset(name).game is resolved.game), key=lambda found: len(found.typed)
        )

    @property
    def given(self) -> dict[str, Any]:
        """What the preset's file and the user say of this set. The rest follows from it, as in a config."""
        base = preset(self.preset)
        fields = keys.fields(base.game)
        own = {key: value for key, value in base.settings.values.items() if value != fields[key].default}
        return own | {key: value for key, value in self.typed.items() if key in base.settings.values}

    @property
    def shown(self) -> dict[str, Any]:
        """What each control holds: a box has what was typed, and anything else has what will be built."""
        game, given = preset(self.preset).game, self.given
        readable, _ = read_entries(from_tree(node_of(given), ""), game)
        picked = ("switch", "choice", "shapes")
        in_boxes = {key: value for key, value in given.items() if keys.fields(game)[key].kind not in picked}
        return {**completed(game, readable).values, **in_boxes}

    @property
    def named_preset(self) -> str | None:
        """None once its shape has been changed, so that choosing it again puts it back."""
        own = preset(self.preset).settings.values
        return None if any(key in own and not _personal(key) for key in self.typed) else self.preset

    def resolved(self) -> Resolved:
        return replace(from_values(self.given, ""), project=self.project)

    def order(self, design: Design) -> Order:
        return Order.of(design, self.sets, self.parts.strip())

    @property
    def sets(self) -> int:
        """How many copies are asked for. It is 0 if that is no number."""
        copies = self.copies.strip() or "1"
        return int(copies) if re.fullmatch("[0-9]{1,4}", copies) else 0

    def use_preset(self, name: str) -> None:
        """Each keeps the shape that it was last given. Choosing the same one again puts it back."""
        shape = {key: self.typed.pop(key) for key in list(self.typed) if not _personal(key)}
        if name != self.preset:
            self.aside |= {self.preset: shape} if shape else {}
            self.typed |= self.aside.pop(name, {})
        self.preset, self.parts = name, ""

    def reset(self, start: "Choices") -> "Choices":
        """The set that the page started with, on this printer and with its tuning. Pictures stay on offer."""
        shape = {key: value for key, value in start.typed.items() if not key.startswith(keys.TUNING)}
        tuning = {key: value for key, value in self.typed.items() if key.startswith(keys.TUNING)}
        return replace(self, preset=start.preset, typed=shape | tuning, aside={}, copies="1", parts="")

    @property
    def for_other_sets(self) -> dict[str, Any]:
        """What has been chosen that this set has no use for, such as a name while the lawn set is on show."""
        return {key: value for key, value in self.typed.items() if key not in preset(self.preset).settings.values}

    def open(self, other: "Choices") -> None:
        """A saved set takes the place of all that it speaks of, and nothing else."""
        self.use_preset(other.preset)
        self.typed = self.for_other_sets
        self.change(other.typed)
        self.copies, self.project = other.copies, other.project or self.project

    def change(self, changes: Mapping[str, Any]) -> None:
        if schema.BED.key in changes:  # another bed has none of the last printer's name, origin and corners
            gone = set(BED_KEYS) - {schema.BED_SHAPE.key}
            self.typed = {key: value for key, value in self.typed.items() if key not in gone}
        self.typed |= changes
        self.pictures |= {key: value for key, value in self.typed.items() if drawing.is_outline(str(value))}
