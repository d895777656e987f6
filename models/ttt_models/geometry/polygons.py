"""Outlines as plain tuples, which can be compared, stored and sent to the CAD process."""

from collections.abc import Sequence

import shapely

from ttt_models.geometry.pose import Point

Polygon = Sequence[Point]
Region = tuple[tuple[Point, ...], ...]  # one connected flat shape: its outer ring, then its holes


def bounds(points: Polygon) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def area(polygon: Polygon) -> float:
    """Negative if it runs clockwise."""
    ring = shapely.LinearRing(polygon)
    return shapely.Polygon(ring).area * (1 if ring.is_ccw else -1)


def centred(rings: Sequence[Polygon]) -> Region:
    """About the origin, reaching to 1 at their furthest side."""
    left, bottom, right, top = bounds([point for ring in rings for point in ring])
    middle_x, middle_y, half = (left + right) / 2, (bottom + top) / 2, max(right - left, top - bottom) / 2
    return tuple(tuple(((x - middle_x) / half, (y - middle_y) / half) for x, y in ring) for ring in rings)
