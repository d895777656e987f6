"""What a setting is, and the settings that every set shares. Help, ranges and docs all come from here."""

from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

from ttt_models import languages
from ttt_models.errors import Message
from ttt_models.geometry.pose import Point, Vector
from ttt_models.physics.materials import MATERIALS

CONFIG_VERSION = 1

Kind = Literal[
    "number", "integer", "numbers", "integers", "choice", "switch", "color", "text", "polygons", "emblem", "shapes"
]
Value = TypeVar("Value", covariant=True)


@dataclass(frozen=True, kw_only=True)
class Symptoms:
    """What people say of a printed joint, and how far its setting then moves. More is always looser."""

    flag: str  # of `calibrate`
    too_tight: str  # the symptom, in the owner's words
    too_loose: str
    words: tuple[str, str] = ("tight", "loose")  # that the flag takes
    step: float = 0.05
    moves: str  # which of the set's derived sizes it changes
    in_words: str  # and that size, for someone who must redraw a part
    spares: tuple[str, str] = ("looser", "tighter")  # what the new part is

    @property
    def each(self) -> list[tuple[int, str, str, str]]:
        """For each: the way that its setting must move, the owner's words, the flag's, and what the new part is."""
        return list(zip((1, -1), (self.too_tight, self.too_loose), self.words, self.spares, strict=True))


@dataclass(frozen=True, kw_only=True)
class Setting(Generic[Value]):
    """A setting. It is also the typed key by which a design asks for its value: `settings[CLEARANCE]`."""

    key: str
    kind: Kind
    default: Value
    label: str
    help: str
    low: float = 0.0
    high: float = 0.0  # of a text, the most characters
    step: float = 0.01
    sold_in: tuple[float, ...] = ()  # the only values that advice offers, if it is something to buy
    unit: str = ""
    count: tuple[int, int] = (1, 1)  # the fewest and most entries of a list, or lines of a text
    choices: tuple[str, ...] = ()
    spellings: tuple[tuple[str, str], ...] = ()  # other words for a choice
    gallery: tuple[tuple[str, str], ...] = ()  # choices that are shown as pictures, and a colour for each
    otherwise: str = ""  # what to know, if none of the choices, or nothing in its range, is yours
    symptoms: Symptoms | None = None
    personal: bool = False  # it makes the set someone's own, so choosing another preset leaves it alone
    only_with: tuple[str, object] | None = None  # a key, and the value without which this setting does nothing
    adjusts: str = ""  # the key of a setting whose next value it would not suit, so the customiser then puts it back

    @property
    def mention(self) -> Message:
        return Message.either(self.key, on_page=self.label, keys=(self.key,))


def length(
    key: str, *, default: float, label: str, help: str, within: tuple[float, float], **more: Any
) -> Setting[float]:
    """`more` are any other fields of a `Setting`."""
    low, high = within
    return Setting(
        key=key, kind="number", default=default, label=label, help=help, low=low, high=high, unit="mm", **more
    )


def choice(key: str, *, choices: tuple[str, ...], label: str, help: str, **more: Any) -> Setting[str]:
    """The first choice is the default."""
    return Setting(key=key, kind="choice", default=choices[0], label=label, help=help, choices=choices, **more)


def switch(key: str, *, label: str, help: str, default: bool = False, personal: bool = False) -> Setting[bool]:
    return Setting(key=key, kind="switch", default=default, label=label, help=help, personal=personal)


def color(role: str, *, label: str, default: str = "", help: str = "") -> Setting[str]:
    help = help or f"Colour of {label.lower()}, in pictures and plates."
    return Setting(key=f"colors.{role}", kind="color", default=default, label=label, help=help, personal=True)


PLAYER_COLORS = (
    color("player1", default="#f28c18", label="Player 1"),
    color("player2", default="#1f4296", label="Player 2"),
    color("player3", default="#101010", label="Player 3"),  # only black and white differ enough from both in grey
)

PLAYERS = {1: "player1", 2: "player2", 3: "player3"}  # the colour of each
NO_FOURTH = "With four players on nine cells, most games are drawn. Four can play as two teams, with a set for two"
PAPER = choice("card.paper", choices=("a4", "letter"), label="Paper", help="Page size of the rules card.")
LANGUAGE = choice(
    "card.language",
    choices=tuple(languages.names()),
    label="Language",
    help=Message.either("The language of the rules card.", on_page="Of the rules card and the guide."),
    spellings=tuple((name.lower(), code) for code, names in languages.names().items() for name in names),
)
GUIDE_LANGUAGE = replace(
    LANGUAGE, key="guide.language", label="Language", help="The language of the guide, and of a reprint's note."
)

BED = Setting[Vector](
    key="printer.bed",
    kind="numbers",
    default=(220.0, 220.0, 250.0),
    label="Bed",
    help="Width, depth and height that the printer can reach. A round bed gives its diameter twice.",
    low=20,
    high=2000,
    step=1,
    unit="mm",
    count=(3, 3),
)
BED_SHAPE = choice(
    "printer.bed_shape",
    choices=("rect", "round"),
    label="Bed shape",
    help="The bed's outline.",
    spellings=(
        ("rectangle", "rect"),
        ("rectangular", "rect"),
        ("square", "rect"),
        ("circle", "round"),
        ("circular", "round"),
    ),
)
ORIGIN = Setting[Point | None](
    key="printer.origin",
    kind="numbers",
    default=None,
    label="Bed origin",
    help="The slicer's x and y at the bed's front left. Unset, it is 0, 0, or a round bed is centred on 0, 0.",
    low=-2000,
    high=2000,
    unit="mm",
    count=(2, 2),
)
EXCLUDE = Setting[tuple[tuple[Point, ...], ...]](
    key="printer.exclude",
    kind="polygons",
    default=(),
    label="Excluded areas",
    help="Areas to keep clear, each a list of [x, y] corners in the slicer's coordinates.",
    low=-4000,
    high=4000,
    unit="mm",
    count=(0, 64),
)
NOZZLE = length(
    "printer.nozzle",
    default=0.4,
    label="Nozzle",
    help="Nozzle diameter. Walls thicken to stay two lines wide.",
    within=(0.1, 1.2),
    step=0.05,
    sold_in=(0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0),
)
LAYER_HEIGHT = length(
    "printer.layer_height",
    default=0.2,
    label="Layer height",
    help="Used for estimates and slicing.",
    within=(0.04, 0.8),
)
FIRST_LAYER = length(
    "printer.first_layer_height",
    default=0.0,
    label="First layer height",
    help="It decides at which layer a two-colour emblem changes filament. At 0 it is as high as the others.",
    within=(0, 1.2),
)
UNKNOWN, AUTOMATIC, MANUAL = "unknown", "automatic", "manual"
COLOR_CHANGE = choice(
    "printer.color_change",
    choices=(UNKNOWN, AUTOMATIC, MANUAL),
    label="Changing colour",
    help="Automatic is with an AMS, an MMU or several tools. Unknown counts as that if faces or letters need one.",
)
XY_COMPENSATION = Setting[Point | None](
    key="printer.xy_compensation",
    kind="numbers",
    default=None,
    label="XY compensation",
    help="How far your slicer grows outlines, and then holes. Painted faces need 0, 0. Unset, it is not known.",
    low=-10,
    high=10,
    unit="mm",
    count=(2, 2),
)
SPEED = choice(
    "printer.speed",
    choices=("standard", "fast"),
    label="Speed",
    help="For print times. Standard is about 40 mm/s, as on an Ender 3, and fast about 250, as on a Bambu.",
)
CLEARANCE = length(
    "printer.clearance",
    default=0.2,
    label="Clearance",
    help="The smallest modelled gap at which two faces from this printer slide. The coupon measures it.",
    within=(0.05, 0.5),
)
NOT_FILAMENT = "The springs are sized for filament. For resin or a print service, build `quick`, which has none"
MATERIAL = choice(
    "printer.material",
    choices=tuple(MATERIALS),
    label="Material",
    help="The filament. It sets weights, and the springs are sized for its stiffness.",
    otherwise=NOT_FILAMENT,
)
PRINTER_NAME = Setting(
    key="printer.name",
    kind="text",
    default="",
    label="Printer name",
    help="What the summary and guide call the printer. Choosing a printer sets it.",
    high=80,
)
PRINTER_FIELDS = (
    *(PRINTER_NAME, BED, BED_SHAPE, ORIGIN, EXCLUDE),
    *(NOZZLE, LAYER_HEIGHT, FIRST_LAYER, MATERIAL, SPEED, COLOR_CHANGE),
    *(CLEARANCE, XY_COMPENSATION),
)
