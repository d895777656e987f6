"""A team that is a mark: an initial, an emoji or a picture, as large as each cone's flank allows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

import shapely

from ttt_models.geometry import drawing, flat
from ttt_models.geometry.deferred import Solid
from ttt_models.sets.tic_tac_three.carving import sketch, tools
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.sketch import WIDEST, Drawing
from ttt_models.sets.tic_tac_three.sizes.cones import TAPER

ABOVE_FOOT = 0.6
MOST_CHANGED = 0.33  # of its area, by filling what is too fine to print
SMALLEST_LETTERS = 13  # nozzle widths tall: two that are lower run together
MOST_CLOGGED = 0.5  # of its holes and bays
PLUMPEST = 0.85  # of its hull: a silhouette that fills more is a blob


class Carved(StrEnum):
    """How much of a mark a cone has, as its owner is told."""

    WHOLE = "whole"
    INITIAL = "shortened to its first letter"
    OUTLINE = "simplified to its outline"
    NOTHING = "left off"


@dataclass(frozen=True)
class Marked:
    cone: Blank
    mark: str


def _can_be_read(cone: Blank, carved: Drawing, *, original: Drawing) -> bool:
    section = sketch.end_on(cone, carved)
    printed = sketch.printable(cone, section)
    changed = flat.opened(printed ^ section, cone.nozzle / 4).area
    holes, bays = (sketch.end_on(cone, whole - original) for whole in (flat.filled(original), original.convex_hull))
    clogged = any((each & printed).area > MOST_CLOGGED * max(each.area, section.area / 10) for each in (holes, bays))
    return not clogged and changed < MOST_CHANGED * section.area


def _forms(cone: Blank, mark: str) -> Iterator[tuple[Drawing, Drawing, Carved]]:
    """Ever plainer: each as it would be carved, and as it is meant to look."""
    low = cone.chin + ABOVE_FOOT
    half = min(WIDEST * cone.at(low)[0] / (1 + 2 * WIDEST * TAPER), (cone.brow - low) / 2)

    def at_size(name: str) -> tuple[Drawing, Drawing]:
        widened, drawn = flat.printable(name, half, line=1.25 * cone.groove), flat.drawn(name, half)
        return sketch.scaled(widened, 1, lift=low + half), sketch.scaled(drawn, 1, lift=low + half)

    whole, original = at_size(mark)
    is_letters = mark.isalpha() and mark not in drawing.SYMBOLS
    if not (is_letters and mark[1:] and original.bounds[3] - original.bounds[1] < SMALLEST_LETTERS * cone.nozzle):
        yield whole, original, Carved.WHOLE
    if is_letters:
        if mark[1:]:
            yield *at_size(mark[0]), Carved.INITIAL
        return
    outline = flat.filled(original)
    inner = [part for part in shapely.get_parts(original) if part.distance(outline.boundary) > cone.groove]
    features = flat.opened(flat.grown(flat.filled(shapely.union_all(inner)), cone.ridge / 8), cone.ridge)
    if features.area or outline.area < PLUMPEST * outline.convex_hull.area:
        yield outline - features, outline - features, Carved.OUTLINE


@lru_cache(maxsize=16)
def placed(size: Marked) -> tuple[Drawing, Carved]:
    readable = (
        (carved, form)
        for carved, original, form in _forms(size.cone, size.mark)
        if _can_be_read(size.cone, carved, original=original)
    )
    return next(readable, (shapely.Polygon(), Carved.NOTHING))


def build(size: Marked) -> Solid:
    return tools.sunk(size.cone, tools.striped(size.cone), placed(size)[0])
