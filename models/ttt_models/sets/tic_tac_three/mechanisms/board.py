"""The board: a seat for every cone in every cell, a grid that stands proud, and a wall low enough to see over."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

from ttt_models.description.requirements import Assembly, Gap, InSight, Requirement, Travel
from ttt_models.description.scene import Zone, band
from ttt_models.geometry.outline import Outline, rectangle
from ttt_models.geometry.pose import SIDEWAYS, at
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.mechanisms.cones import Cone
from ttt_models.settings.chosen import Settings

if TYPE_CHECKING:
    from ttt_models.sets.tic_tac_three.layout import Layout

FLOOR = 1.0  # under the smallest cone
TERRACE = 0.6  # each larger size stands this much higher, in a wider seat
SEAT_PLAY = 0.8  # round a cone in its seat
RIB_WIDTH, RIB_HEIGHT = 1.7, 1.6
TALLEST_WALL = 10.0

# What the board must do.
MOST_WANDER = 3.0  # of a cone from its cell's centre, so that a larger one dropped on the cell covers it
LEAST_ROOM = 0.5  # round the largest cone
MOST_HIDDEN = 100 / 3  # per cent of the smallest cone, by the wall


@dataclass(frozen=True, kw_only=True)
class Field:
    """The playing field: all that lies inside the wall."""

    radii: tuple[float, ...]  # of the cones
    floor: float
    rib: float  # its width
    sight_line: float  # the height that nothing but a latch may pass

    def seat(self, size: int) -> float:
        """The height at which a cone stands."""
        return self.floor + size * TERRACE

    @property
    def level(self) -> float:
        """Of the ground between the seats."""
        return self.seat(len(self.radii))

    @property
    def deck(self) -> float:
        """The top of the grid, where the holders rest."""
        return self.level + min(RIB_HEIGHT, self.sight_line - self.level)

    @property
    def pitch(self) -> float:
        return 2 * (self.radii[-1] + SEAT_PLAY + 0.1) + self.rib

    @property
    def half(self) -> float:
        """From the centre to the wall."""
        return self.pitch + self.radii[-1] + SEAT_PLAY + 0.2

    @property
    def cells(self) -> list[tuple[float, float]]:
        return [(x, y) for x, y in product((-self.pitch, 0.0, self.pitch), repeat=2)]


@dataclass(frozen=True, kw_only=True)
class Neck:
    """The board's wall, as the cover meets it."""

    face: float  # from the centre to its outside
    corner: float  # its radius
    shoulder: float  # the height of the four feet, on which the cover sits
    top: float  # of the corner posts, which guide the cover and the holders

    @property
    def outline(self) -> Outline:
        return rectangle(2 * self.face, 2 * self.face, self.corner)

    @property
    def post(self) -> float:
        """From the centre, along a wall, to where its corner post starts."""
        return self.face - self.corner - 1.0

    @property
    def arch(self) -> float:
        """Half the width of the cover's arches, through which the board is held."""
        return min(17.0, 0.3 * self.face)


def field(settings: Settings, cones: tuple[Cone, ...]) -> Field:
    floor = max(FLOOR, printing.thinnest(settings.nozzle))
    return Field(
        radii=tuple(cone.radius for cone in cones),
        floor=floor,
        rib=printing.whole_lines(RIB_WIDTH - 0.15, settings.nozzle),
        sight_line=round(floor + min(TALLEST_WALL, MOST_HIDDEN / 100 * cones[0].height - 0.05), 2),
    )


def requirements(layout: "Layout", latches: tuple[Zone, ...]) -> Iterator[Requirement]:
    board, field, neck = (layout.board,), layout.size.field, layout.size.neck
    nine, largest = layout.full_board, len(field.radii) - 1
    yield Assembly("board", "full board", scene="board", counts=((layout.board.part, 1), (nine[0].part, 9)))
    above = band(field.seat(largest) + 0.05, neck.top + 1)
    yield Gap(
        "board", f"room round {nine[0].part} in its seat", moving=nine, fixed=board, least=LEAST_ROOM, within=above
    )

    # The corner cell is tried outward, where the latch's slot cuts its seat, and the centre one the other ways.
    for size, (place, directions) in product(range(largest + 1), ((1, SIDEWAYS[::2]), (0, SIDEWAYS[1::2]))):
        cone = layout.played(player=0, size=size, column=place, row=place)
        subject = f"wander of {cone.part} from its cell's centre"
        yield Travel("seat", subject, moving=(cone,), fixed=board, directions=directions, most=MOST_WANDER)

    side, middle = 2 * (neck.face - neck.post) + 0.1, neck.face
    posts = tuple(Zone((side, side, 100.0), at(turn=turn) @ at(middle, middle)) for turn in (0, 90, 180, 270))
    smallest = layout.played(player=0, size=0, column=0, row=0)
    subject = f"share of {smallest.part} that the wall hides"
    yield InSight("sight", subject, piece=smallest, screen=layout.board, most=MOST_HIDDEN, without=posts + latches)
