"""The board: a rounded tray with a seat for every cone in every cell, and a wall low enough to see over."""

from dataclasses import dataclass, replace

from ttt_models.geometry.lettering import Label
from ttt_models.geometry.outline import Outline, rectangle
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.settings import COVER, TEXT
from ttt_models.sets.tic_tac_three.sizes import latch, text
from ttt_models.sets.tic_tac_three.sizes.cones import Cone
from ttt_models.sets.tic_tac_three.sizes.latch import Latch
from ttt_models.settings.chosen import Settings

FLOOR = 1.0  # under the smallest cone
TERRACE = 0.6  # each larger size stands this much higher, in a wider seat
SEAT_PLAY = 0.55  # round a cone in its seat
SEAT_SLOPE = 0.25  # how far a terrace's edge leans out, to steer a cone home
RIB_MARGIN = 0.05  # between a seat and a rib of the grid
RIB_TERRACES = 2  # a rib's height; the wall stands as much again above it, to keep the holders in
THREE_LINES = 1.28  # a rib, and a wall that is no spring
HIDDEN = 1 / 3  # of the smallest cone: the most that the wall may hide
SPARE_SIGHT = 0.05
WALL_HEIGHTS = (6.0, 22.0)  # a barb needs the first. For a tiny cone the floor is raised instead
WALL_SHARE = 0.23  # of a cell's width
USUAL_WALL = 8.0
TIGHTEST_CORNER = 5.16  # the radius inside the wall, where a holder's lobe bears


@dataclass(frozen=True, kw_only=True)
class Board:
    radii: tuple[float, ...]  # of the cones
    floor: float
    terrace: float
    height: float  # of the wall
    rib: float  # its width
    pitch: float  # from one cell to the next
    border: float  # of floor, outside the seats
    latch: Latch | None = None
    button: float = 0.0  # how far each stands out from the wall
    labels: tuple[Label, ...] = ()  # underneath

    def seat(self, size: int) -> float:
        """The height at which a cone stands."""
        return self.floor + size * self.terrace

    @property
    def level(self) -> float:
        """Of the ground between the seats."""
        return self.seat(len(self.radii))

    @property
    def deck(self) -> float:
        """The top of the grid, where the holders rest."""
        return self.level + RIB_TERRACES * self.terrace

    @property
    def seat_radius(self) -> float:
        return self.radii[-1] + SEAT_PLAY + SEAT_SLOPE

    @property
    def field(self) -> float:
        """Half the floor that the seats need."""
        return self.pitch + self.seat_radius + self.border

    @property
    def inside(self) -> float:
        """From the centre to the wall."""
        return self.field + (self.latch.slit if self.latch else 0.0)

    @property
    def wall(self) -> float:
        return self.latch.spring.thickness if self.latch else self.rib

    @property
    def outside(self) -> float:
        """From the centre to the outside of the wall."""
        return self.inside + self.wall

    @property
    def straight(self) -> float:
        """Half of a wall, between its corners. They follow the corner seats, unless the spring needs more."""
        return max(self.pitch, self.latch.span / 2 if self.latch else 0.0)

    def plan(self, offset: float = 0.0) -> Outline:
        """Its outline, moved out by `offset`."""
        return rectangle(2 * self.outside, 2 * self.outside, self.outside - self.straight).offset(offset)


def plain(settings: Settings, cones: tuple[Cone, ...]) -> Board:
    thinnest, rib = printing.thinnest(settings.nozzle), printing.whole_lines(THREE_LINES, settings.nozzle)
    pitch = 2 * (cones[-1].radius + SEAT_PLAY + SEAT_SLOPE + RIB_MARGIN) + rib
    hidden = HIDDEN * cones[0].height - SPARE_SIGHT
    engraved = text.DEPTH if settings[TEXT] and not settings[COVER] else 0.0
    floor = round(max(FLOOR, thinnest + engraved, WALL_HEIGHTS[0] - hidden), 2)
    height = round(min(floor + hidden, max(USUAL_WALL, WALL_SHARE * pitch), WALL_HEIGHTS[1]), 2)
    return Board(
        radii=tuple(cone.radius for cone in cones),
        floor=floor,
        terrace=round(min(TERRACE, (height - floor) / (len(cones) + 2 * RIB_TERRACES)), 2),
        height=height,
        rib=rib,
        pitch=pitch,
        border=thinnest,
    )


def latched(settings: Settings, board: Board, *, least_pitch: float) -> Board:
    """With two springs in its wall. The cells of a tiny set are spread out, to make room for them."""
    pitch = max(board.pitch, least_pitch)
    board = replace(board, pitch=pitch, latch=latch.sized(settings, pitch=pitch, height=board.height))
    return replace(board, pitch=pitch + max(0.0, board.straight + TIGHTEST_CORNER - board.inside))
