"""Shapes to draw on a cone's flank, as shapely has them: `|` joins two, and `-` takes one from another.

x runs round the cone from the middle of its front, and y is the height.
"""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

import numpy as np
import shapely
from shapely import affinity

from ttt_models.geometry import flat
from ttt_models.geometry.pose import Point
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.sizes.cones import TAPER

Drawing: TypeAlias = shapely.Geometry

CLIMB = math.radians(49)  # a punch rises so steeply as it comes out, so that no ceiling needs support
WIDEST = math.radians(51)  # round the cone, each way. Any further, and a punch leaves a feather edge
MOST_CHANGED = 0.22  # of a face, by what the nozzle cannot make
FACETS = 0.004  # how far a curve's facets may stray, of the cone's radius


def disc(x: float, y: float, radius: float) -> Drawing:
    return shapely.Point(x, y).buffer(radius)


def oval(x: float, y: float, *, wide: float, tall: float) -> Drawing:
    return affinity.scale(disc(x, y, 0.5), wide, tall)


def box(x: float, y: float, *, wide: float, tall: float) -> Drawing:
    return shapely.box(x - wide / 2, y - tall / 2, x + wide / 2, y + tall / 2)


def polygon(*corners: Point) -> Drawing:
    return shapely.Polygon(corners)


def line(*points: Point, width: float) -> Drawing:
    return shapely.LineString(points).buffer(width / 2, join_style="mitre", cap_style="square")


def limb(*discs: tuple[float, float, float]) -> Drawing:
    """Through each (x, y, radius), as a neck or a tail runs."""
    return together(*((disc(*one) | disc(*other)).convex_hull for one, other in pairwise(discs)))


def pair(drawing: Drawing) -> Drawing:
    """With its mirror image."""
    return drawing | affinity.scale(drawing, -1, 1, origin=(0, 0))


def together(*drawings: Drawing) -> Drawing:
    return shapely.union_all(drawings)


def scaled(drawing: Drawing, times: float, *, lift: float = 0.0) -> Drawing:
    return affinity.affine_transform(drawing, (times, 0, 0, times, 0, lift))


def on_face(cone: Blank, drawing: Drawing) -> Drawing:
    """From a drawing that runs from 0 at the chin to 10 at the stripes. So it grows with the cone."""
    x, y = shapely.get_coordinates(drawing).T
    in_sight = WIDEST * cone.at(cone.chin)[0] / (np.abs(x) + WIDEST * TAPER * y).max()
    return scaled(drawing, min((cone.brow - cone.chin) / 10, in_sight), lift=cone.chin)


def end_on(cone: Blank, drawing: Drawing) -> Drawing:
    """As a punch's own section has it, where widths are what a nozzle must make."""
    top = cone.tip_centre
    front = polygon(
        *((side * WIDEST * cone.at(z)[0], z) for side, z in ((-1, cone.chin), (1, cone.chin), (1, top), (-1, top)))
    )

    def seen(points: np.ndarray) -> np.ndarray:
        x, z = points.T
        radius = cone.radius - z * TAPER
        out = radius * np.cos(x / radius)
        return np.column_stack([radius * np.sin(x / radius), z * math.cos(CLIMB) - out * math.sin(CLIMB)])

    return shapely.transform((drawing & front).segmentize(cone.radius / 20), seen).buffer(0)


def printable(cone: Blank, section: Drawing, *, sunk: bool = True) -> Drawing:
    """With no ridge or groove that is too fine for the nozzle, and with few sides."""
    facet = FACETS * math.sqrt(12 * cone.radius)
    ridge, groove = cone.ridge + 2 * facet, cone.groove + facet
    steps = ((flat.opened, groove), (flat.closed, ridge)) if sunk else ((flat.closed, groove), (flat.opened, ridge))
    for _ in range(2):  # each can leave work for the other
        for step, width in steps:
            section = step(section, width).simplify(facet / 10)  # or the next would take a hundred times as long
    return section.simplify(facet)


def features(drawing: Drawing) -> int:
    """Its separate shapes, and the islands in them."""
    return sum(1 + len(part.interiors) for part in shapely.get_parts(drawing) if part.area > flat.CRUMB)


@lru_cache(maxsize=64)
def clearest(cone: Blank, faces: Callable[[Blank], Iterable[Drawing]], *, sunk: bool = True) -> Drawing:
    """The first of them whose features all print, and stay apart. Empty if none does."""
    for face in faces(cone):
        section = end_on(cone, face)
        printed = printable(cone, section, sunk=sunk)
        unpinched = flat.opened(flat.closed(printed, cone.nozzle), cone.nozzle)  # it may have been mended by a thread
        whole = features(printed) == features(unpinched) == features(face)
        if whole and (printed ^ section).area < MOST_CHANGED * section.area:
            return face
    return shapely.Polygon()
