"""The vocabulary in which a set says what must be true of its meshes.

A requirement names pieces, places and limits, never an answer. Those that ask the same of the same parts in
several places are reported as one, by their worst case.

Manifests store these classes by name and field. Add a kind, or a field with a default; never rename or redefine one.
"""

import math
from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields, replace
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple, Self

from ttt_models.description.scene import Cord, Piece, Pieces, Zone
from ttt_models.geometry.pose import UP, Point, Vector

CHORD_ERROR = 0.02
FACETING = 2 * CHORD_ERROR  # what two faceted faces can take from a gap
DEPTH_TOLERANCE = 0.02  # from the depth that was drawn


class About(Enum):
    """What a kind of requirement judges. Pieces of two builds need pass only what is about fit."""

    FIT = auto()  # whether pieces go together
    STRENGTH = auto()  # whether they break or come apart
    OTHER = auto()


@dataclass(frozen=True)
class Requirement:
    id: str
    subject: str
    about: ClassVar[About] = About.OTHER

    @property
    def pieces(self) -> Pieces:
        """Every piece that its fields name."""
        values = (getattr(self, field.name) for field in fields(self))
        runs = (value if type(value) is tuple else (value,) for value in values)
        return tuple(item for run in runs for item in run if isinstance(item, Piece))

    def with_pieces(self, change: Callable[[Piece], Piece]) -> Self:
        def changed(value: Any) -> Any:
            if type(value) is tuple:
                return tuple(map(changed, value))
            return change(value) if isinstance(value, Piece) else value

        return replace(self, **{field.name: changed(getattr(self, field.name)) for field in fields(self)})

    def for_any_shape(self) -> "Requirement | None":
        """What is left of it for a maker's own shape."""
        return self

    @property
    def measurable(self) -> bool:
        """Whether every list that it must be given has something in it, and every direction is of unit length."""
        needed = (getattr(self, field.name) for field in fields(self) if field.default is MISSING)
        directions = getattr(self, "directions", (getattr(self, "direction", UP),))
        return () not in needed and all(abs(math.hypot(*direction) - 1) < 1e-4 for direction in directions)


@dataclass(frozen=True, kw_only=True)
class OfScene(Requirement):
    scene: str


@dataclass(frozen=True, kw_only=True)
class Between(Requirement):
    moving: Pieces
    fixed: Pieces

    @property
    def pairings(self) -> int:
        """How many measurements it takes."""
        return len(self.moving) * len(self.fixed) * len(getattr(self, "directions", (UP,)))


@dataclass(frozen=True, kw_only=True)
class Gap(Between):
    """The pieces stay `least` apart, counting what is `within` one zone and not in those `without`."""

    about = About.FIT
    least: float
    within: Zone | None = None
    without: tuple[Zone, ...] = ()
    joint: str = ""  # the joint that moves only while this gap is open


@dataclass(frozen=True, kw_only=True)
class AnyTurn(Between):
    """However either is turned about the z axis, the moving piece is `least` outside the other at every height."""

    about = About.FIT
    least: float


@dataclass(frozen=True, kw_only=True)
class Travel(Between):
    """Pushed in each direction, the moving pieces are stopped within `most`, and not before `least`."""

    about = About.FIT
    directions: tuple[Vector, ...]
    most: float
    least: float | None = None


@dataclass(frozen=True, kw_only=True)
class Play(Between):
    """As printed, the moving pieces rattle at most `most` from their place in each direction."""

    about = About.FIT
    directions: tuple[Vector, ...]
    most: float
    joint: str = ""  # that thin walls make rattle more


@dataclass(frozen=True, kw_only=True)
class Drop(Between):
    """Lowered from above, the moving pieces come to rest at least `least` above their place."""

    about = About.FIT
    least: float


@dataclass(frozen=True, kw_only=True)
class PushedHome(Between):
    """Pushed up until it stops, the moving piece is still `least` from the other below its top `tip` millimetres."""

    about = About.FIT
    least: float
    tip: float
    joint: str = ""  # that fat walls make wedge
    closes: float = 1.0  # this gap, for each millimetre that fat walls close a level one


@dataclass(frozen=True, kw_only=True)
class Path(Between):
    """The moving pieces slide right out in a straight line, meeting nothing outside the `hooks` zones."""

    about = About.FIT
    direction: Vector
    hooks: tuple[Zone, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Hooks(Between):
    """On the way out, something catches in every zone, to a depth measured along the zone's x axis."""

    about = About.FIT
    direction: Vector
    zones: tuple[Zone, ...]
    least: float | None = None
    most: float | None = None
    joint: str = ""  # the joint that holds only while these hooks do


@dataclass(frozen=True, kw_only=True)
class Retired(Requirement):
    """A stored set's estimate of a mechanism that is no longer made. Its meshes and fits are still measured."""

    joint: str = ""  # whose margin depended on it


@dataclass(frozen=True, kw_only=True)
class Shortfall(Requirement):
    """A check that a set is not held to, as an older piece fails it. Its subject is what an upgrade would gain."""

    joint: str = ""  # whose margin depended on it


class Beam(NamedTuple):
    """Where a spring is. Its zone has x toward what it catches on and y along it, and spans just its free length."""

    zone: Zone
    root: float  # what it grows from flexes too, so at its softest it is this much longer at each fixed end
    one_end: bool = False  # it is fixed only at the zone's -y end


@dataclass(frozen=True, kw_only=True)
class Sprung(Between):
    """Springs click past hooks.

    Each of the `hooks` is centred on a barb's crest, with x the way that the spring pushes. Each beam has as many.
    """

    sprung: Piece  # the piece that has the springs
    barbed: Piece  # and the one that has the ramps
    beams: tuple[Beam, ...]
    hooks: tuple[Zone, ...]
    posts: tuple[Zone, ...] = ()  # what holds each hook of the other piece, from its crest up to its root
    direction: Vector = UP  # that parts them
    joint: str = ""

    @property
    def mate(self) -> Piece:
        """The piece that has no springs."""
        return (self.fixed if self.sprung in self.moving else self.moving)[0]


@dataclass(frozen=True, kw_only=True)
class Click(Sprung):
    """It shuts by hand, and cracks nothing. Each spring is pressed back by hand, but no light squeeze frees all."""

    about = About.FIT
    closing: tuple[float, float]  # newtons, least and most
    opening: tuple[float, float]
    rims: tuple[Beam, ...] = ()  # for each beam, the side of the other piece, which bends too. Its root is a corner
    guides: tuple[Zone, ...] = ()  # the gaps across which the pieces can be pushed to one side


@dataclass(frozen=True, kw_only=True)
class Engaged(Sprung):
    """Shut anywhere within its play, and with its overhangs sagging, each hook goes `least` per cent of the way home.

    Home is its usual depth, or as far as it can reach when the pieces lie to the other side.
    """

    about = About.STRENGTH
    across: tuple[Zone, ...]  # the gaps that limit the play in the way that the springs push
    along: tuple[Zone, ...]  # and along the springs
    sag: float
    least: float


@dataclass(frozen=True, kw_only=True)
class Holding(Sprung):
    """It holds `least_hold` N."""

    least_hold: float
    carries: Pieces = ()  # and `times` the weight of these
    times: float = 0.0
    heaviest: float = 0.0  # N. If given, a load past this that it cannot hold is no failure,
    too_heavy: str = ""  # but gets this warning


@dataclass(frozen=True, kw_only=True)
class Catch(Holding):
    """Its barbs slope both ways, so it shuts and parts by hand, and holds by its springs alone."""

    about = About.FIT
    closing: tuple[float, float]  # newtons, least and most
    opening: tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Lock(Holding):
    """Its catches are square: nothing between the load and the hooks lets go, buckles or breaks."""

    about = About.STRENGTH
    face: Zone | None = None  # the load is a push at any point of the sprung piece here. With none, a straight pull
    struts: tuple[Zone, ...] = ()  # each runs along its +y, from that face to an equal share of the hooks
    notches: tuple[Zone, ...] = ()  # the strip of floor at each end of each beam, where its slit stops


@dataclass(frozen=True, kw_only=True)
class OutOfReach(Between):
    """However a stack rises and slides, its outer piece meets nothing of the fixed pieces in the `fragile` zones."""

    about = About.STRENGTH
    holder: Piece  # that the moving pieces stand on, the innermost first
    around: Pieces  # that the holder slides in
    fragile: tuple[Zone, ...]


@dataclass(frozen=True, kw_only=True)
class Captive(Between):
    """A stack that slides, rises and tilts cannot leave its post until the fixed pieces have lifted by `least`."""

    about = About.STRENGTH
    holder: Piece  # that the moving pieces stand on, the innermost first
    floor: Piece  # under the holder
    least: float


@dataclass(frozen=True, kw_only=True)
class Standing(Requirement):
    """All that stands up from the piece, outside the `without` zones, bears a level push of `least` N at its top."""

    about = About.STRENGTH
    piece: Piece
    least: float
    without: tuple[Zone, ...] = ()
    joint: str = ""


@dataclass(frozen=True, kw_only=True)
class Reach(Requirement):
    """A fingertip that comes in along the `pad` zone's -x gets `least` past what it meets of the piece in `touched`.

    So it can press a button that far, or get that far under a lip, before anything `among` the others stops it.
    """

    piece: Piece
    touched: Zone
    pad: Zone
    among: Pieces
    least: float


@dataclass(frozen=True, kw_only=True)
class Knob(Requirement):
    """What stands in the zone bears a level push of `least` N from any side, wherever the piece is held."""

    about = About.STRENGTH
    piece: Piece
    zone: Zone
    least: float
    joint: str = ""


@dataclass(frozen=True, kw_only=True)
class Dovetail(Between):
    """A T on the moving piece, pulled toward -x in the fixed one, bears `least` N both ways.

    One load is in the middle of a hollow `span` wide, and the other sideways at the end of an arm as long.
    """

    about = About.STRENGTH
    stem: float  # the x of the middle of the T's stem, which starts at x = 0
    cheeks: float  # and of its head, which lies between the socket's cheeks
    span: float
    least: tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Flush(Between):
    """The tops of the pieces are level to within `most`."""

    about = About.FIT
    most: float


@dataclass(frozen=True, kw_only=True)
class Assembly(OfScene):
    """A scene uses up the print list in its `colors`, and every piece rests on something and overlaps nothing."""

    about = About.FIT
    colors: tuple[str, ...] = ()
    counts: tuple[tuple[str, int], ...] = ()  # of any parts that it holds some other number of
    shell: tuple[str, ...] = ()  # parts that must enclose the rest


@dataclass(frozen=True, kw_only=True)
class Stowed(Requirement):
    """A box that is not printed has room among the pieces, inside their bounds."""

    box: Zone
    among: Pieces


@dataclass(frozen=True, kw_only=True)
class Round(Requirement):
    """At height `z`, the walls within `reach` of `centre` are circles to within the chord error."""

    piece: Piece
    centre: Point
    z: float
    reach: float

    def for_any_shape(self) -> None:
        """It need not be round."""


@dataclass(frozen=True, kw_only=True)
class Rim(Requirement):
    """The ring that a part stands on is at least `least` wide."""

    piece: Piece
    least: float


@dataclass(frozen=True, kw_only=True)
class Slim(Requirement):
    """No point of the piece is further than `most` from its axis, so it keeps to its place however it is turned."""

    piece: Piece
    most: float


@dataclass(frozen=True, kw_only=True)
class Space(Requirement):
    """Where a round piece is sure to work: between two profiles of (radius, height). It explains, and never fails."""

    piece: Piece
    outside: tuple[Point, ...]
    hollow: tuple[Point, ...]


@dataclass(frozen=True, kw_only=True)
class Cells(OfScene):
    """A scene is `size` square, with `across` equal cells each way, any of which holds any of the `tokens`."""

    size: float
    across: int
    tokens: Pieces
    line: float = 0.0  # the width that a dividing line takes from its two cells; the rest is from middle to middle
    cords: tuple[Cord, ...] = ()  # that make its lines


@dataclass(frozen=True, kw_only=True)
class Weight(Requirement):
    """The pieces together weigh at most `most` grams."""

    weighed: Pieces
    most: float


@dataclass(frozen=True, kw_only=True)
class Balance(Requirement):
    """The heavier piece outweighs the lighter by at most `most` per cent."""

    pair: tuple[Piece, Piece]
    most: float


@dataclass(frozen=True, kw_only=True)
class Grip(Requirement):
    """Of the outside of a round piece's `upper` share, `least` per cent is vertical or undercut, in `bands` bands."""

    piece: Piece
    upper: float
    least: float
    bands: int  # 0 for any number

    def for_any_shape(self) -> "Grip":
        return replace(self, bands=0)


@dataclass(frozen=True, kw_only=True)
class Texture(Requirement):
    """At height `z`, the outside of one round piece is grooved `least` deeper than the other's."""

    grooved: Piece
    smooth: Piece
    z: float
    least: float


@dataclass(frozen=True, kw_only=True)
class Face(Requirement):
    """Along one profile of (radius, height), a round piece's front has `features`, each a line wide and a line apart.

    A feature is a shape that is sunk below that profile, or `raised` above it, or an island in such a shape.
    """

    piece: Piece
    profile: tuple[Point, Point]
    features: int
    raised: bool = False

    def for_any_shape(self) -> None:
        """It need have none."""


@dataclass(frozen=True, kw_only=True)
class InSight(Requirement):
    """Outside the `without` zones, nothing of the `screen` hides more than `most` per cent of the piece's height."""

    piece: Piece
    screen: Piece
    most: float
    without: tuple[Zone, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Exposed(Requirement):
    """A finger that comes in along each zone's -x finds `least` square millimetres of the piece, before any other."""

    piece: Piece
    among: Pieces
    zones: tuple[Zone, ...]
    least: float


@dataclass(frozen=True, kw_only=True)
class Engraving(Requirement):
    """On the first layer, letters leave no web narrower than a line, and no island under `island` mm2."""

    piece: Piece
    zone: Zone
    island: float


@dataclass(frozen=True, kw_only=True)
class Inlay(Requirement):
    """The inlay fills what is engraved in the host within the zone, and takes none of the host's room."""

    about = About.FIT
    inlay: Piece
    host: Piece
    zones: tuple[Zone, ...]


@dataclass(frozen=True, kw_only=True)
class Threaded(OfScene):
    """Cords run freely through a scene. Each of the `hubs` grips two, by `least` times any pull on their tails."""

    about = About.FIT
    cords: tuple[Cord, ...]
    hubs: Pieces
    least: float


@dataclass(frozen=True, kw_only=True)
class Span(Requirement):
    """Across a hollow `span` wide, with any section `between` two x of the scene in the middle, it bears `least` N."""

    about = About.STRENGTH
    piece: Piece
    between: Point
    span: float
    least: float


@dataclass(frozen=True, kw_only=True)
class Landing(Requirement):
    """A piece made of a band of this `length`, which crosses `section` along its y, survives a fall onto stone."""

    about = About.STRENGTH
    piece: Piece
    section: Zone
    length: float
    least: float  # metres
    others: tuple[tuple[Zone, float], ...] = ()  # more sections, each with its share of the greatest bending


@dataclass(frozen=True, kw_only=True)
class Peg(Requirement):
    """A peg of this diameter goes right down through the piece, which closes round it and stands `height` tall."""

    piece: Piece
    centre: Point
    diameter: float
    height: float = 0.0
