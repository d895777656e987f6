"""The cover: a cone's flank and three bands, on a skirt that hides the board. It stands on the wall by a ledge."""

from dataclasses import dataclass

from ttt_models.description.requirements import FACETING
from ttt_models.geometry.lettering import Label
from ttt_models.geometry.outline import Outline, rectangle
from ttt_models.geometry.pose import Point
from ttt_models.physics import printing
from ttt_models.physics.materials import peel
from ttt_models.sets.tic_tac_three.settings import LID_FIT
from ttt_models.sets.tic_tac_three.sizes import cones
from ttt_models.sets.tic_tac_three.sizes.board import THREE_LINES, Board
from ttt_models.sets.tic_tac_three.sizes.cones import TAPER
from ttt_models.sets.tic_tac_three.sizes.emblem import Window
from ttt_models.sets.tic_tac_three.sizes.latch import REACH, SIDE_ROOM, WING, Latch
from ttt_models.sets.tic_tac_three.sizes.x_lid import Frame
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import CLEARANCE, NOZZLE

SHELLS = (1.0, 2.1)  # its least and greatest thickness, measured level
SHELL_SHARE = 1 / 57  # of the board's half width
MITRE = 1 / 3  # of the shell: the inside folds this much lower than the outside, which keeps one thickness
LEANING = 0.94  # what is left of a level thickness, square to the steepest slope
ROOF = 1.21  # under an engraving it still has two lines
OFF_THE_TABLE = 0.4
OVERHANG = 0.93  # out for each millimetre up: under 45 degrees, so that the facets of a corner print too
SHOULDER = 1.4  # the step in from the skirt to the flank
BANDS = (0.64, 0.72, 0.8)  # of the way up
BAND_SHARE = 1 / 29  # of the cover's height: that of the upright part of a band
TALLEST_BAND = 4.0
CROWN = (1.2, 0.65)  # the height of the chamfer round the roof, and how much further in than the flank it ends
ROOF_CORNER = 2.5  # its least radius, inside

LEDGE_CORNER = 1.0
# How far the ledge reaches past the wall. It also keeps the rim stiff, so it grows with the cells.
LEDGE, LEDGE_PITCH, LEDGE_GROWTH = 0.2, 35.0, 0.16
LEDGE_ROOM = 0.3  # how far past the slit it may reach, at the height of a holder
HOOD_PROUD = 1.0  # beyond the loosest skirt
WEAK_LAYERS = 1.2  # and further, in a material whose layers part more easily
POCKET_ROOM = 0.25  # in front of a barb, as printed
POCKET_WALL = 0.4  # beyond two lines of the usual nozzle, or of a wider one
LEAST_LIP = 4.5  # above the shoulder: room for a fingertip under the hood
LIP_SHARE = 0.1  # of the cover's height
WINDOW_SHARE = 0.55  # of the roof's width
ROOF_GIVE = 2.0  # how far a drop stretches the latch
LOOSE_STACK = 1.2  # how much lower a tip can sink as it tilts, in a stack that lacks a size
LOW_POST = 2.4  # and in one whose post is too low to help
RING_ROOM = 0.6  # from a ring to a stack, and to the X
LEAST_RING_ROOM = 0.15  # that loose fits may leave of it, before the ring is made wider


@dataclass(frozen=True, kw_only=True)
class Ring:
    """One hangs from the roof round each tip. A stack slides freely inside it, but cannot tip over."""

    radius: float  # inside
    wall: float
    depth: float


@dataclass(frozen=True, kw_only=True)
class Cover:
    """Offsets are outward from the board's wall."""

    board: Board
    latch: Latch
    frame: Frame
    shell: float
    skirt_height: float  # a holder can rise as far as this
    ceiling: float
    roof: float
    gap: float  # round the wall
    guide: float  # beside each button
    lip: float  # the offset of the edge that the barbs hook over
    pocket: float  # and of the back of their pockets
    slack: float  # under a barb's seat
    wing_catch: float  # the height of the catch under a barb's wing, at its inner edge
    ring: Ring
    window: Window | None = None
    labels: tuple[Label, ...] = ()

    @property
    def top(self) -> float:
        return self.ceiling + self.roof

    @property
    def hood(self) -> float:
        """The offset of a hood's face. It is level with the button, so that no knock can press that."""
        return self.board.button

    @property
    def skirt(self) -> float:
        return self.gap + self.shell

    @property
    def shoulder(self) -> float:
        """The height at which the flank starts."""
        return self.skirt_height + self.shell / 2 + SHOULDER / OVERHANG

    def flank(self, z: float) -> float:
        return self.skirt - SHOULDER - (z - self.shoulder) * TAPER

    @property
    def bands(self) -> list[Point]:
        """(height, offset): each steps in as steeply as prints, then straight up until it meets the flank again."""
        upright = min(BAND_SHARE * self.top, TALLEST_BAND)
        rise, levels = upright * TAPER / (OVERHANG - TAPER), []
        for z in (share * self.top for share in BANDS):
            inner = self.flank(z + rise + upright)
            levels += [(z, self.flank(z)), (z + rise, inner), (z + rise + upright, inner)]
        return levels

    @property
    def roof_half(self) -> float:
        return self.board.outside + self.flank(self.top) - CROWN[1]

    def plan(self, z: float, offset: float) -> Outline:
        """The board's outline, offset. Corners that would end sharp at the roof are rounded up the flank."""
        squarer = max(0.0, self.board.straight - (self.roof_half - self.shell - ROOF_CORNER))
        up_the_flank = min(max((z - self.shoulder) / (self.bands[0][0] - self.shell - self.shoulder), 0.0), 1.0)
        half = self.board.outside + offset
        return rectangle(2 * half, 2 * half, max(half - self.board.straight + squarer * up_the_flank, LEDGE_CORNER))

    @property
    def ledge(self) -> float:
        """How far in from the wall's face it reaches: as far as the cones below it allow."""
        above_holder = max(0.0, self.board.height - self.board.deck - 2 * self.shell) * TAPER
        room = self.board.outside - self.board.field + LEDGE_ROOM + above_holder
        return min(self.board.wall + LEDGE + LEDGE_GROWTH * max(0.0, self.board.pitch - LEDGE_PITCH), room)

    @property
    def ledge_top(self) -> float:
        """The height at which the ledge's inner face meets the flank."""
        return self.shoulder + (self.flank(self.shoulder) - self.shell + self.ledge) / TAPER

    @property
    def pocket_width(self) -> float:
        return self.latch.barb_width + WING + 2 * SIDE_ROOM

    @property
    def pocket_middle(self) -> float:
        return self.latch.barb + WING / 2

    @property
    def hood_width(self) -> float:
        """It reaches as far past each pocket as it stands out, which leaves a whole wall at its rounded corners."""
        return 2 * (self.latch.wing + WING + self.hood) + SIDE_ROOM

    @property
    def hood_lip(self) -> float:
        """The height of the hood's underside, where a finger lifts it."""
        return self.shoulder + max(LEAST_LIP, LIP_SHARE * self.top)


def shell(settings: Settings, board: Board) -> float:
    wanted = min(max(SHELL_SHARE * board.outside, SHELLS[0]), SHELLS[1])
    return round(max(wanted, printing.thinnest(settings.nozzle) / LEANING), 2)


def pocket(clearance: float) -> float:
    return REACH + POCKET_ROOM + max(0.0, printing.overextrusion(clearance))


def hood(settings: Settings, board: Board) -> float:
    """How far the hoods and buttons stand out from the wall. No tuning moves it."""
    behind_pocket = pocket(CLEARANCE.high) + printing.thinnest(max(settings.nozzle, NOZZLE.default)) + POCKET_WALL
    loosest_gap = printing.sliding_gap(CLEARANCE.high) + LID_FIT.high
    past_skirt = loosest_gap + shell(settings, board) + HOOD_PROUD
    return round(max(behind_pocket, past_skirt) + WEAK_LAYERS * (1 - peel(settings.material)), 2)


def ring(settings: Settings, *, headroom: float, play: float, sinking: float) -> Ring:
    """It still reaches a resting tip after a drop, and clears a stack that has risen and slid by all its `play`."""
    depth = headroom + ROOF_GIVE + sinking
    wall = printing.whole_lines(THREE_LINES, settings.nozzle) + FACETING
    return Ring(radius=round(cones.under_tip(depth) + play + RING_ROOM, 2), wall=wall, depth=round(depth, 2))
