"""A team that is a mark: an initial, an emoji or a picture, as large as each cone's flank allows."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

import shapely

from ttt_models.geometry import cq, flat
from ttt_models.sets.tic_tac_three.carving import sketch, tools
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.sketch import WIDEST, Drawing
from ttt_models.sets.tic_tac_three.sizes.cones import TAPER

ABOVE_FOOT = 0.6
MOST_CHANGED = 0.33  # of its area, by filling what is too fine to print
MOST_CLOGGED = 0.55  # of what it encloses
MOST_SIDES = 400


class Carved(Enum):
    WHOLE = auto()
    OUTLINE = auto()
    NOTHING = auto()


@dataclass(frozen=True)
class Marked:
    cone: Blank
    mark: str


def _survives(cone: Blank, drawing: Drawing, *, original: Drawing) -> bool:
    section = sketch.end_on(cone, drawing)
    printed = sketch.printable(cone, section)
    changed = flat.opened(printed ^ section, cone.nozzle / 4).area
    inside = sketch.end_on(cone, flat.filled(original) - original)
    clogged = (inside & printed).area > MOST_CLOGGED * max(inside.area, section.area / 10)
    return not clogged and changed < MOST_CHANGED * section.area and shapely.get_num_coordinates(printed) <= MOST_SIDES


@lru_cache(maxsize=16)
def placed(size: Marked) -> tuple[Drawing, Carved]:
    cone, low = size.cone, size.cone.chin + ABOVE_FOOT
    half = min(WIDEST * cone.at(low)[0] / (1 + 2 * WIDEST * TAPER), (cone.brow - low) / 2)
    whole = sketch.scaled(flat.printable(size.mark, half, line=1.4 * cone.groove), 1, lift=low + half)
    if _survives(cone, whole, original=sketch.scaled(flat.drawn(size.mark, half), 1, lift=low + half)):
        return whole, Carved.WHOLE
    outline = flat.filled(flat.closed(whole, cone.ridge))
    if outline.area < 0.88 * outline.convex_hull.area and _survives(
        cone, outline, original=outline
    ):  # else it would be a blob
        return outline, Carved.OUTLINE
    return shapely.Polygon(), Carved.NOTHING


def build(size: Marked) -> cq.Workplane:
    return tools.sunk(size.cone, tools.striped(size.cone), placed(size)[0])
