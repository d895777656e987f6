"""The description of a set. It alone drives the exports, checks, plates, guide, card and customiser."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ttt_models.bed import Polygon, bounds
from ttt_models.requirements import Requirement
from ttt_models.scene import BACKDROP, Pieces, Section, View, Zone
from ttt_models.schema import Field
from ttt_models.settings import Fault, Settings

PAPER_SIZES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
BED_MARGIN = 0.1  # a footprint is sampled, so the mesh may reach a little beyond it


@dataclass(frozen=True)
class Recipe:
    """How to make a solid. The builder is named, not imported, so that describing a set needs no CadQuery."""

    builder: str  # "module:function"
    shape: object  # the function's argument: frozen, and holding only what this part depends on


@dataclass(frozen=True)
class Part:
    name: str
    title: str
    recipe: Recipe
    copies: Mapping[str, int]  # by colour role
    footprint: Polygon
    height: float
    lettering: Zone | None = None  # where thin shapes are decoration, not structure


@dataclass(frozen=True)
class Card:
    tagline: str
    glance: tuple[tuple[str, str], ...]  # the age line is added from the small-parts result
    sections: tuple[tuple[str, tuple[str, ...]], ...]
    figures: tuple[View, ...]
    folds: tuple[int, int]  # panels across and down
    stowage: str


@dataclass(frozen=True)
class Story:
    """What people are shown and told."""

    preview: View
    views: tuple[View, ...]  # offered by the customiser
    steps: tuple[View, ...]
    sections: tuple[Section, ...]
    advice: tuple[str, ...]
    card: Card
    inscription: str = ""
    backdrop: str = BACKDROP  # the colour of the ground in its pictures


@dataclass(frozen=True)
class Design:
    """One set at one choice of settings."""

    title: str
    prefix: str  # of file names
    settings: Settings
    parts: tuple[Part, ...]
    scenes: Mapping[str, Pieces]
    requirements: tuple[Requirement, ...]
    sizes: Mapping[str, tuple[float, ...] | float]  # derived, in millimetres; the first is the overall size

    @property
    def in_making_order(self) -> tuple[Part, ...]:
        """The print list ends with its simplest parts. Made first, they can be measured while the rest are modelled."""
        return self.parts[::-1]

    @property
    def roles(self) -> list[str]:
        """The colours in use, in the order in which the settings list them."""
        roles = (key.removeprefix("colors.") for key in self.settings.values if key.startswith("colors."))
        return [role for role in roles if any(role in part.copies for part in self.parts)]


@dataclass(frozen=True)
class GameSet:
    """A set's entry point: each package under `ttt_models.sets` has one, called `GAME`."""

    name: str
    fields: tuple[Field, ...]
    faults: Callable[[Settings], list[Fault]]
    design: Callable[[Settings], Design]  # only for settings that have no faults
    story: Callable[[Settings], Story]
    implied: Callable[[Mapping[str, Any]], Mapping[str, Any]] = lambda given: {}  # defaults that follow other settings


def bed_faults(settings: Settings, parts: tuple[Part, ...], size_keys: tuple[str, ...]) -> list[Fault]:
    """The largest part that does not fit the printer, if there is one."""
    bed = settings.bed
    extents = []
    for part in parts:
        left, front, right, back = bounds(part.footprint)
        extents.append((right - left, back - front, part))
    for width, depth, part in sorted(extents, key=lambda extent: -extent[0] * extent[1]):
        if bed.place(part.footprint)[0] < BED_MARGIN:
            cause = f"{part.name} would be {width:.1f} x {depth:.1f} mm, too large for the {bed}"
            return [Fault((*size_keys, "printer.bed"), cause)]
    tallest = max(parts, key=lambda part: part.height)
    if tallest.height > bed.height:
        cause = f"{tallest.name} would be {tallest.height:.1f} mm tall, and the printer reaches {bed.height:g}"
        return [Fault((*size_keys, "printer.bed"), cause)]
    return []
