"""Cones that nest, and that fingers can hold."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

from ttt_models.description.requirements import FACETING
from ttt_models.geometry.pose import Point
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.settings import DIAMETERS, NEST_FIT, SCALE
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import CLEARANCE

FLANK = math.radians(20)  # the half-angle
ROOF = math.radians(42)  # of the cavity, from the vertical: safely inside 45 once faceted
TAPER = math.tan(FLANK)
TIP_RADIUS = 3.0
WALL = 1.7  # measured level, as the slicer meets it
LOOSE = 0.6  # added to the clearance where a cone drops over a cone or a post
PUSHED_GAP = 0.18  # left at the flank, when a cone is pushed right up the next
LEAST_SKIRT = 2.0  # how much a cavity narrows before its roof starts
BAND_DEPTHS = (0.2, 0.55)  # as deep as the wall allows, within these
BAND_SPACING = 1.3  # of plain flank between two bands
BANDS_START = 0.44  # of the way up
LAST_BAND = 0.6  # how far above the tip's centre a band may end
SPARE_GRIP = 1.25  # times the least

# What a cone must be, which the checks also read.
SMALLEST = 11.0  # across: below this the tip leaves no flank
LEAST_GAP = 0.4
LEAST_RIM = 1.2
GRIPPED = 0.6  # the upper share of a cone, where fingers take it
LEAST_GRIP = 5.0  # per cent of that. A plain flank slips from any fingers with friction under 0.36


@dataclass(frozen=True, kw_only=True)
class Cone:
    radius: float
    bands: int  # one for the smallest size, two for the next, and so on
    band_depth: float
    mouth: float = 0.0  # the cavity's radius at the bed
    apex: float = 0.0  # the height of the cavity's pointed roof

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
        """The foot of each step of its bands."""
        return self.banded(start=BANDS_START * self.height, end=self.tip_centre + LAST_BAND, spacing=BAND_SPACING)

    def banded(self, *, start: float, end: float, spacing: float) -> list[float]:
        """A band is one step, or as many together as a large cone needs for grip. They start lower if they must."""
        girth = self.radius - (1 - GRIPPED) * self.height * TAPER
        wanted = SPARE_GRIP * LEAST_GRIP / 100 * math.pi * girth**2 / math.sin(FLANK)
        feet = list[float]()
        for each in range(1, 100):
            pitch = each * self.step + max(spacing, each * self.step / 2)
            first = min(start, end - (self.bands - 1) * pitch - each * self.step)
            feet = [first + band * pitch + step * self.step for band in range(self.bands) for step in range(each)]
            if sum(math.tau * (self.radius - z * TAPER - self.band_depth) * self.step for z in feet) >= wanted:
                break
        return feet

    def at(self, z: float, depth: float = 0.0) -> Point:
        """A point of its flank, or so far under that."""
        return round(self.radius - z * TAPER - depth, 6), round(z, 6)


def radius(height: float) -> float:
    """Of a cone that is so tall."""
    return (height - TIP_RADIUS + TIP_RADIUS / math.sin(FLANK)) * TAPER


def under_tip(depth: float) -> float:
    """Any cone's radius, so far below its tip."""
    return TIP_RADIUS / math.cos(FLANK) + (depth - TIP_RADIUS) * TAPER


def radii(settings: Settings) -> list[float]:
    return [diameter * settings[SCALE] / 2 for diameter in settings[DIAMETERS]]


def wanted_gap(settings: Settings) -> float:
    return settings.clearance + LOOSE + settings[NEST_FIT]


def thinnest_wall(settings: Settings) -> float:
    """Two lines, measured level through a leaning wall."""
    return printing.thinnest(settings.nozzle) / math.cos(FLANK)


def _closest(settings: Settings) -> float:
    """The least step from one size's radius to the next."""
    return min(large - small for small, large in pairwise(radii(settings)))


def _band_depth(settings: Settings) -> float:
    """What the closest pair of sizes could spare at the loosest clearance, so that no tuning changes it."""
    spare = _closest(settings) - (CLEARANCE.high + LOOSE) / math.cos(FLANK) - thinnest_wall(settings)
    return round(min(max(spare, BAND_DEPTHS[0]), BAND_DEPTHS[1]), 3)


def _least_wall(settings: Settings) -> float:
    return max(LEAST_RIM + FACETING, thinnest_wall(settings) + _band_depth(settings))


def gap(settings: Settings) -> float:
    """The least between two sizes. Where they are very close, the bands take their depth from it."""
    return min(wanted_gap(settings), (_closest(settings) - _least_wall(settings)) * math.cos(FLANK))


def rise(inner: Cone, outer: Cone) -> float:
    """How far one can go up inside the other, before its tip meets the roof."""
    return outer.apex - inner.tip_centre - TIP_RADIUS / math.sin(ROOF)


def sized(settings: Settings, *, carved: bool = False) -> tuple[Cone, ...]:
    """Each cavity clears the next smaller cone, and closes in a pointed roof that stops that cone's tip.

    A wide clearance thins a plain wall. A `carved` one needs its thickness, so gives up only what the gap takes.
    """
    least, depth = _least_wall(settings), _band_depth(settings)
    wall = max(least, printing.whole_lines(WALL, settings.nozzle))
    first, *others = (Cone(radius=r, bands=size + 1, band_depth=depth) for size, r in enumerate(radii(settings)))
    made = [replace(first, mouth=first.radius - wall, apex=first.height - wall)]
    loosened = settings[NEST_FIT] + (0.0 if carved else max(0.0, settings.clearance - CLEARANCE.default))
    # A cone that is pushed up closes on the flank as well as the roof, and must meet the roof first.
    under_roof = min(wanted_gap(settings), (gap(settings) - PUSHED_GAP) * math.sin(ROOF) / math.sin(FLANK))
    for cone in others:
        inner = made[-1]
        apex = inner.tip_centre + (TIP_RADIUS + under_roof) / math.sin(ROOF)
        hollowed = min(cone.radius - max(least, wall - loosened), apex * math.tan(ROOF) - LEAST_SKIRT)
        made.append(replace(cone, mouth=max(inner.radius + gap(settings) / math.cos(FLANK), hollowed), apex=apex))
    return tuple(made)
