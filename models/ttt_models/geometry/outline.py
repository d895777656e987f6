"""Polygons with rounded corners: the plan of almost every part."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ttt_models.geometry.pose import Point, rotated_point

SMALLEST_RADIUS = 0.15  # an offset never sharpens a corner away, so every level of a loft has the same edges

Corner = tuple[float, float, float]  # x, y, radius


def _unit(start: Point, end: Point) -> Point:
    length = math.dist(start, end)
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


@dataclass(frozen=True)
class Outline:
    """A closed, anticlockwise polygon whose corners each have a radius."""

    corners: tuple[Corner, ...]

    def _bends(self) -> Iterator[tuple[Corner, Point, float]]:
        """Each corner, the direction that arrives at it, and its turn in radians (positive is convex)."""
        for index, corner in enumerate(self.corners):
            before, after = self.corners[index - 1], self.corners[(index + 1) % len(self.corners)]
            (ax, ay), (bx, by) = _unit(before[:2], corner[:2]), _unit(corner[:2], after[:2])
            yield corner, (ax, ay), math.atan2(ax * by - ay * bx, ax * bx + ay * by)

    def offset(self, distance: float) -> "Outline":
        """Grown outward by `distance`, or shrunk if it is negative. Arcs stay concentric, and sharp corners sharp."""
        corners = []
        for (x, y, radius), (dx, dy), turn in self._bends():
            along = distance * math.tan(turn / 2)
            radius = radius and max(radius + (distance if turn > 0 else -distance), SMALLEST_RADIUS)
            corners.append((x + dy * distance + dx * along, y - dx * distance + dy * along, radius))
        return Outline(tuple(corners))

    def arcs(self, steps: int = 2) -> list[list[Point]]:
        """`steps + 1` points along each corner's arc. Straight edges join one arc to the next."""
        arcs = []
        for (x, y, radius), (dx, dy), turn in self._bends():
            setback, side = radius * abs(math.tan(turn / 2)), math.copysign(radius, turn)
            cx, cy = x - dx * setback - dy * side, y - dy * setback + dx * side
            spokes = (rotated_point((dy * side, -dx * side), math.degrees(turn) * i / steps) for i in range(steps + 1))
            arcs.append([(cx + u, cy + v) for u, v in spokes])
        return arcs

    def points(self) -> tuple[Point, ...]:
        return tuple(point for arc in self.arcs(6) for point in arc)

    def rotated(self, degrees: float) -> "Outline":
        return Outline(tuple((*rotated_point((x, y), degrees), radius) for x, y, radius in self.corners))

    def shifted(self, dx: float, dy: float) -> "Outline":
        return Outline(tuple((x + dx, y + dy, radius) for x, y, radius in self.corners))


def repeated(corners: Iterable[Corner], times: int) -> Outline:
    """One side's corners, repeated evenly round the origin."""
    side = Outline(tuple(corners))
    return Outline(tuple(corner for i in range(times) for corner in side.rotated(360 * i / times).corners))


def rectangle(width: float, depth: float, radius: float) -> Outline:
    return repeated([(width / 2, -depth / 2, radius), (width / 2, depth / 2, radius)], 2)


def saltire(length: float, width: float, *, tip_radius: float, crotch_radius: float) -> Outline:
    """An X: two bars of `length` by `width` along the diagonals."""
    tip, half = length / 2, width / 2
    return repeated([(tip, -half, tip_radius), (tip, half, tip_radius), (half, half, crotch_radius)], 4).rotated(45)


def circle(radius: float) -> tuple[Point, ...]:
    return tuple(rotated_point((radius, 0.0), angle) for angle in range(0, 360, 15))
