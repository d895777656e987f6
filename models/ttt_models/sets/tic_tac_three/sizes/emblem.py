"""An emblem other than the X, made printable: the cover's window, and the face that fills it.

The window is the emblem's outline with no holes, so the roof has no island to fall out. A hole is sunk into the face.
This module loads numpy, so it is imported only for a set that has such an emblem.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce

import shapely

from ttt_models.geometry import arcs, drawing, symbols
from ttt_models.geometry.polygons import Region
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.sizes.x_lid import FLANGE
from ttt_models.settings.schema import CLEARANCE

SYMBOLS = {"o": symbols.ring, "heart": symbols.heart, "star": symbols.star}
USUAL_GAP = printing.sliding_gap(CLEARANCE.default)
SPARE = 0.12  # on the narrowest wall, for the facets of its curves
RIPPLE = 0.025  # the most that smoothing moves a drawing's edge
QUARTER = 16  # facets in a quarter turn
ROWS, COLUMNS = ("bottom", "middle", "top"), ("left", "centre", "right")


def _grown(shape: shapely.Geometry, distance: float) -> shapely.Geometry:
    return shape.buffer(distance, QUARTER)


def _filled(shape: shapely.Geometry) -> shapely.Geometry:
    return shapely.union_all([shapely.Polygon(part.exterior) for part in shapely.get_parts(shape) if part.area])


def regions(shape: shapely.Geometry) -> list[Region]:
    parts = (part for part in shapely.get_parts(shape) if part.area > SPARE**2)
    return sorted(tuple(tuple(ring.coords[:-1]) for ring in shapely.get_rings(part)) for part in parts)


def _smoothed(shape: shapely.Geometry) -> shapely.Geometry:
    rings = ([arcs.smoothed(ring, RIPPLE) for ring in region] for region in regions(shape))
    return shapely.MultiPolygon([(outer, holes) for outer, *holes in rings])


@dataclass(frozen=True)
class Emblem:
    drawn: shapely.Geometry
    narrowest: float  # wall

    def _without_slivers(self, shape: shapely.Geometry) -> shapely.Geometry:
        """All of it that a round pen as wide as the narrowest wall can fill."""
        return _grown(_grown(shape, -self.narrowest / 2), self.narrowest / 2)

    @cached_property
    def printable(self) -> shapely.Geometry:
        return self._without_slivers(self.drawn)

    @cached_property
    def window(self) -> shapely.Geometry:
        """Wherever the roof would be left too narrow, the window takes it."""
        reach = self.narrowest / 2
        return _smoothed(_filled(_grown(_grown(self.printable, USUAL_GAP + reach), -reach)))

    @cached_property
    def _holes(self) -> shapely.Geometry:
        reach = self.narrowest / 2
        return _smoothed(_grown(_grown(_grown(self.window, -USUAL_GAP) - self.printable, -reach), reach))

    def face(self, gap: float) -> shapely.Geometry:
        return self._without_slivers(_grown(self.window, -gap) - self._holes)

    def cap(self, gap: float, inset: float) -> shapely.Geometry:
        """The face's top layers."""
        return self._without_slivers(_grown(self.face(gap), -inset))

    @property
    def back(self) -> shapely.Geometry:
        """One solid piece behind all of it."""
        return _smoothed(_grown(self.window.convex_hull, FLANGE))

    def change(self) -> tuple[float, str]:
        """The share of the drawing that printing alters, and where the most of that is."""
        altered = _grown(self.drawn.symmetric_difference(self.face(USUAL_GAP)), -RIPPLE)
        worst = max(shapely.get_parts(altered), key=lambda part: part.area, default=altered)
        if worst.is_empty:
            return 0.0, ""
        half, spot = max(map(abs, self.drawn.bounds)), worst.representative_point()
        row, column = (min(int(1.5 * (value / half + 1)), 2) for value in (spot.y, spot.x))
        return altered.area / self.drawn.area, f"{ROWS[row]} {COLUMNS[column]}".replace("middle centre", "middle")


@lru_cache(maxsize=8)
def sized(emblem: str, *, window: float, nozzle: float) -> Emblem:
    """To fill a window of this half width."""
    rings = SYMBOLS[emblem]() if emblem in SYMBOLS else drawing.rings(emblem)
    half = window - USUAL_GAP
    filled = (shapely.Polygon([(half * x, half * y) for x, y in ring]).buffer(0) for ring in rings)
    drawn = reduce(shapely.symmetric_difference, filled) & shapely.box(-half, -half, half, half)
    return Emblem(drawn, printing.thinnest(nozzle) + SPARE)
