"""A holder: three lobes with a post for each of half the stacks, and a knob to lift them by.

Only the board's corners touch it, so it leaves the latch's springs free whichever way round it is packed.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, starmap
from typing import NamedTuple

from ttt_models.description.requirements import FACETING
from ttt_models.geometry.pose import Point
from ttt_models.physics import fitted, printing, springs
from ttt_models.physics.materials import MATERIALS, peel
from ttt_models.sets.tic_tac_three.settings import COUNTS, HOLDER_FIT, NEST_FIT, PLAYER_COUNT
from ttt_models.sets.tic_tac_three.sizes import cones
from ttt_models.sets.tic_tac_three.sizes.board import Board
from ttt_models.sets.tic_tac_three.sizes.cones import FLANK, LOOSE, TAPER, TIP_RADIUS, Cone
from ttt_models.settings.chosen import Settings

HOLDERS, POSTS = 2, 3  # in a case, and at most on each

# The plate
PLATES = (1.6, 2.4)  # mm: its least and greatest thickness
LAYER = 0.2  # mm: it is a whole number of the usual layers
LOBE_MARGIN = 0.6  # mm round a stack
PINCH = 10.0  # mm of it that fingers hold
LOOSEST_GAP = 0.92  # mm that any tuning gives, so that none changes the plate or the knob
PLATE_PER_PITCH = 1 / 27  # its thickness, as a share of a cell's width

# A post and its stack
LOWEST_TIPS = 27.0  # mm above the plate: tiny cones are raised, so that the cover has room for its hoods
POST_HEIGHT = 10.0  # mm
NARROWEST_POST = 1.5  # mm, its radius
PERCH = 2.0  # mm that a cone may sit high on too wide a post. The room in the next cone and the case takes that up
MOST_SLIDE = 15.0  # mm, of a cone over a much smaller one, before it needs a collar
PEDESTAL_SLIDE = 5.0  # mm, likewise, of one that could slide off a pedestal
ROOF_PLAY = 1.9  # mm, the most that a cone slides on the next: then that one's tip meets its roof
LIFTED_PLAY = 0.8  # mm that a cone which is over a much smaller one gains, by rising off it
RISEN_PLAY = 1.8  # mm, of a stack on its post and its holder in the board, once it has risen to the roof
STAND_IN_SHARE = 0.6  # of a stack's height. Its post has more play, and a large cone would tip off a lower one

# The stop beside a pedestal
STOP_HEIGHT = 7.0  # mm above the pedestal: a cone too large for it lands on this, and topples
STOP_THICKNESS = 4.0  # mm, in PLA
STOP_WIDTHS = (9.0, 6.0)  # mm, as a rule and beside the X
UNDER_RING = 5.2  # mm from the stacks' tips down to its top, which must pass under the roof's rings
STOP_PUSH = 31.0  # N sideways, just over what it is checked for
STOP_SHARE = 0.69  # of a plain bar's strength: the least that the check finds, as its corners are round

# The knob
TONGUE = 2.4  # mm by which the plate is thicker under it
WIDEST_KNOB = 11.0  # mm, its radius
KNOB_MARGIN = 1.5  # mm of plate round it
LOWEST_KNOB = 7.0  # mm to the ball's centre
UNDER_X = 11.0  # mm from the stacks' tips down to its top
KNOB_PUSH = 37.0  # N sideways: a quarter more than it is checked for, as only the likeliest sections are tried here
KNOB_FLARE = math.radians(33)  # from the neck out to the ball: it needs no support
KNOB_SHARE = 0.19  # its radius, as a share of a cell's width
KNOB_HEAD = 0.72  # the ball's radius, as a share of the knob's
KNOB_TALLNESS = 3.0  # radii, to the ball's centre
KNOB_NECKS = (0.62, 0.66, 0.7, 0.74, 0.78)  # the neck's radius, as shares of the ball's. The first that holds is used
KNOB_SIDE = 0.12  # how far above the ball's centre a level push can still bear, as a share of its radius


@dataclass(frozen=True, kw_only=True)
class Stop:
    """A block beside a pedestal, like the back of a seat. Distances are from the post's axis."""

    facing: float  # degrees
    inner: float
    outer: float
    width: float
    height: float  # above the pedestal


@dataclass(frozen=True, kw_only=True)
class Collar:
    """A ring that stands between two cones of a stack, where it lacks a size. Its outside leans as theirs do."""

    inner: float
    outer: float  # its radius at the seat
    height: float


@dataclass(frozen=True, kw_only=True)
class Post:
    x: float
    pedestal: float  # its height above the plate
    pedestal_radius: float  # at its top
    radius: float  # at its foot
    height: float
    collar: Collar | None = None
    stop: Stop | None = None  # if there is a larger cone, which must not go on it


@dataclass(frozen=True, kw_only=True)
class Knob:
    """A pawn: a ball, on a neck that flares to meet it. Heights are above the plate."""

    radius: float  # at its foot
    head: float  # the ball's radius
    centre: float
    neck: float  # its radius

    @property
    def pushed_at(self) -> float:
        return self.centre + KNOB_SIDE * self.head

    @property
    def flare(self) -> Point:
        """Where the neck meets the ball."""
        return self.head * math.cos(KNOB_FLARE), self.centre - self.head * math.sin(KNOB_FLARE)

    @property
    def neck_height(self) -> float:
        return self.flare[1] - (self.flare[0] - self.neck) / math.tan(KNOB_FLARE)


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
    knob: Knob

    @property
    def stem(self) -> float:
        """Half the width of the plate under the knob."""
        return self.knob.radius + KNOB_MARGIN

    @property
    def knob_y(self) -> float:
        return self.stem + self.gap / 2


def hand(settings: Settings) -> tuple[tuple[int, ...], ...]:
    """The sizes in each of a player's stacks, innermost first. Of three stacks, the shortest goes in the middle."""
    counts = settings[COUNTS]
    found = [tuple(size for size, count in enumerate(counts) if count > level) for level in range(max(counts))]
    return tuple(found[::2] + found[1::2])


def stacks(settings: Settings) -> tuple[tuple[int, ...], ...]:
    """The sizes on each post of a holder, which takes its share of all the players' stacks."""
    every = hand(settings) * settings[PLAYER_COUNT]
    return every[: len(every) // HOLDERS]


def tips(sizes: tuple[Cone, ...]) -> float:
    """The height of every stack's tip above the plate."""
    return max(sizes[-1].height, LOWEST_TIPS)


def lobe(sizes: tuple[Cone, ...]) -> float:
    return cones.radius(tips(sizes)) + LOBE_MARGIN


def post_gap(settings: Settings) -> float:
    return settings.clearance + LOOSE + settings[HOLDER_FIT]


def _nested(settings: Settings, fit: float) -> tuple[Cone, ...]:
    """The cones at one end of `fits.nest`, so that no tuning changes what is sized from them."""
    return cones.sized(settings.untuned().changed({NEST_FIT.key: fit}))


def _stand_in(cone: Cone) -> float:
    """The radius of a post that stands in for a cone. If that cone is put on it too, the case must still shut."""
    return cone.mouth + PERCH * TAPER


def _collar(settings: Settings, sizes: tuple[Cone, ...], stack: tuple[int, ...]) -> Collar | None:
    """Without one, a cone that is far wider than the one in it would slide a long way, and tip over."""
    tightest, most = _nested(settings, NEST_FIT.low), PEDESTAL_SLIDE if stack[-1] < len(sizes) - 1 else MOST_SLIDE
    for under, over in ((tightest[a], tightest[b]) for a, b in pairwise(stack) if b > a + 1):
        if (slide := over.mouth - under.radius) > most:
            gap = post_gap(settings) / math.cos(FLANK)
            inner, outer = under.radius + gap, over.mouth - gap
            to_a_thin_top = (outer - inner - printing.thinnest(settings.nozzle) - FACETING) / TAPER
            height = min(max(STOP_HEIGHT, slide / 2), to_a_thin_top, over.knee)
            return Collar(inner=inner, outer=outer, height=height) if height > LAYER else None
    return None


def _post(settings: Settings, sizes: tuple[Cone, ...], stack: tuple[int, ...], x: float) -> Post:
    """A short stack stands on a pedestal, which brings its tip up to the roof so that it cannot hop off."""
    outer = sizes[stack[-1]]
    if stack[0] == 0:
        wanted = POST_HEIGHT
        radius = sizes[0].mouth - post_gap(settings) / math.cos(FLANK)
        tallest = (radius - max(NARROWEST_POST, settings.nozzle + NARROWEST_POST / 3)) / TAPER
    else:
        wanted = max(POST_HEIGHT, STAND_IN_SHARE * outer.height)
        absent = _nested(settings, NEST_FIT.low)[stack[0] - 1]
        radius = _stand_in(absent) - max(0.0, settings[HOLDER_FIT]) / math.cos(FLANK)
        under_roof = absent.knee + PERCH
        tallest = min((radius - TIP_RADIUS) / TAPER, under_roof)
    return Post(
        x=x,
        pedestal=round(tips(sizes) - outer.height, 6),
        pedestal_radius=outer.radius,
        radius=radius,
        height=min(wanted, tallest),
        collar=_collar(settings, sizes, stack),
    )


def _stop_bears(stop: Stop, settings: Settings) -> float:
    """The level push at its top that breaks it off, across the layers."""
    shells, hollow = 2 * printing.shell(settings.nozzle), 1 - printing.INFILL

    def modulus(wide: float, deep: float) -> float:
        core = max(0.0, wide - shells) * max(0.0, deep - shells) ** 3
        return (wide * deep**3 - hollow * core) / (6 * deep)

    sides = (stop.width, stop.outer - stop.inner)
    return STOP_SHARE * settings.material.adhesion * min(modulus(*sides), modulus(*sides[::-1])) / stop.height


def _stop(settings: Settings, post: Post, sizes: tuple[Cone, ...], *, pitch: float, knob_back: float) -> Stop:
    """It faces the knob. On an end post, or where it would reach up beside the X, it faces along the row."""
    below_tip = tips(sizes) - post.pedestal
    near_x = below_tip - STOP_HEIGHT < UNDER_X + 2
    along_row = near_x or bool(post.x)
    inner, room = post.pedestal_radius + LOBE_MARGIN, pitch - (lobe(sizes) if along_row else knob_back + LOBE_MARGIN)
    weaker = MATERIALS["pla"].adhesion / settings.material.adhesion  # a bar's strength goes with its thickness squared
    outer = min(max(inner + STOP_THICKNESS * math.sqrt(weaker), lobe(sizes)), room)
    stop = Stop(
        facing=180 * (post.x > 0) if along_row else -90,
        inner=inner,
        outer=outer,
        width=STOP_WIDTHS[near_x] * max(1.0, weaker * (STOP_THICKNESS / (outer - inner)) ** 2),
        height=min(STOP_HEIGHT, below_tip - UNDER_RING),
    )
    while _stop_bears(stop, settings) < STOP_PUSH:  # a narrow one may not
        thicker = replace(stop, outer=stop.outer + LAYER)
        stop = thicker if thicker.outer <= room else replace(stop, width=stop.width + LAYER)
    return stop


def has_low_post(holder: Holder, sizes: tuple[Cone, ...]) -> bool:
    """Whether a post that stands in for a cone is kept so low by that cone's roof that a stack can climb it."""
    return any(post.radius > sizes[0].radius and post.height < POST_HEIGHT for post in holder.posts)


def most_play(settings: Settings) -> float:
    """How far a packed stack's outer cone can slide, at the loosest fit. No tuning changes this."""
    tightest, loosest = _nested(settings, NEST_FIT.low), _nested(settings, NEST_FIT.high)

    def slide(inner: int, outer: int) -> float:
        room = loosest[outer].mouth - loosest[inner].radius
        return min(room, ROOF_PLAY) if outer == inner + 1 else room + LIFTED_PLAY

    def play(stack: Sequence[int]) -> float:
        on_post = loosest[stack[0]].mouth - _stand_in(tightest[stack[0] - 1]) - LOOSE if stack[0] else 0.0
        return on_post + sum(starmap(slide, pairwise(stack)))

    return RISEN_PLAY + max(map(play, (*stacks(settings), range(len(loosest)))))


def play(settings: Settings, sizes: tuple[Cone, ...], holder: Holder, *, rise: float) -> float:
    """How far a packed stack's outer cone can slide at these very fits, as printed, once it has risen."""
    closed = printing.overextrusion(settings.clearance)

    def slide(inner: Cone, outer: Cone, risen: float) -> float:
        to_the_roof = (cones.rise(inner, outer) + risen) * math.tan(cones.ROOF)
        return min(outer.mouth - inner.radius + risen * TAPER, to_the_roof) - closed

    def of_stack(stack: Sequence[int], post: Post) -> float:
        nested = [(sizes[inner], sizes[outer]) for inner, outer in pairwise(stack)]
        resting = sizes[stack[0]].mouth - post.radius - closed + sum(slide(*pair, 0) for pair in nested)
        outer_alone = (slide(*pair, rise) - slide(*pair, 0) for pair in nested[-1:])
        return resting + max([rise * TAPER, *outer_alone])

    return holder.gap - closed + max(map(of_stack, stacks(settings), holder.posts))


def taper(*, lobe: float, tip: float, further: float) -> float:
    """The half angle of a lobe that is drawn out to a round tip, which lies `further` along each axis."""
    return math.asin(max(lobe - tip, further / 2) / (math.sqrt(2) * further))


class _Pinch(NamedTuple):
    """Where fingers hold a corner of the plate, and it is most likely to break."""

    width: float
    arm: float  # from there to the knob


def _pinch(board: Board, lobe: float, *, knob_y: float) -> _Pinch:
    tip, further = board.inside - board.straight - LOOSEST_GAP, board.straight - board.pitch
    if tip > PINCH:
        width = min(2 * lobe, 2 * math.sqrt(PINCH * (2 * tip - PINCH)))  # a chord of its round end
    else:
        angle = taper(lobe=lobe, tip=tip, further=max(further, lobe - tip))
        width = 2 * ((PINCH - tip) * math.tan(angle) + tip / math.cos(angle))
    arm = math.hypot(board.straight, board.straight - knob_y) + tip - PINCH
    return _Pinch(width - 2 * printing.USUAL_ERROR, arm)


def _plate_bears(settings: Settings, pinch: _Pinch, *, plate: float, height: float) -> float:
    """The level push, so high above it, that breaks it. The plate under a stack is thin, so this limits the knob."""
    solid, material = springs.solid_share(plate, settings.nozzle), settings.material
    flatwise, edgewise = solid * pinch.width * plate**2 / 6, solid * plate * pinch.width**2 / 6  # section moduli
    tipping, swinging = (height + plate / 2) / flatwise, pinch.arm / edgewise  # stresses, for each newton

    def stress(angle: float) -> float:
        """Von Mises's. Along the plate a push tips it. Across, it swings it, and twists it with half the stress."""
        along, across = math.cos(angle), math.sin(angle)
        return math.hypot(along * tipping + across * swinging, math.sqrt(3) * across * tipping / 2)

    worst = max(stress(math.radians(degrees)) for degrees in range(0, 91, 15))
    return fitted.PLATE_SHARE * peel(material) * material.strength / worst


def _neck_bears(knob: Knob, settings: Settings) -> float:
    """It breaks across the layers, somewhere between its foot and its narrowest."""

    def bears(share: float) -> float:
        radius = knob.radius + share * (knob.neck - knob.radius) - printing.USUAL_ERROR
        lever = knob.pushed_at - TONGUE - share * (knob.neck_height - TONGUE)
        core, hollow = max(0.0, radius - printing.shell(settings.nozzle)), 1 - printing.INFILL
        modulus = math.pi * (radius**4 - hollow * core**4) / (4 * radius)  # of a tube
        bending, shear = lever / modulus, 1 / (math.pi * (radius**2 - hollow * core**2))  # stresses, for each newton
        return settings.material.adhesion / (bending / 2 + math.hypot(bending / 2, shear))

    return min(bears(tenths / 10) for tenths in range(11))


def _head(radius: float, centre: float) -> float:
    """The ball's radius. A low one is smaller, to leave a neck above the tongue."""
    return min(KNOB_HEAD * radius, centre - TONGUE - 1)


def _knob(settings: Settings, *, radius: float, highest: float, plate_bears: Callable[[float], float]) -> Knob:
    """The tallest and slimmest that is strong enough."""
    tallest = round(min(KNOB_TALLNESS * radius, highest), 2)
    lower = (tallest - step / 2 for step in range(math.ceil(2 * (tallest - LOWEST_KNOB))))
    for centre in (*lower, min(tallest, LOWEST_KNOB)):
        head = _head(radius, centre)
        for share in KNOB_NECKS:
            knob = Knob(radius=radius, head=head, centre=centre, neck=share * head)
            if plate_bears(knob.pushed_at) < KNOB_PUSH:
                break  # no neck would help
            if _neck_bears(knob, settings) >= KNOB_PUSH:
                return knob
    return replace(knob, neck=KNOB_NECKS[-1] * head)


def sized(settings: Settings, sizes: tuple[Cone, ...], board: Board) -> Holder:
    places = {1: (0,), 2: (-1, 1), 3: (-1, 0, 1)}[len(stacks(settings))]
    gap = printing.sliding_gap(settings.clearance) + settings[HOLDER_FIT]
    corner_radius = board.inside - board.straight - gap
    radius = min(KNOB_SHARE * board.pitch, WIDEST_KNOB)
    pinch = _pinch(board, lobe(sizes), knob_y=radius + KNOB_MARGIN)
    wanted = min(max(PLATE_PER_PITCH * board.pitch, PLATES[0]), PLATES[1])
    plate = max(LAYER * round(wanted / LAYER), printing.thinnest(settings.nozzle))
    lowest_push = LOWEST_KNOB + KNOB_SIDE * _head(radius, LOWEST_KNOB)
    while _plate_bears(settings, pinch, plate=plate, height=lowest_push) < KNOB_PUSH:
        plate += LAYER
    plate = round(plate, 2)

    def plate_bears(height: float) -> float:
        return _plate_bears(settings, pinch, plate=plate, height=height)

    def post(place: int, stack: tuple[int, ...]) -> Post:
        bare = _post(settings, sizes, stack, place * board.pitch)
        if stack[-1] == len(sizes) - 1:
            return bare
        knob_back = 2 * radius + KNOB_MARGIN + LOOSEST_GAP / 2
        return replace(bare, stop=_stop(settings, bare, sizes, pitch=board.pitch, knob_back=knob_back))

    return Holder(
        row=board.pitch,
        lobe=lobe(sizes),
        corner=board.straight,
        corner_radius=corner_radius,
        gap=gap,
        plate=plate,
        posts=tuple(map(post, places, stacks(settings))),
        knob=_knob(settings, radius=radius, highest=tips(sizes) - UNDER_X - radius, plate_bears=plate_bears),
    )
