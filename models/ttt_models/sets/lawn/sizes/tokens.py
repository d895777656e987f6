"""The Xs and rings, and the hook that carries all ten."""

import math
from dataclasses import dataclass

from ttt_models.description.scene import Piece, Pieces
from ttt_models.geometry.outline import Outline, circle, saltire
from ttt_models.geometry.pose import Pose, at
from ttt_models.settings.chosen import Settings
from ttt_models.settings.printer import ALL_TURNS, SKIRT_ROOM

EACH = 5
X, RING, CARRIER = Piece("x", "player1"), Piece("o", "player2"), Piece("carrier", "grid")
SHARE = 2 / 3  # of a cell
SMALLEST = 45.0
SILLY = 1 / 3  # of a cell: a piece smaller than this is lost in it
SMALLEST_EYE = 8.0  # that a hook strong enough can pass
APART = 0.4  # of two pieces on the hook
FINGER_ROOM = 26.0  # under its handle


@dataclass(frozen=True, kw_only=True)
class Token:
    """The X and the ring, which share a thickness and an area, and so a weight."""

    diameter: float

    @property
    def band(self) -> float:
        return max(10.0, 0.11 * self.diameter)

    @property
    def thickness(self) -> float:
        return min(10.0, max(6.0, round(self.diameter / 16)))

    @property
    def blunt(self) -> float:
        return 0.22 * self.thickness

    @property
    def length(self) -> float:
        """Of the X's two bars."""
        return 1.2 * self.diameter

    @property
    def width(self) -> float:
        area = math.pi * self.band * (self.diameter - self.band)
        return (self.length - math.sqrt(self.length**2 - 1.4 * area)) / 1.4  # two bars, less their overlap and corners

    @property
    def cross(self) -> Outline:
        return saltire(self.length, self.width, tip_radius=0.4 * self.width, crotch_radius=0.3 * self.width)

    @property
    def eye(self) -> float:
        """The diameter of the hole that an X hangs by."""
        return min(15.0, self.width - 6.4)

    @property
    def eye_at(self) -> float:
        """From the centre, along one arm."""
        return self.length / 2 - self.width / 2


@dataclass(frozen=True, kw_only=True)
class Carrier:
    """A C, printed flat, with y up as it hangs. The pieces hang on its shank, which starts at the origin."""

    shank: float  # its square section
    length: float  # to the upturned tip
    rise: float  # of the tip
    opening: float  # from the shank to the handle

    @property
    def outline(self) -> Outline:
        back, end = 2 * self.shank, self.length + self.shank
        tip, handle = self.shank + self.rise, self.shank + self.opening
        round_, fillet = 0.4 * self.shank, 0.3 * self.rise
        return Outline(
            (
                (-back, 0, back),
                (end, 0, round_),
                (end, tip, round_),
                (self.length, tip, fillet),
                (self.length, self.shank, 0),
                (0, self.shank, 1.0),
                (0, handle, back),
                (end, handle, 0.9 * self.shank),
                (end, handle + back, 0.9 * self.shank),
                (-back, handle + back, 2 * back),
            )
        )


def sized(settings: Settings, cell: float) -> Token:
    bed = settings.bed

    def suits(token: Token) -> bool:
        return bed.suits(circle(token.diameter / 2), SKIRT_ROOM) and bed.suits(token.cross.points(), SKIRT_ROOM)

    diameter = float(math.floor(min(SHARE * cell, bed.width, bed.depth)))
    while diameter > SMALLEST and not suits(Token(diameter=diameter)):
        diameter = max(SMALLEST, diameter - 2)
    return Token(diameter=diameter)


def carrier(settings: Settings, token: Token) -> Carrier | None:
    """None if the pieces are too small for one, or the bed is. A loop of cord then does as well."""
    passage = token.eye - 1.0
    shape = Carrier(
        shank=0.53 * passage,
        rise=0.3 * passage,
        length=2 * EACH * (token.thickness + APART) + 2,
        opening=max(token.band, token.width / 2) + FINGER_ROOM,
    )
    fits = token.eye >= SMALLEST_EYE and settings.bed.suits(shape.outline.points(), 0.5, ALL_TURNS)
    return shape if fits else None


def on_shank(piece: Piece, token: Token, carrier: Carrier, *, place: int, height: float) -> Piece:
    """With the middle of its hole at `height`."""
    along = 1.2 + place * (token.thickness + APART)
    edgewise = Pose((0.0, 0.0, 1.0, along), (0.0, 1.0, 0.0, height), (-1.0, 0.0, 0.0, carrier.shank / 2))
    return piece._replace(pose=edgewise @ at(y=-token.eye_at, turn=45) if piece == X else edgewise)


def carried(token: Token, carrier: Carrier) -> Pieces:
    """All ten, a hair above the shank that they hang on."""
    holes = {X: token.eye, RING: token.diameter - 2 * token.band}
    heights = {piece: carrier.shank + 0.15 - math.sqrt(hole**2 - carrier.shank**2) / 2 for piece, hole in holes.items()}
    order = [X] * EACH + [RING] * EACH
    return tuple(
        on_shank(piece, token, carrier, place=place, height=heights[piece]) for place, piece in enumerate(order)
    )
