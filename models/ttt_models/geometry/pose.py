"""Rigid placements."""

import math
from typing import NamedTuple

Point = tuple[float, float]
Vector = tuple[float, float, float]
Row = tuple[float, ...]

UP: Vector = (0.0, 0.0, 1.0)
DOWN: Vector = (0.0, 0.0, -1.0)
SIDEWAYS: tuple[Vector, ...] = ((1.0, 0.0, 0.0), (-1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, -1.0, 0.0))


def tidy(value: float, digits: int = 9) -> float:
    """Round away floating-point dust and negative zero, so that equal placements compare equal."""
    return round(value, digits) + 0.0


class Pose(NamedTuple):
    """The top three rows of a rigid 4 x 4 matrix."""

    x: Row = (1.0, 0.0, 0.0, 0.0)
    y: Row = (0.0, 1.0, 0.0, 0.0)
    z: Row = (0.0, 0.0, 1.0, 0.0)

    def __matmul__(self, inner: "Pose") -> "Pose":
        columns = list(zip(*inner.matrix(), strict=True))
        return Pose(*(tuple(tidy(a * p + b * q + c * r + d * s) for p, q, r, s in columns) for a, b, c, d in self))

    def inverse(self) -> "Pose":
        *axes, (x, y, z) = zip(*self, strict=True)
        return Pose(*((a, b, c, tidy(-a * x - b * y - c * z)) for a, b, c in axes))

    def rotated(self, vector: Vector) -> Vector:
        """A direction, rotated but not moved."""
        x, y, z = (tidy(a * vector[0] + b * vector[1] + c * vector[2]) for a, b, c, _ in self)
        return x, y, z

    def moved(self, point: Vector) -> Vector:
        x, y, z = self.rotated(point)
        return x + self.x[3], y + self.y[3], z + self.z[3]

    @property
    def height(self) -> float:
        """Of its origin."""
        return self.z[3]

    @property
    def origin(self) -> Vector:
        return self.x[3], self.y[3], self.z[3]

    def matrix(self) -> list[list[float]]:
        return [*map(list, self), [0.0, 0.0, 0.0, 1.0]]


def at(x: float = 0.0, y: float = 0.0, z: float = 0.0, *, turn: float = 0.0, flip: bool = False) -> Pose:
    """Turn over about the y axis if `flip`, then turn by `turn` degrees about z, then move."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    side = -1.0 if flip else 1.0
    rows = ((cos * side, -sin, 0.0, x), (sin * side, cos, 0.0, y), (0.0, 0.0, side, z))
    return Pose(*(tuple(map(tidy, row)) for row in rows))


def rotated_point(point: Point, degrees: float) -> Point:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos
