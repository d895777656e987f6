"""Plain polygons, in plain Python."""

from collections.abc import Iterator, Sequence
from itertools import product

from ttt_models.geometry.pose import Point

Polygon = Sequence[Point]
Region = tuple[tuple[Point, ...], ...]  # one connected flat shape: its outer ring, then its holes


def bounds(points: Polygon) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def area(polygon: Polygon) -> float:
    """Negative if it runs clockwise."""
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in _edges(polygon)) / 2


def _side(a: Point, b: Point, point: Point) -> float:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def _edges(polygon: Polygon) -> Iterator[tuple[Point, Point]]:
    return ((polygon[index - 1], point) for index, point in enumerate(polygon))


def holds(polygon: Polygon, point: Point) -> bool:
    crossings = (
        (a[1] > point[1]) != (b[1] > point[1]) and (_side(a, b, point) > 0) == (b[1] > a[1]) for a, b in _edges(polygon)
    )
    return sum(crossings) % 2 == 1


def meet(first: Polygon, second: Polygon) -> bool:
    (left, front, right, back), other = bounds(first), bounds(second)
    if left >= other[2] or right <= other[0] or front >= other[3] or back <= other[1]:
        return False
    return (
        holds(first, second[0])
        or holds(second, first[0])
        or any(
            (_side(a, b, c) > 0) != (_side(a, b, d) > 0) and (_side(c, d, a) > 0) != (_side(c, d, b) > 0)
            for (a, b), (c, d) in product(_edges(first), _edges(second))
        )
    )
