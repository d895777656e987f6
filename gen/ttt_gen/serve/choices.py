"""Everything that one tab has chosen. The controls, the address, the model and every download are drawn from it.

It is a preset, and whatever has been typed over it. Typed text is kept as text, and read by the same parser as a
config. A setting of another set is kept too, for when that set comes back.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from ttt_gen.config import bundled
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.stored.manifest import MOST_COPIES
from ttt_models.errors import UserError
from ttt_models.geometry import drawing
from ttt_models.reading import keys
from ttt_models.reading.entries import from_tree
from ttt_models.reading.node import node_of, plain
from ttt_models.reading.resolve import (
    BED_KEYS,
    DEFAULT_PRESET,
    Resolved,
    completed,
    following,
    from_values,
    read_entries,
)
from ttt_models.settings.schema import BED, BED_SHAPE, LAYER_HEIGHT, MATERIAL, NOZZLE, Setting

# What to put on the plates is typed as a setting is, but no config holds it.
COPIES = Setting(
    key="copies", kind="integer", default="1", label="Copies", help="Of the whole set.", low=1, high=MOST_COPIES
)
PARTS = Setting(key="parts", kind="text", default="", label="Only these parts", help="Their names, with commas.")
ORDER = {COPIES.key: COPIES.default, PARTS.key: PARTS.default}
OF_A_PROJECT = (NOZZLE.key, LAYER_HEIGHT.key, MATERIAL.key)  # what a slicer's project will have set
PERSONAL = (*keys.TUNING, "card.", "guide.", "listing.", *ORDER)  # what a preset leaves alone


def _personal(key: str) -> bool:
    return key.startswith(PERSONAL) or keys.every_field()[key].personal


@cache
def preset(name: str) -> Resolved:
    return resolve(Request(name))


def _unusual(name: str) -> dict[str, Any]:
    """Those of a preset's settings that are not the defaults."""
    fields = keys.fields(preset(name).game)
    return {key: value for key, value in preset(name).settings.values.items() if value != fields[key].default}


@dataclass(frozen=True)
class Mending:
    """The one printed set that a tab is about, and what is asked of it beside any change of its settings."""

    zip: str  # the shelf's name for it
    name: str = ""  # that file's own. It has none if the set is only assumed
    copies: int = 1  # of the whole set
    lost: dict[str, int] = field(default_factory=dict)  # how many, by part and colour
    complaints: dict[str, str] = field(default_factory=dict)  # the owner's word, by the setting that cures it
    clearance: float | None = None  # from a new coupon
    upgrade: bool = False
    printed: bool = False  # all that its zip lists


@dataclass(frozen=True)
class Choices:
    """Unlike `Settings`, it may be half typed or wrong, and it remembers other presets too."""

    preset: str = DEFAULT_PRESET
    typed: dict[str, Any] = field(default_factory=dict)
    project: Mapping[str, Any] | None = None  # of a slicer, if one has been opened
    aside: dict[str, dict[str, Any]] = field(default_factory=dict)  # what was typed over each other preset
    pictures: dict[str, str] = field(default_factory=dict)  # the last outline that each setting had
    from_printer: tuple[str, ...] = ()  # the keys that the last printer set, and that have not been typed since
    printer_notes: tuple[str, ...] = ()  # what reading its file found
    tested: dict[str, float] = field(default_factory=dict)  # the fits of the snap test that was printed
    mending: Mending | None = None

    @staticmethod
    def of(resolved: Resolved) -> "Choices":
        """As the nearest preset, and the differences from it."""
        values = resolved.settings.values

        def over(name: str) -> Choices:
            choices = Choices(name, project=resolved.project, from_printer=OF_A_PROJECT if resolved.project else ())
            for implied in (following(resolved.game, values), ()):  # those may come right with the other differences
                shown = choices.shown
                choices = choices.changed({k: v for k, v in values.items() if v != shown[k] and k not in implied})
            return choices

        names = sorted(bundled.presets(), key=lambda name: name != DEFAULT_PRESET)
        return min(
            (over(name) for name in names if preset(name).game is resolved.game), key=lambda found: len(found.typed)
        )

    @property
    def given(self) -> dict[str, Any]:
        """What the preset's file and the user say of this set. The rest follows from it, as in a config."""
        base = preset(self.preset)
        implied = following(base.game, base.settings.values)
        own = {key: value for key, value in _unusual(self.preset).items() if key not in implied}
        return own | {key: value for key, value in self.typed.items() if key in base.settings.values}

    @property
    def shown(self) -> dict[str, Any]:
        """What each control holds: a box has what was typed, and anything else has what will be built."""
        game, given = preset(self.preset).game, self.given
        readable, _ = read_entries(from_tree(node_of(given), ""), game)
        picked = ("switch", "choice", "integer", "shapes")
        in_boxes = {key: value for key, value in given.items() if keys.fields(game)[key].kind not in picked}
        order = {key: plain(self.typed.get(key, usual)) for key, usual in ORDER.items()}
        return {**completed(game, readable).values, **in_boxes, **order}

    @property
    def named_preset(self) -> str | None:
        """None once its shape has been changed, so that choosing it again puts it back."""
        own = preset(self.preset).settings.values
        return None if any(key in own and not _personal(key) for key in self.typed) else self.preset

    @property
    def for_other_sets(self) -> dict[str, Any]:
        """What has been chosen that this set has no use for, such as a name while the lawn set is on show."""
        return self.without(*preset(self.preset).settings.values, *ORDER).typed

    def resolved(self, *, buildable: bool = True) -> Resolved:
        return replace(from_values(self.given, "", buildable=buildable), project=self.project)

    def without(self, *gone: str) -> "Choices":
        return replace(self, typed={key: value for key, value in self.typed.items() if key not in gone})

    def changed(self, changes: Mapping[str, Any]) -> "Choices":
        outlines = {key: value for key, value in changes.items() if drawing.is_outline(str(value))}
        return replace(self, typed={**self.typed, **changes}, pictures=self.pictures | outlines)

    def by_hand(self, key: str, value: Any) -> "Choices":
        """With one control's new value, and without what held only for its last."""
        gone = [field.key for field in keys.every_field().values() if field.adjusts == key]
        if key == BED.key and [*map(plain, value[:2])] != [*map(plain, self.shown[key][:2])]:
            gone += set(BED_KEYS) - {BED_SHAPE.key}  # the last printer's name, origin and corners
        notes = () if key.startswith(keys.TUNING) else self.printer_notes
        from_printer = tuple(each for each in self.from_printer if each != key)
        return replace(self.without(*gone).changed({key: value}), from_printer=from_printer, printer_notes=notes)

    def with_preset(self, name: str) -> "Choices":
        """Each keeps the shape that it was last given. Choosing the same one again puts it back."""
        shape = {key: value for key, value in self.typed.items() if not _personal(key)}
        aside = self.aside | ({self.preset: shape} if shape and name != self.preset else {})
        back = aside.pop(name, {})
        return replace(self.without(*shape, *_unusual(name), PARTS.key).changed(back), preset=name, aside=aside)

    def reset(self, start: "Choices") -> "Choices":
        """The set that the page started with, on this printer and with its tuning. Pictures stay on offer."""
        shape = {key: value for key, value in start.typed.items() if not key.startswith(keys.TUNING)}
        tuning = {key: value for key, value in self.typed.items() if key.startswith(keys.TUNING)}
        return replace(self, preset=start.preset, typed=shape | tuning, aside={})

    def with_config(self, other: "Choices") -> "Choices":
        """It takes the place of all that it speaks of, and nothing else."""
        if self.mending:
            raise UserError("A config describes a new set. Press “Make a new set like it”, and then open it.")
        there = self.with_preset(other.preset)
        return replace(there, typed=there.for_other_sets, from_printer=(), printer_notes=()).changed(other.typed)

    def mended(self, **asked: Any) -> "Choices":
        assert self.mending
        return replace(self, mending=replace(self.mending, **asked))
