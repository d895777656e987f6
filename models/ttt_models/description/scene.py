"""Pieces in space, and ways of looking at them."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, NamedTuple

from ttt_models.geometry.pose import Point, Pose, Vector, at

if TYPE_CHECKING:
    from ttt_models.description.requirements import Gap

BACKDROP = "#b9c4cc"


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


class Cord(NamedTuple):
    """A bought cord, and the way that it runs."""

    points: tuple[Vector, ...]
    diameter: float
    color: str


def band(low: float, high: float) -> Zone:
    """Everything between two heights."""
    return Zone((4000.0, 4000.0, high - low), at(z=(low + high) / 2))


@dataclass(frozen=True)
class View:
    """A picture: what is in it, and where it is seen from."""

    title: str
    pieces: Pieces
    _: KW_ONLY
    caption: str = ""
    azimuth: float = 25.0  # degrees round from the front
    elevation: float = 32.0
    cut: Pose | None = None  # everything on this frame's -y side is cut away
    arrows: tuple[tuple[Vector, Vector], ...] = ()
    lines: tuple[tuple[Vector, Vector], ...] = ()
    labels: tuple[tuple[Vector, str], ...] = ()
    cords: tuple[Cord, ...] = ()
    turf: float = 0.0  # the height of the grass that it lies in


@dataclass(frozen=True, kw_only=True)
class Section:
    """A dimensioned cut through a joint, in the x-y plane of `frame`, whose origin is the drawing's centre."""

    title: str
    caption: str
    pieces: Pieces
    frame: Pose
    size: Point
    gaps: tuple["Gap", ...]  # each is dimensioned where it is narrowest in the drawing


def upright(x: float, y: float, z: float) -> Pose:
    """A section's frame that stands on the x axis and is seen from the front."""
    return Pose((1.0, 0.0, 0.0, x), (0.0, 0.0, -1.0, y), (0.0, 1.0, 0.0, z))
