"""A playing piece, mouth down."""

from __future__ import annotations

import math
from itertools import pairwise

from ttt_models.geometry import cq
from ttt_models.geometry.pose import Point
from ttt_models.geometry.solids import around, turned
from ttt_models.sets.tic_tac_three.sizes.cones import FLANK, FLUTE_PITCH, TAPER, TIP_RADIUS, Cone

FLUTE_START = 0.6  # above the bed, so that the rim stays whole
FLUTE_WIDTH = 0.6 * FLUTE_PITCH
FLUTED_SHARE = 0.7  # the most of the way round that flutes take
FLUTE_FADE = 1.5
PROUD = 0.05  # a flute starts this far outside the flank
ON_THE_TIP = math.radians(55)  # any latitude between the flank and the top


def _on_flank(cone: Cone, z: float) -> Point:
    return round(cone.radius - z * TAPER, 6), round(z, 6)


def _bands(cone: Cone) -> list[Point]:
    """Each step is cut into the flank: in along a ledge, then straight up until it meets the flank again."""
    points: list[Point] = []
    for z in cone.steps:
        foot, top = _on_flank(cone, z), _on_flank(cone, z + cone.step)
        joined = points and math.dist(points[-1], foot) < 1e-4  # to the step below
        points += [*([] if joined else [foot]), (top[0], foot[1]), top]
    return points


def _flute(cone: Cone) -> cq.Workplane:
    """A lens-shaped groove. It fades out at both ends, so it leaves no ceiling."""
    low, high = FLUTE_START, cone.fluted_to
    width = min(FLUTE_WIDTH, FLUTED_SHARE * math.tau * _on_flank(cone, high)[0] / cone.flutes)

    reach = cone.band_depth + 1  # its open side is well outside the cone
    half, fade = width / 2 * reach / cone.band_depth, min(FLUTE_FADE, (high - low) / 3)
    depths = ((low, -PROUD), (low + fade, cone.band_depth), (high - fade, cone.band_depth), (high, -PROUD))
    roots = [cq.Vector(_on_flank(cone, z)[0] - depth, 0, z) for z, depth in depths]
    notch = cq.Wire.makePolygon([(0, 0, 0), (reach, -half, 0), (reach, half, 0)], close=True)
    first, *others = (cq.Solid.extrudeLinear(notch.translate(a), [], b - a) for a, b in pairwise(roots))
    return cq.Workplane(obj=first.fuse(*others, glue=True))


def build(cone: Cone) -> cq.Workplane:
    def on_tip(latitude: float) -> Point:
        return TIP_RADIUS * math.cos(latitude), cone.tip_centre + TIP_RADIUS * math.sin(latitude)

    # The rim has no chamfer: it needs all its width to stick to the bed.
    flank = [(cone.mouth, 0.0), (cone.radius, 0.0), *_bands(cone), on_tip(FLANK)]
    cavity = [(0.0, cone.apex), (cone.mouth - cone.knee * TAPER, cone.knee)]
    profile = cq.Workplane("XZ").polyline(flank).threePointArc(on_tip(ON_THE_TIP), (0.0, cone.height))
    plain = profile.polyline(cavity, includeCurrent=True).close().revolve(clean=False)
    if not cone.flutes:
        return plain
    return plain.cut(around(turned(_flute(cone), 180 / cone.flutes), cone.flutes), clean=False)
