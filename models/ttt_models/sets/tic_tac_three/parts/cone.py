"""A playing piece, mouth down."""

from __future__ import annotations

import math
from collections.abc import Iterable

from ttt_models.geometry import cq
from ttt_models.geometry.pose import Point
from ttt_models.sets.tic_tac_three.sizes.cones import FLANK, TAPER, TIP_RADIUS, Cone

ON_THE_TIP = math.radians(55)  # any latitude between the flank and the top


def stepped(cone: Cone, feet: Iterable[float]) -> list[Point]:
    """Each step is cut into the flank: in along a ledge, then straight up until it meets the flank again."""
    points: list[Point] = []
    for z in feet:
        foot, top = cone.at(z), cone.at(z + cone.step)
        joined = points and math.dist(points[-1], foot) < 1e-4  # to the step below
        points += [*([] if joined else [foot]), (top[0], foot[1]), top]
    return points


def _up_to_the_tip(cone: Cone, points: Iterable[Point]) -> cq.Workplane:
    def on_tip(latitude: float) -> Point:
        return TIP_RADIUS * math.cos(latitude), cone.tip_centre + TIP_RADIUS * math.sin(latitude)

    return cq.Workplane("XZ").polyline([*points, on_tip(FLANK)]).threePointArc(on_tip(ON_THE_TIP), (0.0, cone.height))


def solid(cone: Cone, profile: Iterable[Point]) -> cq.Workplane:
    """From a point of the axis, through the others, to the tip."""
    return _up_to_the_tip(cone, profile).close().revolve(clean=False)


def lathed(cone: Cone, flank: Iterable[Point] = ()) -> cq.Workplane:
    """With its rim, tip and hollow, and these points between the rim and the tip."""
    # The rim has no chamfer: it needs all its width to stick to the bed.
    outside = _up_to_the_tip(cone, [(cone.mouth, 0.0), (cone.radius, 0.0), *flank])
    cavity = [(0.0, cone.apex), (cone.mouth - cone.knee * TAPER, cone.knee)]
    return outside.polyline(cavity, includeCurrent=True).close().revolve(clean=False)


def hollow(cone: Cone) -> cq.Workplane:
    """As a solid to cut with, which starts under the bed."""
    profile = [(0, -1), (cone.mouth + TAPER, -1), (cone.mouth - cone.knee * TAPER, cone.knee), (0, cone.apex)]
    return cq.Workplane("XZ").polyline(profile).close().revolve(clean=False)


def build(cone: Cone) -> cq.Workplane:
    return lathed(cone, stepped(cone, cone.steps))
