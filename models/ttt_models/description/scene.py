"""Pieces and boxes in space."""

from collections.abc import Iterable
from typing import NamedTuple

from ttt_models.geometry.pose import Point, Pose, Vector, at


class Piece(NamedTuple):
    """One printed copy of a part, placed."""

    part: str
    color: str  # a role, such as "player1"
    pose: Pose = Pose()


Pieces = tuple[Piece, ...]


def moved(pieces: Iterable[Piece], pose: Pose) -> Pieces:
    return tuple(piece._replace(pose=pose @ piece.pose) for piece in pieces)


class Zone(NamedTuple):
    """A box, centred on its pose."""

    size: Vector
    pose: Pose

    def on(self, frame: Pose) -> "Zone":
        """The same box, drawn in that frame."""
        return Zone(self.size, frame @ self.pose)


class Cord(NamedTuple):
    """A bought cord, and the way that it runs."""

    points: tuple[Vector, ...]
    diameter: float
    color: str


def spanning(*, x: Point, y: Point, z: Point) -> Zone:
    """From where to where along each axis."""
    return Zone((x[1] - x[0], y[1] - y[0], z[1] - z[0]), at(sum(x) / 2, sum(y) / 2, sum(z) / 2))


def band(low: float, high: float) -> Zone:
    """Everything between two heights."""
    return Zone((4000.0, 4000.0, high - low), at(z=(low + high) / 2))


def upright(x: float, y: float, z: float) -> Pose:
    """A section's frame that stands on the x axis and is seen from the front."""
    return Pose((1.0, 0.0, 0.0, x), (0.0, 0.0, -1.0, y), (0.0, 1.0, 0.0, z))
