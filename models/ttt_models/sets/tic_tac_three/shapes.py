"""Each part's own dimensions, in millimetres and as it prints. A part is rebuilt only when its shape here changes."""

import math
from dataclasses import dataclass

from ttt_models.geometry.lettering import Label
from ttt_models.geometry.outline import Outline, rectangle, saltire

FLANK = math.radians(20)  # a cone's half-angle
ROOF = math.radians(42)  # slopes that print as overhangs, from the vertical: safely inside 45 once faceted
FACET = math.radians(34)  # the cover's bevel and the X's seat; 45 draws supports at corners
TIP_RADIUS = 3.0

RIB_HEIGHT = 1.6
LEDGE = 0.8  # between the outer pockets and the neck
SHOULDER = 5.0  # the height at which the cover sits
NECK_TOP = 13.0
GROOVE_TOP = 10.6  # where the groove's 45 degree ceiling meets the neck's face
GROOVE_DEPTH = 1.0
ENGRAVING = 0.6
EASE = 0.4  # the chamfer on edges that fingers meet


@dataclass(frozen=True)
class Cone:
    radius: float
    mouth: float  # the cavity's radius at the bed
    apex: float  # the height of the cavity's pointed roof

    @property
    def tip_centre(self) -> float:
        return self.radius / math.tan(FLANK) - TIP_RADIUS / math.sin(FLANK)

    @property
    def height(self) -> float:
        return self.tip_centre + TIP_RADIUS

    @property
    def knee(self) -> float:
        """The height at which the cavity's flank meets its roof."""
        return (self.apex * math.tan(ROOF) - self.mouth) / (math.tan(ROOF) - math.tan(FLANK))


@dataclass(frozen=True)
class Board:
    pocket: float
    rib: float
    floor: float
    neck: float  # its thickness
    shoulder: float  # its width

    @property
    def pitch(self) -> float:
        return self.pocket + self.rib

    @property
    def inside(self) -> float:
        return 3 * self.pocket + 2 * self.rib + 2 * LEDGE

    @property
    def inside_radius(self) -> float:
        return 0.2 * self.pocket

    @property
    def neck_size(self) -> float:
        return self.inside + 2 * self.neck

    @property
    def neck_outline(self) -> Outline:
        return rectangle(self.neck_size, self.neck_size, self.inside_radius + self.neck)

    @property
    def deck(self) -> float:
        """The top of the ribs, where the holders rest."""
        return self.floor + RIB_HEIGHT

    @property
    def ridge_length(self) -> float:
        return min(20.0, 0.2 * self.neck_size)

    @property
    def notch_width(self) -> float:
        return min(34.0, 0.3 * self.neck_size)


@dataclass(frozen=True)
class Post:
    x: float
    pedestal: float  # its height above the plate
    pedestal_radius: float
    radius: float  # at the foot
    height: float


@dataclass(frozen=True)
class Holder:
    """Its origin is the board's centre: the posts stand over the far row of cells, and the grip nearer the middle."""

    board: Board
    gap: float
    wall: float  # also the plate's thickness
    posts: tuple[Post, ...]
    grip_height: float

    @property
    def grip_y(self) -> float:
        return self.board.pitch / 4

    @property
    def grip_thickness(self) -> float:
        return max(2.4, self.wall)

    @property
    def grip_width(self) -> float:
        return min(44.0, 0.85 * self.board.pitch)

    @property
    def outline(self) -> Outline:
        edge, corner = self.board.inside / 2 - self.gap, self.board.inside_radius - self.gap
        near, tab = self.board.pitch - self.board.pocket / 2 - LEDGE, self.grip_width / 2 + 1.5
        ease = min(4.0, near / 4)
        right = ((tab, self.gap / 2, ease), (tab, near, ease), (edge, near, corner), (edge, edge, corner))
        return Outline((*right, *((-x, y, radius) for x, y, radius in reversed(right))))


@dataclass(frozen=True)
class Window:
    """The X-shaped hole at its narrowest."""

    length: float
    width: float
    seat: float  # the depth of its sloped part

    @property
    def roof(self) -> float:
        return self.seat + 1.0

    def outline(self, relief: float = 0.0) -> Outline:
        """With `relief`, every corner is drawn back, so that only the flats bear."""
        return saltire(self.length, self.width, 0.22 * self.width + relief, 3.0 - relief)


@dataclass(frozen=True)
class Cover:
    """Printed roof down: z runs from the outside of the roof to the rim."""

    board: Board
    height: float
    wall: float
    bevel: float  # its height
    belt: float  # extra thickness at the rim, which stiffens the latch of a heavy set
    belt_height: float
    gap: float
    ridges: int
    hook: float
    lift: float  # before a ridge meets its groove's ceiling
    window: Window
    label: Label | None

    @property
    def fold(self) -> float:
        """Where the inside of the wall leaves the vertical."""
        return self.bevel + self.wall * math.tan(FACET / 2)

    @property
    def crest(self) -> float:
        """The edge of a ridge's crest that bears on the groove."""
        return self.height + SHOULDER - GROOVE_TOP + self.hook + self.lift

    @property
    def outside(self) -> float:
        """From the neck's face to the cover's widest."""
        return self.gap + self.wall + self.belt

    @property
    def ridge_angles(self) -> tuple[int, ...]:
        return (90, 270, 0, 180)[: self.ridges]


@dataclass(frozen=True)
class XLid:
    """Printed face down."""

    window: Window
    gap: float
    hook: float
    sink: float  # how far below the roof its face lies as modelled; fat printed walls lift it back
    lift: float  # before a barb meets the underside of the roof

    @property
    def barb_width(self) -> float:
        return min(3.0, 0.56 * self.window.width - 1.8)

    @property
    def barb_crest(self) -> float:
        return self.window.roof - self.sink + self.lift + self.hook / math.tan(ROOF)

    @property
    def height(self) -> float:
        return self.barb_crest + 1.4
