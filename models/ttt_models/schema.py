"""What a setting is, and the settings that every set shares. Help, ranges and docs all come from here."""

from dataclasses import dataclass
from typing import Any, Literal

CONFIG_VERSION = 1

Kind = Literal["number", "integer", "numbers", "integers", "choice", "color", "text", "polygons"]


@dataclass(frozen=True)
class Field:
    key: str
    kind: Kind
    default: Any
    label: str
    help: str
    low: float = 0.0
    high: float = 0.0  # of a text, the most characters
    step: float = 0.01
    unit: str = ""
    count: tuple[int, int] = (1, 1)  # the fewest and most entries of a list
    choices: tuple[str, ...] = ()


def length(key: str, default: float, label: str, text: str, low: float, high: float, step: float = 0.01) -> Field:
    return Field(key, "number", default, label, text, low, high, step, "mm")


def color(role: str, default: str, label: str) -> Field:
    return Field(f"colors.{role}", "color", default, label, f"Colour of {label.lower()}, in pictures and plates.")


PLAYER_COLORS = (color("player1", "#e69f00", "Player 1"), color("player2", "#56b4e9", "Player 2"))

PAPER = Field("card.paper", "choice", "a4", "Paper", "Page size of the rules card.", choices=("a4", "letter"))

BED = Field(
    "printer.bed",
    "numbers",
    (220.0, 220.0, 250.0),
    "Bed",
    "Width, depth and height that the printer can reach. A round bed gives its diameter twice.",
    low=20,
    high=2000,
    step=1,
    unit="mm",
    count=(3, 3),
)
ORIGIN = Field(
    "printer.origin",
    "numbers",
    None,
    "Bed origin",
    "The slicer's x and y at the bed's front left. Unset, it is 0, 0, or a round bed is centred on 0, 0.",
    low=-2000,
    high=2000,
    unit="mm",
    count=(2, 2),
)
EXCLUDE = Field(
    "printer.exclude",
    "polygons",
    (),
    "Excluded areas",
    "Areas to keep clear, each a list of [x, y] corners in the slicer's coordinates.",
    low=-4000,
    high=4000,
    unit="mm",
    count=(0, 64),
)
CLEARANCE = length(
    "printer.clearance",
    0.2,
    "Clearance",
    "The smallest modelled gap at which two faces from this printer slide. The coupon measures it.",
    0.05,
    0.5,
)
PRINTER_FIELDS = (
    BED,
    Field("printer.bed_shape", "choice", "rect", "Bed shape", "The bed's outline.", choices=("rect", "round")),
    ORIGIN,
    EXCLUDE,
    length("printer.nozzle", 0.4, "Nozzle", "Nozzle diameter. Walls thicken to stay two lines wide.", 0.1, 1.2, 0.05),
    length("printer.layer_height", 0.2, "Layer height", "Used for estimates and slicing.", 0.04, 0.8),
    CLEARANCE,
)
