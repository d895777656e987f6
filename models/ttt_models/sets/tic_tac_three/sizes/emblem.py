"""An emblem other than the X, made printable: the cover's window, and the face that fills it.

The window is the emblem's outline with no holes, so the roof has no island to fall out. A hole is sunk into the face.
A line drawing has no outline to speak of, and stands on a medallion.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import ClassVar

import numpy as np
import shapely
from shapely import affinity

from ttt_models.geometry import arcs, drawing, flat
from ttt_models.geometry.flat import grown, regions
from ttt_models.physics import printing
from ttt_models.settings.schema import CLEARANCE

MEDALLION = "medallion"  # in place of an emblem, for its plain outline
FLANGE = 0.5  # of the back of an emblem, behind the window's edge
USUAL_GAP = printing.sliding_gap(CLEARANCE.default)
SPARE = 0.12  # on the narrowest wall, for the facets of its curves
LINE_WIDTH = 0.16  # of half the emblem: a drawing that is mostly narrower than this is a line drawing
MEDALLION_CORNER = 0.3  # its radius, likewise
RIM_TUNING = 0.3  # what the loosest usual printer takes from a medallion's rim
LEAST_SUNK = 0.02  # of a face: any less is not worth a second colour
ROWS, COLUMNS = ("bottom", "middle", "top"), ("left", "centre", "right")


def _smoothed(shape: shapely.Geometry, ripple: float) -> shapely.Geometry:
    """Where it is narrower than two ripples, its smoothed sides may cross, and are then parted."""
    rings = ([arcs.smoothed(ring, ripple) for ring in region] for region in regions(shape))
    parts = [(outer, [hole for hole in holes if len(hole) > 2]) for outer, *holes in rings if len(outer) > 2]
    smooth = shapely.MultiPolygon(parts)
    return smooth if smooth.is_valid else shapely.make_valid(smooth, method="structure", keep_collapsed=False)


@dataclass(frozen=True)
class Emblem:
    """A symbol, whose corners may be rounded and whose edge is eased."""

    drawn: shapely.Geometry
    narrowest: float  # wall

    ripple: ClassVar[float] = 0.025  # the most that smoothing moves its edge
    extra_gap: ClassVar[float] = 0.0  # round the face, in place of an eased edge
    on_medallion: ClassVar[bool] = False

    def _without_slivers(self, shape: shapely.Geometry) -> shapely.Geometry:
        """All of it that a round pen as wide as the narrowest wall can fill."""
        return flat.opened(shape, self.narrowest)

    @cached_property
    def printable(self) -> shapely.Geometry:
        return self._without_slivers(self.drawn)

    @cached_property
    def window(self) -> shapely.Geometry:
        """Wherever the roof would be left too narrow, the window takes it."""
        reach = self.narrowest / 2
        whole = flat.filled(grown(grown(self.printable, USUAL_GAP + self.extra_gap + reach), -reach))
        return _smoothed(whole, self.ripple)

    @cached_property
    def _holes(self) -> shapely.Geometry:
        sunk = grown(self.window, -USUAL_GAP - self.extra_gap) - self.printable
        sunk = flat.opened(sunk, 4 * self.ripple)  # without the hairs that smoothing leaves round the edge
        return _smoothed(flat.closed(sunk.simplify(self.ripple / 10), self.narrowest), self.ripple)

    def face(self, gap: float) -> shapely.Geometry:
        return self._without_slivers(grown(self.window, -gap - self.extra_gap) - self._holes)

    @property
    def has_ground(self) -> bool:
        return self._holes.area > LEAST_SUNK * self.window.area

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


@dataclass(frozen=True)
class Medallion(Traced):
    """Lines within a rim. Its window is a plain rounded square, whatever is drawn on it."""

    half: float
    on_medallion = True

    @cached_property
    def window(self) -> shapely.Geometry:
        return _plain(self.half)


@dataclass(frozen=True, kw_only=True)
class Window:
    emblem: str  # its name, or its drawing
    half: float  # its width
    nozzle: float  # which decides how much of a drawing can be printed
    turn: int = 0  # degrees clockwise

    @property
    def is_x(self) -> bool:
        return self.emblem == "x"

    @property
    def shape(self) -> Emblem:
        """Of any but the X."""
        return sized(self)

    @property
    def has_ground(self) -> bool:
        """Whether any of it is sunk."""
        return not self.is_x and self.shape.has_ground

    @property
    def opening(self) -> "Window":
        """All of it that the cover depends on. Every line drawing has the same one."""
        return self if self.is_x or not self.shape.on_medallion else replace(self, emblem=MEDALLION, turn=0)


def _plain(half: float) -> shapely.Geometry:
    corner = MEDALLION_CORNER * half
    return grown(shapely.box(corner - half, corner - half, half - corner, half - corner), corner)


def _on_medallion(window: Window, *, line: float, narrowest: float) -> Medallion:
    """The drawing is as large as leaves a groove between it and the rim."""
    edge = grown(_plain(window.half), -USUAL_GAP - Traced.extra_gap)
    inside = grown(edge, -line - RIM_TUNING)
    if window.emblem == MEDALLION:
        return Medallion(edge - inside, narrowest, window.half)
    room, unit = grown(inside, -narrowest), flat.drawn(window.emblem, 1.0).convex_hull
    halves = np.linspace(room.bounds[2], room.bounds[2] / 2, 50)
    half = next(half for half in halves if grown(room, 0.01).contains(affinity.scale(unit, half, half, origin=(0, 0))))
    lines = _rotated(flat.printable(window.emblem, half, line=line), window)
    return Medallion(lines | (edge - inside), narrowest, window.half)


def _rotated(shape: shapely.Geometry, window: Window) -> shapely.Geometry:
    return affinity.rotate(shape, -window.turn, origin=(0, 0)) if window.turn else shape


@lru_cache(maxsize=8)
def sized(window: Window) -> Emblem:
    name, half, narrowest = window.emblem, window.half - USUAL_GAP, printing.thinnest(window.nozzle) + SPARE
    if name in drawing.SYMBOLS or (drawing.is_outline(name) and not name.startswith(drawing.TRACED)):
        return Emblem(_rotated(flat.drawn(name, half), window), narrowest)
    line = narrowest + 2 * SPARE
    if name != MEDALLION and not name.startswith(drawing.DRAWN):
        traced = Traced(_rotated(flat.printable(name, half - Traced.extra_gap, line=line), window), narrowest)
        if flat.opened(traced.printable, LINE_WIDTH * half).area > traced.printable.area / 2:
            return traced
    return _on_medallion(window, line=line, narrowest=narrowest)
