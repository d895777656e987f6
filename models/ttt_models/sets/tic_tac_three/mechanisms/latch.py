"""The latch: four fingers in the board's wall, whose barbs catch over ridges inside the cover's rim.

    From above, one corner                    Through a barb

    ======================.  cover                  |\\     |  |
    ____          ^        \\                        | \\    |  |  cover
        |_________|_  .--.  |                       | _|   |  |  <- the barb's crest
    wall ___________| |post |                finger |/  /  '  |
        |____slot_____|   | |                       |  |  ridge|
        ^ root                                      |   \\_____|  <- the rim, on its foot

The fingers lie along the layers, so they bend the strong way. They catch near the corners, where even a thin cover is
stiff. Holding the board by its ribs leaves them alone, and holding the cover's other two sides eases them.
The board never changes with a fit: the cover's ridges do.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ttt_models.description.requirements import (
    FACETING,
    HOOK_TOLERANCE,
    Exposed,
    Gap,
    Hooks,
    Path,
    Play,
    Requirement,
    Snap,
    Stowed,
    Travel,
)
from ttt_models.description.scene import Section, Zone, band, upright
from ttt_models.geometry.pose import SIDEWAYS, UP, Pose, at
from ttt_models.physics import printing, springs
from ttt_models.physics.springs import GRAVITY, Opening, Spring
from ttt_models.sets.tic_tac_three.fields import LATCH_FIT, LID_FIT, SIZES
from ttt_models.sets.tic_tac_three.mechanisms.board import Field, Neck
from ttt_models.settings.chosen import Fault, Settings

if TYPE_CHECKING:
    from ttt_models.sets.tic_tac_three.layout import Layout

HOOK = 1.2  # as printed. It is deep so that a tenth of a millimetre either way hardly matters
SETBACK = 1.6  # of a finger behind the neck's face, where its barb's crest lies
SLOT = 2.0  # behind a finger
TIP_GAP = 1.2
HEAD = 4.4  # the length of a finger's end, which carries the barb
LEAD = math.radians(30)
CREST = 0.4  # its height
ABOVE_RIM = 2.4  # to a barb's crest
LIFT = 0.02  # as modelled; printed walls turn it into a slight preload
RIDGE_LENGTH = 5.0
FOOT, BUTTON_FOOT = 2.0, 7.0  # the shoulder's height, without and with buttons under the rim
SPARE_HOLD = (1.6, 2.38)  # times what it must: the least that a lifted latch is given, and the most
PLAY = printing.FREE_GAP + printing.SLIDE  # of an untuned cover, as printed
RAMP = springs.ramp(springs.CATCH)
# Of a finger. Under four lines, fat or thin walls matter too much.
THICKNESSES = (1.7, 2.1, 2.6, 3.0, 3.4, 3.9, 4.3, 4.7)
TALLEST = 12.0  # a finger grows this tall before it grows thicker and widens the case. Any taller, and its root twists
WALL_SHARE = 0.42  # the most of the latch's give that may be the cover's
DOUBT = 1.08  # how far the meshes may measure from this arithmetic
FIRMEST = 21.0  # N to open: no latch is drawn stiffer
SOFTEST = 9.0  # N of hold: a lighter click feels broken

# What the latch must do.
TIMES_WEIGHT = 5.0
MOST_FORCE = 25.0  # N from one thumb
LEAST_CLOSING = 1.0
LEAST_HOOK = 0.3
MOST_LIFT = 0.15
MOST_PLAY = 1.0
LEAST_TOUCH = 40.0  # mm2 for a fingertip


@dataclass(frozen=True, kw_only=True)
class Finger:
    """The board's half. Distances along it are from the middle of its wall."""

    barb: float  # to its middle
    barb_width: float
    length: float  # from its root to there
    thickness: float
    height: float
    opens: Opening  # a heavy set's must be pressed, as one that held its weight could not be lifted by a thumb
    free: float  # of its height, above the floor
    wall: float  # the cover's, thick enough to be pushed by it
    wall_give: float
    floor_give: float

    @property
    def root(self) -> float:
        return self.barb - self.length

    @property
    def tip(self) -> float:
        return self.barb + HEAD / 2

    def tall_from(self, wall: float) -> float:
        """Where the latch starts to stand above a wall of this height: behind its root, or only at its head."""
        return self.root - self.height / 2 if self.height > wall else self.tip - HEAD


@dataclass(frozen=True, kw_only=True)
class Ridge:
    """The cover's half."""

    along: float  # from the middle of its wall
    hook: float


def crest_height(shoulder: float) -> float:
    return shoulder + ABOVE_RIM


def barb_top(shoulder: float) -> float:
    return crest_height(shoulder) + CREST + SETBACK / math.tan(LEAD)


def _estimate(settings: Settings, finger: Finger, *, hook: float, play: float) -> springs.Snap:
    plain = Spring.plain(
        length=finger.length, thickness=finger.thickness, height=finger.height, hook=hook, lead=LEAD, free=finger.free
    )
    four = (replace(plain, give=plain.give + finger.floor_give, wall=finger.wall, wall_give=finger.wall_give),) * 4
    return springs.Snap(springs=four, opens=finger.opens, material=settings.material, nozzle=settings.nozzle, play=play)


def _drawn(
    settings: Settings, field: Field, *, opens: Opening, hold: float, thickness: float, cover: float
) -> tuple[Neck, Finger]:
    """A finger of this thickness that gives `hold`, as nearly as its strain, its wall's length and a thumb allow."""
    material, nozzle = settings.material, settings.nozzle
    face, shoulder = field.half + thickness + SETBACK, BUTTON_FOOT if opens == "press" else FOOT
    top = max(barb_top(shoulder), field.sight_line, field.deck + 3)
    neck = Neck(face=face, corner=max(SETBACK + thickness + 1.5, min(0.125 * face, 8.0)), shoulder=shoulder, top=top)
    barb = neck.post - TIP_GAP - HEAD / 2

    # Stiffnesses are here per unit of modulus.
    stiffest = FIRMEST / (1 if opens == "press" else 2 * RAMP) / (material.stiff * (HOOK + PLAY))
    wanted = min(hold / (4 * RAMP * material.soft * (HOOK - PLAY)) / springs.solid_share(thickness, nozzle), stiffest)
    unstrained = math.sqrt(600 * springs.WALL_MOMENT * wanted * (HOOK + PLAY) / (0.7 * material.strain_across))
    unit = springs.wall_give(from_corner=face - barb, thickness=1.0, height=cover)
    wall = printing.whole_lines(
        max(1.28, unstrained, (unit * wanted / WALL_SHARE) ** (1 / 3), min(1.7, face / 55)), nozzle
    )
    floor = springs.floor_give(floor=field.level, load_height=crest_height(shoulder))
    give = 1 / wanted - unit / wall**3 - floor

    # It is level with the wall if it can be, else with the corner posts, else taller still.
    bent = (HOOK + PLAY) * (max(0.6, give * wanted) if opens == "press" else 1)  # a stout finger's floor bends for it
    shortest = springs.shortest_finger(thickness=thickness, deflection=bent, strain=material.strain_along)
    for height in ((top,) if opens == "press" else (field.sight_line, top)) + (max(top, TALLEST),):
        length = springs.finger_length(give=give, thickness=thickness, height=height, free=height - field.level)
        if length >= shortest:
            break
    return replace(neck, top=round(max(top, height), 2)), Finger(
        barb=barb,
        barb_width=max(2.4, printing.thinnest(nozzle)),
        length=round(min(max(length, shortest), barb - 3), 2),
        thickness=thickness,
        height=round(height, 2),
        opens=opens,
        free=height - field.level,
        wall=wall,
        wall_give=unit / wall**3,
        floor_give=floor,
    )


def sized(settings: Settings, field: Field, *, hanging: float, cover: float) -> tuple[Neck, Finger]:
    """The thinnest finger that holds `hanging` grams under a `cover` so tall. It takes no notice of any tuning."""
    material, needed = settings.material, TIMES_WEIGHT * hanging * GRAVITY
    liftable = 2 * FIRMEST * material.soft / material.stiff * (HOOK - PLAY) / (HOOK + PLAY)
    opens: Opening = "lift" if SPARE_HOLD[0] * needed <= liftable else "press"
    hold = max(SPARE_HOLD[1] * needed, SOFTEST)

    def drawn(about: float) -> tuple[Neck, Finger, springs.Snap]:
        thickness = printing.whole_lines(about, settings.nozzle)
        neck, finger = _drawn(settings, field, opens=opens, hold=hold, thickness=thickness, cover=cover)
        return neck, finger, _estimate(settings, finger, hook=HOOK, play=PLAY)

    for about in THICKNESSES:
        neck, finger, snap = drawn(about)
        if snap.hold >= 0.95 * hold or snap.opening >= 0.95 * FIRMEST:
            break
    if snap.strain_along > 0.9 * material.strain_along:  # a tiny board's wall is too short for so thick a finger
        neck, finger, _ = drawn(1.28)
    return neck, finger


def gap(settings: Settings) -> float:
    return settings.clearance + printing.SLIDE + settings[LID_FIT]


def _hooks(settings: Settings, finger: Finger, hanging: float) -> tuple[float, float]:
    """The shallowest printed hook that holds, and the deepest that opens by hand. Forces are in proportion to depth."""
    play, unit = gap(settings) - printing.swell(settings.clearance), _estimate(settings, finger, hook=1, play=0)
    shallowest = DOUBT * TIMES_WEIGHT * hanging * GRAVITY / unit.hold + play
    strained = settings.material.strain_along / unit.strain_along, settings.material.strain_across / unit.strain_across
    deepest = min(MOST_FORCE / max(unit.opening, unit.closing), *strained) / DOUBT - play
    return shallowest, min(deepest, SETBACK - 0.1)


def ridge(settings: Settings, finger: Finger, hanging: float) -> Ridge:
    """`fits.latch` moves the hook only as far as the latch still holds and opens."""
    shallowest, deepest = _hooks(settings, finger, hanging)
    printed = min(max(HOOK - settings[LATCH_FIT], shallowest), deepest)
    return Ridge(along=finger.barb, hook=round(max(LEAST_HOOK, printed - printing.swell(settings.clearance)), 3))


def faults(settings: Settings, finger: Finger, hanging: float) -> Iterator[Fault]:
    shallowest, deepest = _hooks(settings, finger, hanging)
    if shallowest > deepest:
        cause = f"no latch could both hold about {hanging:.0f} g, with the cover pushed to one side, and open by hand"
        yield Fault((*SIZES, LID_FIT), cause)


def advice(settings: Settings, ridge: Ridge) -> list[str]:
    fit = HOOK - printing.swell(settings.clearance) - ridge.hook
    if not settings[LATCH_FIT] or abs(fit - settings[LATCH_FIT]) < 0.005:
        return []
    return [f"fits.latch is taken as {fit:.2f}: any further, and the latch would not both hold and open by hand."]


def _frames(neck: Neck, along: float, turns: tuple[int, ...] = (90, 270)) -> list[Pose]:
    """On the neck's face, looking out, at each end of a wall."""
    return [at(turn=turn) @ at(neck.face, side * along) for turn in turns for side in (1, -1)]


def barbs(neck: Neck, finger: Finger, walls: tuple[int, ...] = (90, 270)) -> tuple[Zone, ...]:
    size, crest = (2 * SETBACK + 1, RIDGE_LENGTH + 1, 12.0), at(z=crest_height(neck.shoulder))
    return tuple(Zone(size, frame @ crest) for frame in _frames(neck, finger.barb, walls))


def tall_parts(field: Field, neck: Neck, finger: Finger) -> tuple[Zone, ...]:
    """Where the latch may stand above the board's wall."""
    start = finger.tall_from(field.sight_line)
    size = (2 * (SETBACK + finger.thickness) + 1, neck.post - start + 0.2, 100.0)
    return tuple(Zone(size, frame) for frame in _frames(neck, (start + neck.post) / 2))


def _gap(layout: "Layout") -> Gap:
    neck = layout.size.neck
    return Gap(
        "path",
        "gap of case-top on case-bottom",
        fix="raise fits.lid",
        moving=(layout.cover,),
        fixed=(layout.board,),
        least=layout.size.cover.gap - FACETING,
        within=band(neck.shoulder + 0.05, neck.top),
        without=barbs(neck, layout.size.finger, walls=(0, 90, 180, 270)),
        joint="lid",
    )


def requirements(layout: "Layout") -> Iterator[Requirement]:
    neck, finger, hook = layout.size.neck, layout.size.finger, layout.size.cover.ridge.hook
    cover, board, zones = (layout.cover,), (layout.board,), barbs(neck, finger)
    yield (around := _gap(layout))
    yield Play(
        "latch",
        "play of case-top",
        fix="lower fits.lid",
        moving=cover,
        fixed=board,
        directions=SIDEWAYS[:2],
        most=MOST_PLAY,
    )
    yield Path(
        "path",
        "case-top onto the packed case",
        fix="raise fits.lid",
        moving=(*cover, layout.x),
        fixed=board + layout.contents,
        direction=UP,
        hooks=zones,
    )
    yield Hooks(
        "latch",
        "hook of case-top",
        fix="change fits.latch",
        moving=cover,
        fixed=board,
        direction=UP,
        zones=zones,
        least=max(LEAST_HOOK, hook) - HOOK_TOLERANCE,
        most=hook + HOOK_TOLERANCE,
        joint="lid",
    )
    yield Travel("latch", "free lift of case-top", moving=cover, fixed=board, directions=(UP,), most=MOST_LIFT)
    yield Snap(
        "latch",
        "the latch",
        fix="change fits.latch",
        moving=cover,
        fixed=board,
        sprung=layout.board,
        zones=zones,
        opens=finger.opens,
        closing=(LEAST_CLOSING, MOST_FORCE),
        most_opening=MOST_FORCE,
        carries=board + layout.contents,
        times=TIMES_WEIGHT,
        guides=around.within,
        unguided=around.without,
        on_walls=True,
        joint="lid",
    )
    for frame in _frames(neck, finger.barb):
        swing = frame @ at(-SETBACK - finger.thickness - SLOT / 2, 0, neck.top / 2 + 0.1)
        yield Stowed("latch", "swing of a finger", box=Zone((SLOT - 0.1, HEAD, neck.top), swing), among=layout.packed)

    arch = (20.0, 2 * neck.arch, layout.size.cover.arch_top)
    arches = tuple(Zone(arch, at(turn=turn) @ at(neck.face, 0, arch[2] / 2)) for turn in (90, 270))
    yield Exposed(
        "hands", "the board through an arch", piece=layout.board, among=cover, zones=arches, least=LEAST_TOUCH
    )
    if finger.opens == "press":
        button = (2 * finger.wall, 2 * HEAD, neck.shoulder)
        buttons = tuple(Zone(button, at(z=button[2] / 2) @ frame) for frame in _frames(neck, finger.tip - HEAD))
        yield Exposed("hands", "a latch's button", piece=layout.board, among=cover, zones=buttons, least=LEAST_TOUCH)


def section(layout: "Layout") -> Section:
    neck, finger = layout.size.neck, layout.size.finger
    height = barb_top(neck.shoulder) + 4
    return Section(
        title="The latch",
        caption="A finger of the board springs back into its slot, and its barb catches over the cover's ridge.",
        pieces=(layout.board, layout.cover),
        frame=at(turn=90) @ upright(neck.face - finger.thickness, finger.barb, height / 2 - 1),
        size=(1.48 * height, height),
        gaps=(),  # the finger is set back, so the cover's sliding gap is not in this cut
    )
