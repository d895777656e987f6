"""An emblem other than the X, made printable: the cover's window, and the face that fills it.

The window is the emblem's outline with no holes, so the roof has no island to fall out. A hole is sunk into the face.
This module loads numpy, so it is imported only for a set that has such an emblem.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import ClassVar

import shapely

from ttt_models.geometry import arcs, drawing, flat
from ttt_models.geometry.flat import grown, regions
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.sizes.x_lid import FLANGE
from ttt_models.settings.schema import CLEARANCE

USUAL_GAP = printing.sliding_gap(CLEARANCE.default)
SPARE = 0.12  # on the narrowest wall, for the facets of its curves
LINE_WIDTH = 0.16  # of half the emblem: a drawing that is mostly narrower than this is a line drawing
PLAINNESS = 0.3  # likewise: the radius of the tightest bay in its window
ROWS, COLUMNS = ("bottom", "middle", "top"), ("left", "centre", "right")


def _smoothed(shape: shapely.Geometry, ripple: float) -> shapely.Geometry:
    rings = ([arcs.smoothed(ring, ripple) for ring in region] for region in regions(shape))
    return shapely.MultiPolygon(
        [(outer, [h for h in holes if len(h) > 2]) for outer, *holes in rings if len(outer) > 2]
    )


@dataclass(frozen=True)
class Emblem:
    """A symbol, whose corners may be rounded and whose edge is eased."""

    drawn: shapely.Geometry
    narrowest: float  # wall

    ripple: ClassVar[float] = 0.025  # the most that smoothing moves its edge
    extra_gap: ClassVar[float] = 0.0  # round the face, in place of an eased edge

    def _without_slivers(self, shape: shapely.Geometry) -> shapely.Geometry:
        """All of it that a round pen as wide as the narrowest wall can fill."""
        return flat.opened(shape, self.narrowest)

    def _as_one(self, shape: shapely.Geometry) -> shapely.Geometry:
        return shape

    @cached_property
    def printable(self) -> shapely.Geometry:
        return self._without_slivers(self.drawn)

    @cached_property
    def window(self) -> shapely.Geometry:
        """Wherever the roof would be left too narrow, the window takes it."""
        reach = self.narrowest / 2
        whole = flat.filled(grown(grown(self.printable, USUAL_GAP + self.extra_gap + reach), -reach))
        return _smoothed(self._as_one(whole), self.ripple)

    @cached_property
    def _holes(self) -> shapely.Geometry:
        sunk = grown(self.window, -USUAL_GAP - self.extra_gap) - self.printable
        sunk = flat.opened(sunk, 4 * self.ripple)  # without the hairs that smoothing leaves round the edge
        return _smoothed(flat.closed(sunk, self.narrowest), self.ripple)

    def face(self, gap: float) -> shapely.Geometry:
        return self._without_slivers(grown(self.window, -gap - self.extra_gap) - self._holes)

    def cap(self, gap: float, inset: float) -> shapely.Geometry:
        """The face's top layers."""
        return self._without_slivers(grown(self.face(gap), -inset))

    @property
    def back(self) -> shapely.Geometry:
        """One solid piece behind all of it."""
        return _smoothed(grown(self.window.convex_hull, FLANGE), self.ripple)

    def change(self) -> tuple[float, str]:
        """The share of the drawing that printing alters, and where the most of that is."""
        altered = grown(self.drawn.symmetric_difference(self.face(USUAL_GAP)), -Emblem.ripple)
        worst = max(shapely.get_parts(altered), key=lambda part: part.area, default=altered)
        if worst.is_empty:
            return 0.0, ""
        half, spot = max(map(abs, self.drawn.bounds)), worst.representative_point()
        row, column = (min(int(1.5 * (value / half + 1)), 2) for value in (spot.y, spot.x))
        return altered.area / self.drawn.area, f"{ROWS[row]} {COLUMNS[column]}".replace("middle centre", "middle")


class Traced(Emblem):
    """A picture or a letter. Its corners are kept, and its lines are too fine for an eased edge."""

    ripple = 0.045
    extra_gap = 0.12

    def _without_slivers(self, shape: shapely.Geometry) -> shapely.Geometry:
        return flat.opened(shape, self.narrowest, corners=True)

    def _as_one(self, shape: shapely.Geometry) -> shapely.Geometry:
        """Lines stand on a ground, which shows between them."""
        half = max(map(abs, self.drawn.bounds))
        if flat.opened(self.printable, LINE_WIDTH * half).area > self.printable.area / 2:
            return shape
        plainer = (flat.filled(flat.closed(shape, 2 * times * PLAINNESS * half)) for times in (1, 2, 4))
        whole = (each for each in plainer if shapely.get_num_geometries(grown(each, -self.narrowest)) == 1)
        return next(whole, shape.convex_hull)


@lru_cache(maxsize=8)
def sized(emblem: str, *, window: float, nozzle: float) -> Emblem:
    """To fill a window of this half width."""
    half, narrowest = window - USUAL_GAP, printing.thinnest(nozzle) + SPARE
    if emblem in drawing.SYMBOLS or (drawing.is_outline(emblem) and not emblem.startswith(drawing.TRACED)):
        return Emblem(flat.drawn(emblem, half), narrowest)
    return Traced(flat.printable(emblem, half - Traced.extra_gap, line=narrowest + 2 * SPARE), narrowest)
