"""Soft ice cream, or a unicorn's horn: three ropes wound up to the tip."""

from __future__ import annotations

import math

import numpy as np

from ttt_models.geometry import cq
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.paint import Spots
from ttt_models.sets.tic_tac_three.carving.team import Team
from ttt_models.sets.tic_tac_three.carving.tools import wrapped

ROPES = 3
SECTIONS = 4  # in the height of one rope
WIDEST = 7.8  # times their depth: fingers slip on wider ropes
CREST, DIVE = 0.05, 0.25  # how far a rope lies under the flank, and how much further at each end
SPARE = 0.07  # of the depth, as the surface strays between its sections


def _winding(cone: Blank) -> tuple[float, float, bool]:
    """The height of one rope, and where they end. Ropes too wide to hold end lower, under stripes for fingers."""
    pitch = max(1.5 * math.sqrt(cone.radius), cone.radius / 2.7)
    slippery = pitch > WIDEST * cone.depth
    return pitch, cone.brow if slippery else cone.tip_centre + 0.6, slippery


def painted(cone: Blank, spots: Spots) -> np.ndarray:
    """One of the ropes."""
    pitch, high, _ = _winding(cone)
    rope = np.floor(ROPES * spots.angle / math.tau - spots.y / pitch) % ROPES
    return (rope == 0) & (spots.depth > CREST / 2) & (cone.foot < spots.y) & (spots.y < high - 0.6)


def build(cone: Blank) -> cq.Workplane:
    low, (pitch, high, slippery) = cone.foot / 2, _winding(cone)

    def section(z: float) -> cq.Wire:
        above_foot, below_tip = z - low, high - z
        fade_at_foot, fade_at_tip = 0.25 + above_foot / 4, 0.4 + below_tip / 4  # shares of the groove's depth
        groove = min(1, fade_at_foot, fade_at_tip) * (cone.depth - SPARE)
        dive_into_foot, dive_into_tip = 0.7 - above_foot / 5, 1 - below_tip / 2  # shares of the crest's
        crest = CREST + DIVE * max(0, dive_into_tip, dive_into_foot)

        def point(index: int) -> cq.Vector:
            radius = cone.at(z, crest if index % 2 else max(groove, crest))[0]
            angle = math.tau * (z / pitch + index / 2) / ROPES
            return cq.Vector(radius * math.cos(angle), radius * math.sin(angle), z)

        ropes = (cq.Edge.makeThreePointArc(*map(point, range(2 * rope, 2 * rope + 3))) for rope in range(ROPES))
        return cq.Wire.assembleEdges(ropes)

    count = round(SECTIONS * (high - low) / pitch)
    wound = cq.Solid.makeLoft([section(low + (high - low) * index / count) for index in range(count + 1)])
    return wrapped(cone, wound, with_stripes=slippery)


TEAM = Team(build=build, painted=painted)
