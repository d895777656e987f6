"""How the rules card folds, to lie on the grid under the holders."""

import math
from itertools import product
from typing import NamedTuple

from ttt_models.description.design import PAPER_SIZES

PANELS = (1, 2, 3, 4, 6)  # that a sheet folds into by halves and thirds
FOLDED_SHEET = 0.13  # mm a layer: office paper is 0.1, and folds trap air
SPARE = 0.4  # round it, and above it
SMALLEST_FIELD = 37.6  # half the floor that takes either paper in 16 panels, which is as thick as the case allows


class Folded(NamedTuple):
    folds: tuple[int, int]  # panels across and down
    width: float
    depth: float

    @property
    def thickness(self) -> float:
        return math.prod(self.folds) * FOLDED_SHEET


def folded(paper: str, *, field: float, corner: float) -> Folded:
    """In the fewest panels that lie within a square of half `field`, whose corners have this radius."""
    width, height = PAPER_SIZES[paper]

    def fits(way: Folded) -> bool:
        past_straight = (max(0.0, side / 2 - (field - corner)) for side in (way.width, way.depth))
        return math.hypot(*past_straight) + SPARE <= corner

    ways = [Folded((across, down), width / across, height / down) for across, down in product(PANELS, PANELS)]
    return min(filter(fits, ways), key=lambda way: way.thickness)
