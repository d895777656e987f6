"""A tall hat, pulled down to a round nose over a beard."""

from __future__ import annotations

from ttt_models.geometry import cq
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.sketch import oval, pair, polygon
from ttt_models.sets.tic_tac_three.carving.tools import lathed, raised
from ttt_models.sets.tic_tac_three.parts.cone import stepped

BRIM = 0.5  # of the way up
HATBAND = 0.07  # of the cone's radius: it has steps for this height, for fingers to hold
LOCKS = ((0.85, 1.1), (0.98, 0.62), (0.68, 0.64), (0.66, 0.36), (0.36, 0.42))  # of the radius and height at the brim


def build(cone: Blank) -> cq.Workplane:
    brim = BRIM * cone.height
    edge, girth = brim + cone.flare, cone.at(brim)[0]
    steps = [edge + 0.9 + index * cone.step for index in range(1 + int(HATBAND * cone.radius / cone.step))]
    coat = [cone.at(cone.foot), cone.at(cone.foot, cone.depth), cone.at(brim, cone.depth), cone.at(edge)]
    body = lathed(cone, [*coat, *stepped(cone, steps)])

    nose = oval(0, 0.83 * brim, wide=0.75 * girth, tall=0.3 * brim)
    beard = pair(polygon((0, 1.1 * brim), *((x * girth, y * brim) for x, y in LOCKS), (0, cone.foot + 0.05 * brim)))
    crease = nose.buffer(max(1.6 * cone.groove, 0.06 * cone.radius))
    return raised(cone, body, (beard - crease) | nose, top=edge + 0.4)
