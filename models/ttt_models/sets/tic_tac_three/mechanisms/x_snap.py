"""The X: each arm is a trident, whose middle tine seats in the cover's window and whose outer two are springs.

One arm, from above              Through a barb, face up

_______________^_  finger        ______   ______________
   (____slot_____                 roof \\ |      |
                 |> seat         collar| |finger|
   (_____________                ______|_|      |
_______________ _|                     <        |
               v barb                   \\_______|
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ttt_models.description.requirements import (
    FACETING,
    HOOK_TOLERANCE,
    Flush,
    Gap,
    Hooks,
    Path,
    Play,
    Requirement,
    Snap,
    Travel,
)
from ttt_models.description.scene import Section, Zone, band, upright
from ttt_models.geometry.outline import Outline, saltire
from ttt_models.geometry.pose import DOWN, SIDEWAYS, UP, at
from ttt_models.physics import printing, springs
from ttt_models.physics.springs import Spring
from ttt_models.sets.tic_tac_three.fields import X_FIT
from ttt_models.settings.chosen import Fault, Settings

if TYPE_CHECKING:
    from ttt_models.sets.tic_tac_three.layout import Layout

ARMS = (45, 135, 225, 315)
SHARE = 0.6  # of the case's width, from tip to tip
LONGEST = 150.0
SLENDERNESS = 4.8  # length over width
COLLAR = 1.2  # below the roof
SEAT = math.radians(40)  # at the end of each arm, from the vertical; it prints as an overhang
SEAT_START = 0.6  # clear of elephant foot
CROTCH = 1.5  # its radius
HOOK = 0.65  # as printed, unless that would draw it under
DRAWN_HOOK = 0.5  # a coupon's small holes can read high while long walls print true
LEAD = math.radians(25)
CREST = 0.2  # its height
WIDEST_GAP = 0.95  # that any tuning asks for
WIDEST_SLOT = 1.9
PRESS, FIRM_PRESS = 12.0, 15.0  # N, that it is drawn for; the second only to fit a small case
DOUBT = 1.1  # how far the meshes may measure from this arithmetic

# What the X must do.
CLOSING = (4.0, 25.0)  # N
LEAST_HOLD = 3.0
MOST_OPENING = 60.0  # from both thumbs, once in its life
MOST_LIFT = 0.15
MOST_PLAY = 1.0
MOST_STEP = 0.35


@dataclass(frozen=True, kw_only=True)
class Window:
    """The X-shaped hole at its narrowest, and the fingers that it has room for."""

    length: float
    width: float
    depth: float  # through the roof and its collar
    collar: float  # its thickness
    finger: float  # its thickness
    finger_length: float

    @property
    def seat_end(self) -> float:
        return self.depth - 0.4

    @property
    def flare(self) -> float:
        """How much further each arm reaches at the top of its seat."""
        return (self.seat_end - SEAT_START) * math.tan(SEAT)

    def outline(self, *, longer: float = 0.0, wider: float = 0.0) -> Outline:
        """Grown by so much at each end, and at each side."""
        tip, crotch = 0.3 + wider, max(0.3, CROTCH - wider)
        return saltire(self.length + 2 * longer, self.width + 2 * wider, tip_radius=tip, crotch_radius=crotch)

    @property
    def collar_outline(self) -> Outline:
        """Nearly square at the tips, so that the seat's corners keep a whole wall."""
        length, width = self.length + 2 * self.collar + 1, self.width + 2 * self.collar
        return saltire(length, width, tip_radius=0.3, crotch_radius=0.3)


@dataclass(frozen=True, kw_only=True)
class XLid:
    """Printed face down. Distances along an arm are from the centre."""

    window: Window
    gap: float
    hook: float
    slot: float
    barb_width: float
    height: float
    sink: float  # how far below the roof its face lies as modelled; fat printed walls lift it back
    lift: float  # before a barb meets the collar, as modelled; fat printed walls turn it into preload

    @property
    def tip(self) -> float:
        return self.window.length / 2 - self.gap - 0.3  # clear of the window's rounded corners

    @property
    def barb(self) -> float:
        return self.window.length / 2 - WIDEST_GAP - 0.6 - self.barb_width / 2

    @property
    def root(self) -> float:
        return self.barb - self.window.finger_length

    @property
    def crest(self) -> float:
        return self.window.depth - self.sink + self.lift + self.hook


def _barb_width(settings: Settings) -> float:
    return max(2.0, printing.thinnest(settings.nozzle))


def window(settings: Settings, *, case: float, roof: float) -> Window:
    """In proportion to the `case`, unless its fingers need more room. It takes no notice of any tuning."""
    material, depth, web = settings.material, roof + COLLAR, max(2.2, printing.thinnest(settings.nozzle))
    length = min(SHARE * case, LONGEST)
    for about, press in ((1.7, PRESS), (1.28, PRESS), (1.28, FIRM_PRESS)):
        give = 8 * material.stiff * HOOK * springs.ramp(LEAD) / press
        finger = printing.whole_lines(about, settings.nozzle)
        reach = max(
            springs.finger_length(give=give, thickness=finger, height=depth + 1.8),
            springs.shortest_finger(thickness=finger, deflection=1.1, strain=0.9 * material.strain_along),
        )
        width = max(length / SLENDERNESS, 2 * (WIDEST_GAP + finger + WIDEST_SLOT) + web)
        needed = width + 2 * (CROTCH + web + reach + _barb_width(settings) / 2 + 0.5)
        if needed <= length:
            break
    return Window(
        length=max(length, needed),
        width=width,
        depth=depth,
        collar=printing.whole_lines(1.7, settings.nozzle),
        finger=finger,
        finger_length=round(reach, 2),
    )


def _drawn(settings: Settings, window: Window, hook: float) -> XLid:
    fat = max(0.0, printing.swell(settings.clearance))
    lead_in = max(0.3, hook + fat - 0.2) / math.tan(LEAD)  # the window's own chamfer does the first of the work
    sink, lift = fat / math.tan(SEAT) / 2, min(max(0.02, 2 * fat - 0.2), 0.12)
    return XLid(
        window=window,
        gap=settings.clearance + printing.SLIDE + settings[X_FIT],
        hook=hook,
        slot=min(1.15 * (hook + fat) + fat + 0.6, WIDEST_SLOT),
        barb_width=_barb_width(settings),
        height=window.depth - sink + lift + hook + CREST + lead_in,
        sink=sink,
        lift=lift,
    )


def _estimate(settings: Settings, x: XLid) -> springs.Snap:
    hook, window = x.hook + printing.swell(settings.clearance), x.window
    finger = Spring.plain(length=window.finger_length, thickness=window.finger, height=x.height, hook=hook, lead=LEAD)
    return springs.Snap(springs=(finger,) * 8, opens="pull", material=settings.material, nozzle=settings.nozzle)


def _too_stiff(snap: springs.Snap) -> bool:
    return snap.closing * DOUBT > CLOSING[1] or snap.strain_along * DOUBT > snap.material.strain_along


def sized(settings: Settings, window: Window) -> XLid:
    """A tighter `fits.x` deepens the barbs only as far as a hand can still press them in."""
    untuned = max(DRAWN_HOOK, HOOK - printing.swell(settings.clearance))
    x = _drawn(settings, window, untuned - settings[X_FIT])
    while x.hook > untuned and _too_stiff(_estimate(settings, x)):
        x = _drawn(settings, window, x.hook - 0.01)
    return x


def faults(settings: Settings, x: XLid) -> Iterator[Fault]:
    snap = _estimate(settings, x)
    if snap.closing < CLOSING[0] * DOUBT or snap.hold < LEAST_HOLD * DOUBT:
        yield Fault((X_FIT,), f"the X would be too shallow to hold: it would press in with about {snap.closing:.1f} N")
    elif _too_stiff(snap):
        cause = f"the X would be too stiff: about {snap.closing:.0f} N to press in, at {snap.strain_along:.2f}% strain"
        yield Fault((X_FIT,), cause)


def barbs(x: XLid, top: float, arms: tuple[int, ...] = ARMS) -> tuple[Zone, ...]:
    """Under a roof whose outside is at the height `top`."""
    size, z = (2.4, x.barb_width + 0.4, 2 * x.height + 2), top - x.sink - x.crest
    sides = [at(x.barb, side * x.window.width / 2, z, turn=90 * side) for side in (1, -1)]
    return tuple(Zone(size, at(turn=arm) @ side) for arm in arms for side in sides)


def _gap(layout: "Layout") -> Gap:
    x, top = layout.size.x, layout.size.height
    return Gap(
        "path",
        "gap of case-x in case-top",
        fix="raise fits.x",
        moving=(layout.x,),
        fixed=(layout.cover,),
        least=x.gap - FACETING,
        within=band(top - x.window.depth, top - x.window.seat_end - 0.1),
        without=barbs(x, top),
        joint="x",
    )


def requirements(layout: "Layout") -> Iterator[Requirement]:
    x, cover, hook = (layout.x,), (layout.cover,), layout.size.x.hook
    zones = barbs(layout.size.x, layout.size.height)
    yield _gap(layout)
    yield Path("path", "case-x into case-top", fix="raise fits.x", moving=x, fixed=cover, direction=UP, hooks=zones)
    yield Hooks(
        "x-held",
        "barb of case-x",
        fix="change fits.x",
        moving=x,
        fixed=cover,
        direction=UP,
        zones=zones,
        least=hook - HOOK_TOLERANCE,
        most=hook + HOOK_TOLERANCE,
        joint="x",
    )
    yield Flush("x-held", "step from case-x to case-top", moving=x, fixed=cover, most=MOST_STEP)
    yield Travel("x-held", "case-x pushed in", moving=x, fixed=cover, directions=(DOWN,), most=0.1)
    yield Travel("x-held", "free lift of case-x", moving=x, fixed=cover, directions=(UP,), most=MOST_LIFT)
    yield Play(
        "x-held", "play of case-x", fix="lower fits.x", moving=x, fixed=cover, directions=SIDEWAYS[:1], most=MOST_PLAY
    )
    yield Snap(
        "x-held",
        "the X",
        fix="change fits.x",
        moving=x,
        fixed=cover,
        sprung=layout.x,
        zones=zones,
        opens="pull",
        closing=CLOSING,
        most_opening=MOST_OPENING,
        least_hold=LEAST_HOLD,
        joint="x",
    )


def section(layout: "Layout") -> Section:
    x, top = layout.size.x, layout.size.height
    width = x.window.width + 10
    return Section(
        title="The X in its window",
        caption="The fingers at each side of an arm spring in, and their barbs catch under the collar.",
        pieces=(layout.cover, layout.x),
        frame=at(turn=45) @ at(x.barb, turn=90) @ upright(0, 0, top - x.height / 2),
        size=(width, width / 1.48),
        gaps=(replace(_gap(layout), within=band(top - x.window.depth + x.gap + x.lift, top), without=()),),
    )
