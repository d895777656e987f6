"""Soft ice cream, or a unicorn's horn: three ropes wound up to the tip."""

from __future__ import annotations

import math

from ttt_models.geometry import cq
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.tools import wrapped

ROPES = 3
SECTIONS = 4  # in the height of one rope
WIDEST = 7.8  # times their depth: fingers slip on wider ropes
SPARE = 0.07  # of the depth, as the surface strays between its sections


def build(cone: Blank) -> cq.Workplane:
    pitch = max(1.5 * math.sqrt(cone.radius), cone.radius / 2.7)
    slippery = pitch > WIDEST * cone.depth  # then it ends under stripes, for fingers to hold
    low, high = cone.foot / 2, cone.face if slippery else cone.tip_centre + 0.6

    def section(z: float) -> cq.Wire:
        groove = min(1, 0.25 + (z - low) / 4, 0.4 + (high - z) / 4) * (cone.depth - SPARE)
        crest = 0.05 + 0.25 * max(0, 1 - (high - z) / 2, 0.7 - (z - low) / 5)  # it dives into the foot and the tip

        def point(index: int) -> cq.Vector:
            radius = cone.at(z, crest if index % 2 else max(groove, crest))[0]
            angle = math.tau * (z / pitch + index / 2) / ROPES
            return cq.Vector(radius * math.cos(angle), radius * math.sin(angle), z)

        ropes = (cq.Edge.makeThreePointArc(*map(point, range(2 * rope, 2 * rope + 3))) for rope in range(ROPES))
        return cq.Wire.assembleEdges(ropes)

    count = round(SECTIONS * (high - low) / pitch)
    wound = cq.Solid.makeLoft([section(low + (high - low) * index / count) for index in range(count + 1)])
    return wrapped(cone, wound, with_stripes=slippery)
