"""What people are shown and told of a set: pictures, cuts through its joints, and its rules card."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field

from ttt_models.description.requirements import Gap
from ttt_models.description.scene import Cord, Pieces
from ttt_models.geometry.polygons import Region
from ttt_models.geometry.pose import Point, Pose, Vector
from ttt_models.languages import phrase

BACKDROP = "#b9c4cc"


@dataclass(frozen=True)
class View:
    """A picture: what is in it, and where it is seen from."""

    title: str
    pieces: Pieces
    _: KW_ONLY
    id: str = ""  # of one that the customiser, the site or a listing picks
    caption: str = ""
    azimuth: float = 25.0  # degrees round from the front
    elevation: float = 32.0
    cut: Pose | None = None  # everything on this frame's -y side is cut away
    arrows: tuple[tuple[Vector, Vector], ...] = ()
    lines: tuple[tuple[Vector, Vector], ...] = ()
    labels: tuple[tuple[Vector, str], ...] = ()
    cords: tuple[Cord, ...] = ()
    waxed: bool = False  # every hollow that could be painted is shown filled with crayon
    turf: float = 0.0  # the height of the grass that it lies in


@dataclass(frozen=True, kw_only=True)
class Section:
    """A dimensioned cut through a joint, in the x-y plane of `frame`, whose origin is the drawing's centre."""

    id: str
    title: str
    caption: str
    pieces: Pieces
    frame: Pose
    size: Point
    gaps: tuple[Gap, ...]  # each is dimensioned where it is narrowest in the drawing


@dataclass(frozen=True, kw_only=True)
class Relief:
    """A maker's own picture as it prints, in millimetres about its centre."""

    sunk: tuple[Region, ...]
    raised: tuple[Region, ...]  # over that
    half: float  # its width
    color: str  # a role, as these all are
    ground: str  # of what is sunk, if the set has such a colour
    around: str  # of what it lies in


@dataclass(frozen=True, kw_only=True)
class Decal:
    """Flat shapes that the customiser lays on a part, in the x-y plane of `pose`."""

    part: str
    pose: Pose  # in the part's own frame
    regions: tuple[Region, ...]
    color: str
    stand_in: bool  # it is drawn only while that part is being made, or else only once it has been


@dataclass(frozen=True, kw_only=True)
class Card:
    """The rules, as phrases."""

    title: str
    tagline: str
    players: str
    youngest: int  # years, at which a child can follow the rules
    minutes: int  # that a game takes
    set_up: str  # how long that takes
    space: str
    sections: Mapping[str, tuple[str, ...]]  # each one's lines, by its title
    figures: tuple[View, ...]
    folds: tuple[int, int] = (2, 2)  # panels across and down
    stowage: str = phrase("Keep it with the pieces.")
    warning: str = ""


@dataclass(frozen=True, kw_only=True)
class Guide:
    """What people are shown and told."""

    preview: View
    views: tuple[View, ...]  # offered by the customiser
    steps: tuple[View, ...]
    sections: tuple[Section, ...]
    advice: tuple[str, ...]
    blurb: str  # what the game is, for someone who has never seen it
    summary: str  # for a model-sharing site, as these next two are
    tags: tuple[str, ...]
    category: str
    roles: Mapping[str, str]  # what each colour is for
    card: Card
    edition: str = ""  # which form of its game it is, if not the usual one
    inscription: str = ""
    care: tuple[str, ...] = ()  # of the finished set, and of those who play with it
    to_buy: tuple[str, ...] = ()
    relief: Relief | None = None
    decals: Callable[[], Iterable[Decal]] = tuple
    showing: Mapping[str, str] = field(default_factory=dict)  # the id of the view that shows each setting, by its key
    credits: tuple[str, ...] = ()  # for anything in it that is another's work
    backdrop: str = BACKDROP  # the colour of the ground in its pictures

    def view(self, id: str) -> View | Section:
        """Or else the preview."""
        every: tuple[View | Section, ...] = (*self.views, *self.sections)
        return next((each for each in every if each.id == id), self.preview)
