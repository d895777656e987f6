"""A drawing as a shapely shape, at the size that it is printed. This module loads numpy."""

from functools import reduce

import shapely

from ttt_models.geometry import drawing
from ttt_models.geometry.polygons import Region

CRUMB = 0.12  # mm
QUARTER = 16  # facets in a quarter turn
SHARPEST = 1.5  # a corner is kept as far out as this many half lines: a right angle is whole


def grown(shape: shapely.Geometry, distance: float) -> shapely.Geometry:
    return shape.buffer(distance, QUARTER)


def opened(shape: shapely.Geometry, line: float, *, corners: bool = False) -> shapely.Geometry:
    """All of it that a pen this wide can fill."""
    core = grown(shape, -line / 2)
    if not corners:
        return grown(core, line / 2)
    return core.simplify(line / 100).buffer(line / 2, join_style="mitre", mitre_limit=SHARPEST) & grown(
        shape, line / 16
    )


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
