"""Cones that nest, and that fingers can hold."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement, pairwise, product

from ttt_models.description.requirements import (
    FACETING,
    Drop,
    Gap,
    Grip,
    Path,
    PushedHome,
    Requirement,
    Rim,
    Round,
    Texture,
    Travel,
)
from ttt_models.description.scene import Piece, Section, upright
from ttt_models.geometry.pose import UP
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.fields import COUNTS, DIAMETERS, NEST_FIT, SCALE, SIZES, TACTILE
from ttt_models.settings.chosen import Fault, Settings
from ttt_models.settings.schema import CLEARANCE, NOZZLE

PLAYERS = ("player1", "player2")
FLANK = math.radians(20)  # the half-angle
ROOF = math.radians(42)  # of the cavity, from the vertical: safely inside 45 once faceted
TAPER = math.tan(FLANK)
TIP_RADIUS = 3.0
WALL = 1.7  # measured level, as the slicer meets it
LOOSE = 0.6  # added to the clearance where a cone drops over a cone or a post
LEAST_SKIRT = 2.0  # how much a cavity narrows before its roof starts
BAND_DEPTHS = (0.2, 0.55)  # as deep as the wall allows, within these
BAND_SPACING = 1.3  # of plain flank between two bands
BANDS_START = 0.44  # of the way up
FLUTE_PITCH = 4.5

# What a cone must do.
SMALLEST = 11.0  # across: below this the tip leaves no flank
LEAST_GAP = 0.4
LEAST_FLANK_GAP = 0.15
LEAST_RIM = 1.2
MOST_RISE = 3.0  # of anything in the closed case
GRIPPED = 0.6  # the upper share of a cone, where fingers take it
LEAST_GRIP = 5.0  # per cent of that. A plain flank slips from any fingers with friction under 0.36
LEAST_FLUTE = 0.15  # a fingertip feels far less, but a printer's own ripples come near this


@dataclass(frozen=True, kw_only=True)
class Cone:
    radius: float
    bands: int  # one for the smallest size, two for the next, and so on
    band_depth: float  # flutes are as deep
    mouth: float = 0.0  # the cavity's radius at the bed
    apex: float = 0.0  # the height of the cavity's pointed roof
    flutes: int = 0

    @property
    def tip_centre(self) -> float:
        return self.radius / TAPER - TIP_RADIUS / math.sin(FLANK)

    @property
    def height(self) -> float:
        return self.tip_centre + TIP_RADIUS

    @property
    def knee(self) -> float:
        """The height at which the cavity's flank meets its roof."""
        return (self.apex * math.tan(ROOF) - self.mouth) / (math.tan(ROOF) - TAPER)

    @property
    def step(self) -> float:
        """The height of one vertical step."""
        return self.band_depth / TAPER

    @property
    def steps(self) -> list[float]:
        """The foot of each step. A band is one step, or as many together as a large cone needs for grip."""
        girth = self.radius - (1 - GRIPPED) * self.height * TAPER
        wanted = 1.25 * LEAST_GRIP / 100 * math.pi * girth**2 / math.sin(FLANK)
        start, feet = BANDS_START * self.height, list[float]()
        for each in range(1, 100):
            pitch = each * self.step + max(BAND_SPACING, each * self.step / 2)
            first = min(start, self.tip_centre - (self.bands - 1) * pitch - each * self.step + 0.6)
            feet = [first + band * pitch + step * self.step for band in range(self.bands) for step in range(each)]
            if sum(math.tau * (self.radius - z * TAPER - self.band_depth) * self.step for z in feet) >= wanted:
                break
        return feet

    @property
    def fluted_to(self) -> float:
        return self.steps[0] - 0.5


def name(size: int, *, fluted: bool = False) -> str:
    return f"cone{size + 1}{'-fluted' if fluted else ''}"


def piece(settings: Settings, player: int, size: int) -> Piece:
    return Piece(name(size, fluted=settings[TACTILE] and player == 1), PLAYERS[player])


def fluted(cone: Cone) -> Cone:
    return replace(cone, flutes=min(36, 2 * round(math.pi * cone.radius / FLUTE_PITCH)))


def _radii(settings: Settings) -> list[float]:
    return [diameter * settings[SCALE] / 2 for diameter in settings[DIAMETERS]]


def _wanted_gap(settings: Settings) -> float:
    return settings.clearance + LOOSE + settings[NEST_FIT]


def _thinnest(settings: Settings) -> float:
    """Two lines, measured level through a leaning wall."""
    return printing.thinnest(settings.nozzle) / math.cos(FLANK)


def _band_depth(settings: Settings) -> float:
    """What the closest pair of sizes could spare at the loosest clearance, so that no tuning changes it."""
    closest = min(large - small for small, large in pairwise(_radii(settings)))
    spare = closest - (CLEARANCE.high + LOOSE) / math.cos(FLANK) - _thinnest(settings)
    return round(min(max(spare, BAND_DEPTHS[0]), BAND_DEPTHS[1]), 3)


def _least_wall(settings: Settings) -> float:
    return max(LEAST_RIM + FACETING, _thinnest(settings) + _band_depth(settings))


def gap(settings: Settings) -> float:
    """The least between two sizes. Where they are very close, the bands take their depth from it."""
    closest = min(large - small for small, large in pairwise(_radii(settings)))
    return min(_wanted_gap(settings), (closest - _least_wall(settings)) * math.cos(FLANK))


def sized(settings: Settings) -> tuple[Cone, ...]:
    """Each cavity clears the next smaller cone, and closes in a pointed roof that stops that cone's tip."""
    least, depth = _least_wall(settings), _band_depth(settings)
    wall = max(least, printing.whole_lines(WALL, settings.nozzle))
    first, *others = (Cone(radius=r, bands=size + 1, band_depth=depth) for size, r in enumerate(_radii(settings)))
    made = [replace(first, mouth=first.radius - wall, apex=first.height - wall)]
    loosened = max(0.0, settings.clearance - CLEARANCE.default) + settings[NEST_FIT]
    for cone in others:
        inner = made[-1]
        apex = inner.tip_centre + (TIP_RADIUS + _wanted_gap(settings)) / math.sin(ROOF)
        hollowed = min(cone.radius - max(least, wall - loosened), apex * math.tan(ROOF) - LEAST_SKIRT)
        made.append(replace(cone, mouth=max(inner.radius + gap(settings) / math.cos(FLANK), hollowed), apex=apex))
    return tuple(made)


def faults(settings: Settings) -> Iterator[Fault]:
    diameters, counts, scale = settings[DIAMETERS], settings[COUNTS], settings[SCALE]
    if len(counts) != len(diameters):
        cause = f"there are {len(diameters)} diameters but {len(counts)} counts"
        yield Fault((COUNTS, DIAMETERS), cause, ({COUNTS.key: (*counts, 2, 2)[: len(diameters)]},))
    if _wanted_gap(settings) < LEAST_GAP + FACETING - 1e-9:
        yield Fault((NEST_FIT,), f"cones would nest {_wanted_gap(settings):.2f} mm apart, and could jam")
    if diameters[0] * scale < SMALLEST:
        yield Fault(SIZES, f"the smallest cone would be {diameters[0] * scale:.1f} mm across, too small to hollow")

    # Bands may take from the gap, but never so much that the printed cones could touch.
    plain = max(LEAST_RIM + FACETING, _thinnest(settings))
    narrowest = max(LEAST_GAP, printing.swell(settings.clearance) + printing.FREE_GAP) + FACETING
    banded = _thinnest(settings) + BAND_DEPTHS[0] + narrowest / math.cos(FLANK)
    step = 2 * max(plain + _wanted_gap(settings) / math.cos(FLANK), banded) / scale
    if any(large - small < step - 1e-9 for small, large in pairwise(diameters)):
        rising, falling = [min(diameters)], [max(diameters)]
        for larger, smaller in zip(sorted(diameters)[1:], sorted(diameters)[-2::-1], strict=True):
            rising.append(max(larger, math.ceil(10 * (rising[-1] + step)) / 10))
            falling.insert(0, min(smaller, math.floor(10 * (falling[0] - step)) / 10))
        spreads = tuple({DIAMETERS.key: tuple(spread)} for spread in (rising, falling))
        if list(diameters) != sorted(diameters):
            yield Fault((DIAMETERS,), "the diameters must go from smallest to largest", spreads)
        else:
            cause = f"the cones are too close to nest: each must be {step * scale:.2f} mm wider than the last"
            yield Fault((DIAMETERS, SCALE, NEST_FIT, NOZZLE, CLEARANCE), cause, spreads)


def _nesting(settings: Settings, small: Piece, large: Piece) -> Gap:
    least = max(LEAST_GAP, gap(settings) - FACETING)
    subject = f"{large.part} over {small.part}"
    return Gap("nest", subject, fix="raise fits.nest", moving=(large,), fixed=(small,), least=least, joint="nest")


def requirements(settings: Settings, cones: tuple[Cone, ...]) -> Iterator[Requirement]:
    players = (0, 1) if settings[TACTILE] else (0,)
    kinds = [[piece(settings, player, size) for player in players] for size in range(len(cones))]
    # A cone clears a nested stack exactly when it clears each cone of it, as they all share one floor.
    for small, large in (pair for sizes in combinations(kinds, 2) for pair in product(*sizes)):
        yield (nesting := _nesting(settings, small, large))
        yield Path("path", nesting.subject, fix=nesting.fix, moving=(large,), fixed=(small,), direction=UP)
    for small, large in (pair for sizes in combinations_with_replacement(kinds, 2) for pair in product(*sizes)):
        subject = f"{small.part} stays off the floor over {large.part}"
        yield Drop("nest-order", subject, fix="spread cones.diameters", moving=(small,), fixed=(large,), least=1.0)
    for small, large in (pair for sizes in pairwise(kinds) for pair in product(*sizes)):
        yield PushedHome(
            "no-jam",
            f"flanks of {small.part} pushed into {large.part}",
            fix="raise fits.nest",
            moving=(small,),
            fixed=(large,),
            least=LEAST_FLANK_GAP,
            tip=TIP_RADIUS,
        )
        subject = f"rise of {small.part} in {large.part}"
        yield Travel(
            "captive", subject, fix="lower fits.nest", moving=(small,), fixed=(large,), directions=(UP,), most=MOST_RISE
        )
    for cone, kind in zip(cones, kinds, strict=True):
        for each in kind:
            yield Rim("wall", f"rim of {each.part}", fix="spread cones.diameters", piece=each, least=LEAST_RIM)
            yield Round("mesh", f"chord error of {each.part}", piece=each, centre=(0, 0), z=0.2, reach=2 * cone.radius)
            yield Grip("grip", each.part, piece=each, upper=GRIPPED, least=LEAST_GRIP, bands=cone.bands)
        if settings[TACTILE]:
            subject, z = f"flutes of {kind[1].part}", cone.fluted_to / 2
            yield Texture("touch", subject, grooved=kind[1], smooth=kind[0], z=z, least=LEAST_FLUTE)


def section(settings: Settings, cones: tuple[Cone, ...]) -> Section:
    nested, height = tuple(piece(settings, size % 2, size) for size in range(len(cones))), cones[-1].height
    return Section(
        title="Cone over cone",
        caption="Pushed together, a tip meets the pointed roof before the flanks can wedge.",
        pieces=nested,
        frame=upright(0, 0.01, height / 2),
        size=(1.7 * height, 1.15 * height),
        gaps=tuple(_nesting(settings, small, large) for small, large in pairwise(nested)),
    )
