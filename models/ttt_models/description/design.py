"""The description of a set. It alone drives the exports, checks, plates, guide, card and customiser."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ttt_models.description.scene import BACKDROP, Section, View
from ttt_models.description.specification import Printed, Specification
from ttt_models.geometry.polygons import Polygon, bounds
from ttt_models.settings.chosen import Fault, Settings
from ttt_models.settings.schema import BED, Setting

PAPER_SIZES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
BED_MARGIN = 0.1  # a footprint is sampled, so the mesh may reach a little beyond it


@dataclass(frozen=True)
class Recipe:
    """How to make a solid. The builder is named, not imported, so that describing a set needs no CadQuery."""

    builder: str  # "module:function"
    shape: object  # the function's argument: frozen, and holding only what this part depends on
    loose: bool = False  # it may be several solids, as letters are


@dataclass(frozen=True, kw_only=True)
class Part(Printed):
    title: str
    recipe: Recipe
    footprint: Polygon
    height: float


@dataclass(frozen=True, kw_only=True)
class Card:
    tagline: str
    glance: tuple[tuple[str, str], ...]  # the age line is added from the small-parts result
    sections: tuple[tuple[str, tuple[str, ...]], ...]
    figures: tuple[View, ...]
    folds: tuple[int, int]  # panels across and down
    stowage: str


@dataclass(frozen=True, kw_only=True)
class Guide:
    """What people are shown and told."""

    preview: View
    views: tuple[View, ...]  # offered by the customiser
    steps: tuple[View, ...]
    sections: tuple[Section, ...]
    advice: tuple[str, ...]
    blurb: str  # what the game is, for someone who has never seen it
    card: Card
    inscription: str = ""
    backdrop: str = BACKDROP  # the colour of the ground in its pictures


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
    instructions: tuple[str, ...] = ()  # of a test print
    outcomes: Mapping[str, Mapping[str, float]] = field(default_factory=dict)  # the settings that each result asks for

    @property
    def roles(self) -> list[str]:
        """The colours in use, in the order in which the settings list them."""
        return [role for role in self.settings.colors if any(role in part.copies for part in self.parts)]


@dataclass(frozen=True, kw_only=True)
class GameSet:
    """A set's entry point: each package under `ttt_models.sets` has one, called `GAME`."""

    name: str
    fields: tuple[Setting[Any], ...]
    faults: Callable[[Settings], list[Fault]]
    design: Callable[[Settings], Design]  # only for settings that have no faults
    guide: Callable[[Settings], Guide]
    implied: Callable[[Mapping[str, Any]], Mapping[str, Any]] = lambda given: {}  # defaults that follow other settings
    advice: Callable[[Settings], list[str]] = lambda settings: []  # about what will work, but not well
    snap_test: Callable[[Settings], Design] | None = None  # a small print that tries its snaps


def bed_faults(
    settings: Settings,
    parts: tuple[Part, ...],
    sizes: tuple[Setting[Any], ...],
    smaller: tuple[Mapping[str, Any], ...] = (),
) -> list[Fault]:
    """The largest part that does not fit the printer, if there is one. `smaller` are settings worth trying."""
    bed = settings.bed
    extents = []
    for part in parts:
        left, front, right, back = bounds(part.footprint)
        extents.append((right - left, back - front, part))
    for width, depth, part in sorted(extents, key=lambda extent: -extent[0] * extent[1]):
        if bed.place(part.footprint)[0] < BED_MARGIN:
            cause = f"{part.name} would be {width:.1f} x {depth:.1f} mm, too large for the {bed}"
            return [Fault((*sizes, BED), cause, smaller)]
    tallest = max(parts, key=lambda part: part.height)
    if tallest.height > bed.height:
        cause = f"{tallest.name} would be {tallest.height:.1f} mm tall, and the printer reaches {bed.height:g}"
        return [Fault((*sizes, BED), cause, smaller)]
    return []
