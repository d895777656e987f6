"""A drawing as a shapely shape, at the size that it is printed."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
import shapely

from ttt_models.geometry import drawing
from ttt_models.geometry.polygons import Region

CRUMB = 0.12  # mm
QUARTER = 16  # facets in a quarter turn
TURNS = np.radians((40, 112))  # of a corner that is kept


def grown(shape: shapely.Geometry, distance: float) -> shapely.Geometry:
    return shape.buffer(distance, QUARTER)


def _corners(core: shapely.Geometry, radius: float) -> Iterator[shapely.Geometry]:
    """A kite at each corner of a shape, out to where its sides would meet if they were moved out by the radius."""
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(core.simplify(radius / 12)))):
        points = shapely.get_coordinates(ring)[:-1] @ (1, 1j)
        before, after = points - np.roll(points, 1), np.roll(points, -1) - points
        for point, way_in, way_out in zip(points, before, after, strict=True):
            turn = np.angle(way_out / way_in)
            if TURNS[0] < turn < TURNS[1] and min(abs(way_in), abs(way_out)) > radius / 3:
                first, last = (-1j * radius * way / abs(way) for way in (way_in, way_out))
                kite = point + np.array([0, first, (first + last) / (1 + np.cos(turn)), last])
                yield shapely.Polygon(np.column_stack([kite.real, kite.imag]))


def opened(shape: shapely.Geometry, line: float, *, corners: bool = False) -> shapely.Geometry:
    """All of it that a round pen this wide can fill. With `corners`, also its corners, but not its sharp points."""
    core = grown(shape, -line / 2)
    if not corners:
        return grown(core, line / 2)
    room = grown(shape, line / 9)
    return shapely.union_all([grown(core, line / 2), *filter(room.contains, _corners(core, 0.97 * line / 2))])


def closed(shape: shapely.Geometry, gap: float) -> shapely.Geometry:
    """With every narrower gap filled."""
    return grown(grown(shape, gap / 2), -gap / 2)


def filled(shape: shapely.Geometry) -> shapely.Geometry:
    """With no holes."""
    return shapely.union_all([shapely.Polygon(part.exterior) for part in shapely.get_parts(shape) if part.area])


def regions(shape: shapely.Geometry) -> list[Region]:
    parts = (part for part in shapely.get_parts(shape) if part.area > CRUMB**2)
    return sorted(tuple(tuple(ring.coords[:-1]) for ring in shapely.get_rings(part)) for part in parts)


def drawn(name: str, half: float) -> shapely.Geometry:
    """In a square of this half width."""
    filled = (shapely.Polygon([(half * x, half * y) for x, y in ring]).buffer(0) for ring in drawing.rings(name))
    return reduce(shapely.symmetric_difference, filled) & shapely.box(-half, -half, half, half)


def printable(name: str, half: float, *, line: float) -> shapely.Geometry:
    """Likewise, but with each of its lines and dots at least so wide."""
    more = max(0.0, line / 2 - 0.9 * drawing.PEN * half)
    shape = drawn(name, half - more)
    body = opened(shape, line)
    thin = shapely.get_parts(shape - grown(body, line / 20))
    lines = [part for part in thin if part.length > 5 * line or part.distance(body) > line / 10 or body.is_empty]
    return shapely.union_all([shape, *(grown(part, more) for part in lines)])
