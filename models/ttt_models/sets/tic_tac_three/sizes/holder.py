"""A holder: three lobes with a post for each of one player's stacks, and a knob to lift them by.

Only the board's corners touch it, so it leaves the latch's springs free whichever way round it is packed.
"""

import math
from dataclasses import dataclass

from ttt_models.geometry.pose import Point
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.settings import COUNTS, HOLDER_FIT
from ttt_models.sets.tic_tac_three.sizes import cones
from ttt_models.sets.tic_tac_three.sizes.board import Board
from ttt_models.sets.tic_tac_three.sizes.cones import FLANK, LOOSE, TAPER, TIP_RADIUS, Cone
from ttt_models.settings.chosen import Settings

PLATES = (1.3, 2.4)  # its least and greatest thickness
PLATE_SHARE = 1 / 40  # of a cell's width
LOBE_MARGIN = 0.6  # round a stack
LOWEST_TIPS = 27.0  # above the plate: tiny cones are raised, so that the cover has room for its hoods
POST_HEIGHT = 12.0
NARROWEST_POST = 1.5  # its radius

KNOB_SHARE = 0.19  # its radius, of a cell's width
WIDEST_KNOB = 11.0
KNOB_MARGIN = 1.5  # of plate round it
KNOB_TALLNESS = 3.7  # radii
KNOB_NECK = (0.58, 0.6)  # its radius and height, as shares of the knob's
KNOB_FLARE = math.radians(23)  # from the neck out to the head: it needs no support
KNOB_PUSH = 36.0  # N sideways, that it is drawn for
UNDER_X = 6.0  # from the stacks' tips down to a knob's


@dataclass(frozen=True, kw_only=True)
class Post:
    x: float
    pedestal: float  # its height above the plate
    pedestal_radius: float  # at its top
    radius: float  # at its foot
    height: float


@dataclass(frozen=True, kw_only=True)
class Holder:
    """Its origin is the board's centre: the posts stand over the far row of cells, and the knob nearer the middle."""

    row: float  # from the centre to the posts
    lobe: float  # the radius of the plate under a stack
    corner: float  # along each axis, from the centre to that of the board's corners
    corner_radius: float  # of the plate there
    gap: float
    plate: float  # its thickness
    posts: tuple[Post, ...]
    knob_radius: float
    knob_height: float

    @property
    def stem(self) -> float:
        """Half the width of the plate under the knob."""
        return self.knob_radius + KNOB_MARGIN

    @property
    def knob_y(self) -> float:
        return self.stem + self.gap / 2

    @property
    def knob_neck(self) -> Point:
        return KNOB_NECK[0] * self.knob_radius, KNOB_NECK[1] * self.knob_height

    @property
    def knob_head(self) -> float:
        """The radius of the ball that fills the flare and reaches the top."""
        radius, z = self.knob_neck
        rise = math.sin(KNOB_FLARE)
        return (radius * math.cos(KNOB_FLARE) + (self.knob_height - z) * rise) / (1 + rise)


def stacks(settings: Settings) -> tuple[tuple[int, ...], ...]:
    """The sizes on each post, innermost first. Of three stacks, the shortest goes in the middle."""
    counts = settings[COUNTS]
    found = [tuple(size for size, count in enumerate(counts) if count > level) for level in range(max(counts))]
    return tuple(found[::2] + found[1::2])


def tips(sizes: tuple[Cone, ...]) -> float:
    """The height of every stack's tip above the plate."""
    return max(sizes[-1].height, LOWEST_TIPS)


def lobe(sizes: tuple[Cone, ...]) -> float:
    return cones.radius(tips(sizes)) + LOBE_MARGIN


def post_gap(settings: Settings) -> float:
    return settings.clearance + LOOSE + settings[HOLDER_FIT]


def _post(settings: Settings, sizes: tuple[Cone, ...], stack: tuple[int, ...], x: float) -> Post:
    """A short stack stands on a pedestal, which brings its tip up to the roof so that it cannot hop off."""
    if stack[0] == 0:
        radius = sizes[0].mouth - post_gap(settings) / math.cos(FLANK)
        narrowest = max(NARROWEST_POST, settings.nozzle + NARROWEST_POST / 3)
    else:  # the post stands in for the next smaller cone, so `fits.nest` never reaches the holder
        radius = sizes[stack[0] - 1].radius - settings[HOLDER_FIT] / math.cos(FLANK)
        narrowest = TIP_RADIUS
    outer = sizes[stack[-1]]
    return Post(
        x=x,
        pedestal=round(tips(sizes) - outer.height, 6),
        pedestal_radius=outer.radius,
        radius=radius,
        height=min(POST_HEIGHT, (radius - narrowest) / TAPER),
    )


def _strong_height(settings: Settings, radius: float) -> float:
    """The tallest knob that bears its push. It is a tube of perimeters round infill, and breaks at its neck first."""
    neck = KNOB_NECK[0] * radius
    core = max(0.0, neck - printing.shell(settings.nozzle))
    section = math.pi * (neck**4 - (1 - printing.INFILL) * core**4) / (4 * neck)
    return settings.material.adhesion * section / KNOB_PUSH / (1 - KNOB_NECK[1])


def sized(settings: Settings, sizes: tuple[Cone, ...], board: Board) -> Holder:
    places = {1: (0,), 2: (-1, 1), 3: (-1, 0, 1)}[len(stacks(settings))]
    gap = printing.sliding_gap(settings.clearance) + settings[HOLDER_FIT]
    plate = round(min(max(PLATE_SHARE * board.pitch, PLATES[0]), PLATES[1]), 1)
    knob = min(KNOB_SHARE * board.pitch, WIDEST_KNOB)
    return Holder(
        row=board.pitch,
        lobe=lobe(sizes),
        corner=board.straight,
        corner_radius=board.inside - board.straight - gap,
        gap=gap,
        plate=max(plate, printing.thinnest(settings.nozzle)),
        posts=tuple(
            _post(settings, sizes, stack, place * board.pitch)
            for place, stack in zip(places, stacks(settings), strict=True)
        ),
        knob_radius=knob,
        knob_height=min(KNOB_TALLNESS * knob, tips(sizes) - UNDER_X, _strong_height(settings, knob)),
    )
