"""The description of a set. It alone drives the exports, checks, plates, guide, card and customiser."""

import difflib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

from ttt_models.description.guide import Guide
from ttt_models.description.recipe import Recipe
from ttt_models.description.specification import Printed, Specification
from ttt_models.errors import shown
from ttt_models.geometry.polygons import Polygon, bounds
from ttt_models.languages import Verbatim, phrase
from ttt_models.settings.chosen import Changes, Fault, Settings
from ttt_models.settings.own import AUTHOR, TITLE
from ttt_models.settings.schema import AUTOMATIC, BED, COLOR_CHANGE, UNKNOWN, Setting

PAPER_SIZES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
SHARED_CHECKS = {
    "mesh": "Each file is one sound solid",
    "bed": "Parts fit the bed",
    "wall": "Walls are thick enough",
    "overhang": "No supports are needed",
    "small-parts": "Small parts",
    "margin": "Joints allow for a printer's error",
    "path": "Parts slide together",
    "weight": "It is light enough",
}
Stepper = Callable[[str, int], float | None]  # a fit, one step looser (1) or tighter (-1); None at the end of its range
TOO_LARGE = "too-large"  # the id of the fault of a part that does not fit the printer
BED_MARGIN = 0.1  # a footprint is sampled, so the mesh may reach a little beyond it


class Stage(IntEnum):
    """How soon a part is worth printing."""

    TRIAL = 0  # a game needs it, and it shows at once whether a joint fits
    GAME = 1  # a game needs it
    EXTRA = 2


@dataclass(frozen=True, kw_only=True)
class Paint:
    """A second colour on a part, which it takes only if the set has a colour for that role."""

    role: str
    covers: Callable[[Any, Any], Any] | None = None  # which triangles, from their middles and normals
    up_to: float = 0.0  # or else all of it up to this height, which one change of filament gives
    in_shadow: bool = False  # it lies in a hollow


@dataclass(frozen=True, kw_only=True)
class Part(Printed):
    title: str
    stage: Stage = Stage.EXTRA
    recipe: Recipe
    variant_of: str = ""  # the name that it shares with another player's own form of it
    form: str = ""  # which form of that it is, such as a team
    also_called: tuple[str, ...] = ()  # the words that people use for it, wherever a part is named
    space: Recipe | None = None  # of a round part: all that a maker's own form of it is sure to be allowed
    hollow: Recipe | None = None  # of a round part: what is cut from a maker's own form of it
    footprint: Polygon = ()  # give it for a part that may be the largest, so that a small bed is refused before any CAD
    height: float = 0.0
    paint: Paint | None = None
    because: Mapping[str, str] = field(default_factory=dict)  # why a setting that is about another part changes it
    blank_side: bool = False  # it has a face at the front and the back, so its seam belongs on its +x side

    @property
    def is_fixed(self) -> bool:
        """Whether no tuning can change it, as its maker drew the faces that fit."""
        return self.own and not self.hollow


class Outcome(NamedTuple):
    """What a test print can show: that one setting should move one step, or stay."""

    key: str
    way: int  # 1 is looser, and -1 tighter
    value: float
    title: str


@dataclass(frozen=True, kw_only=True)
class Design(Specification):
    """One set at one choice of settings."""

    title: str
    prefix: str  # of file names
    settings: Settings
    parts: tuple[Part, ...]
    sizes: Mapping[str, tuple[float, ...] | float]  # derived, in millimetres
    overall: str  # which of the sizes is that of the whole thing
    assembled: str = ""  # which of the scenes shows it put together
    check_titles: Mapping[str, str] = field(default_factory=dict)  # what people call each check, by its id
    joint_titles: Mapping[str, str] = field(default_factory=dict)
    instructions: tuple[str, ...] = ()  # of a test print
    outcomes: tuple[Outcome, ...] = ()
    asks_for_changer: bool = False  # its owner chose something that only a printer which changes filament can make

    @property
    def name(self) -> str:
        """What people are shown."""
        return self.settings[TITLE] or self.title

    @property
    def credit(self) -> str:
        """For its maker, if it has one."""
        title, author = self.settings[TITLE], self.settings[AUTHOR]
        names = {"title": Verbatim(title) or phrase("This set"), "author": Verbatim(author), "game": self.title}
        if self.is_remix and author:
            return phrase("{title} is a remix by {author} of {game}.", **names)
        if self.is_remix:
            return phrase("{title} is a remix of {game}.", **names)
        return phrase("{title} is made by {author} with {game}.", **names) if author else ""

    @property
    def is_remix(self) -> bool:
        return any(part.own for part in self.parts)

    def parts_called(self, typed: str) -> list[Part]:
        """The part that a word names, or each player's form of it. The name of any file of a part will do."""
        name = re.sub(rf"^{self.prefix}[_-]|(-space)?(\.stl|\.step)?$", "", typed.lower())
        for word in (typed, name):
            if found := [part for part in self.parts if word and word in (part.name, part.variant_of)]:
                return found
        return [part for part in self.parts if name in part.also_called]

    def no_such_part(self, typed: str) -> str:
        names = [part.name for part in self.parts]
        close = difflib.get_close_matches(typed[:80], [*names, *(w for p in self.parts for w in p.also_called)], 1)
        hint = f"Did you mean {close[0]}? " if close else ""
        return f"has no part called '{shown(typed)}'. {hint}Its parts are {', '.join(names)}."

    def check_title(self, id: str) -> str:
        return {**SHARED_CHECKS, **self.check_titles}.get(id, id.capitalize())

    def joint_title(self, joint: str) -> str:
        return self.joint_titles.get(joint, joint.capitalize())

    @property
    def paints(self) -> dict[str, Paint]:
        """By part, those that this set has a colour for."""
        return {part.name: part.paint for part in self.parts if part.paint and part.paint.role in self.settings.colors}

    @property
    def has_changer(self) -> bool:
        """Whether its printer is taken to change filament by itself."""
        if self.settings[COLOR_CHANGE] == UNKNOWN:
            return self.asks_for_changer
        return self.settings[COLOR_CHANGE] == AUTOMATIC

    @property
    def hollows(self) -> dict[str, Paint]:
        """Likewise, those that lie in a hollow, whether or not it has."""
        return {part.name: part.paint for part in self.parts if part.paint and part.paint.in_shadow}

    @property
    def roles(self) -> list[str]:
        """The colours in use, in the order in which the settings list them."""
        return [role for role in self.settings.colors if any(role in part.copies for part in self.parts)]


@dataclass(frozen=True, kw_only=True)
class GameSet:
    """A set's entry point: each package under `ttt_models.sets` has one, as `game.GAME`."""

    name: str
    fields: tuple[Setting[Any], ...]
    yours: tuple[Setting[Any], ...] = ()  # those that the customiser shows first, in this order
    faults: Callable[[Settings], list[Fault]]
    design: Callable[[Settings], Design]  # only for settings that have no faults
    guide: Callable[[Settings], Guide]
    implied: Callable[[Mapping[str, Any]], Mapping[str, Any]] = lambda given: {}  # defaults that follow other settings
    warnings: Callable[[Settings], list[str]] = lambda settings: []  # about what will work, but not well
    snap_test: Callable[[Settings, Stepper], Design] | None = None  # a small print that tries its snaps
    has_snap_test: Callable[[Settings], bool] = lambda settings: False


def bed_faults(
    settings: Settings,
    parts: tuple[Part, ...],
    sizes: tuple[Setting[Any], ...],
    smaller: tuple[Changes, ...] = (),
) -> list[Fault]:
    """The largest part that does not fit the printer, if there is one. `smaller` are settings worth trying."""
    bed = settings.bed
    extents = []
    for part in (part for part in parts if part.footprint):
        left, front, right, back = bounds(part.footprint)
        extents.append((right - left, back - front, part))
    for width, depth, part in sorted(extents, key=lambda extent: -extent[0] * extent[1]):
        if bed.place(part.footprint)[0] < BED_MARGIN:
            cause = f"{part.name} would be {width:.1f} x {depth:.1f} mm, too large for the {bed}"
            return [Fault(TOO_LARGE, (*sizes, BED), cause, smaller)]
    tallest = max(parts, key=lambda part: part.height)
    if tallest.height > bed.height:
        cause = f"{tallest.name} would be {tallest.height:.1f} mm tall, and the printer reaches {bed.height:g}"
        return [Fault(TOO_LARGE, (*sizes, BED), cause, smaller)]
    return []
