"""A tall hat, pulled down to a round nose over a beard."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely import affinity

from ttt_models.geometry.deferred import Solid
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.paint import Spots
from ttt_models.sets.tic_tac_three.carving.sketch import Drawing, box, clearest, oval, pair, polygon
from ttt_models.sets.tic_tac_three.carving.team import Team
from ttt_models.sets.tic_tac_three.carving.tools import lathed, raised
from ttt_models.sets.tic_tac_three.parts.cone import stepped

BRIM = 0.5  # of the way up
HATBAND = 0.07  # of the cone's radius: it has steps for this height, for fingers to hold
LOCKS = ((0.85, 1.1), (0.98, 0.62), (0.68, 0.64), (0.66, 0.36), (0.36, 0.42))  # of the radius and height at the brim
POINTED = ((0.85, 1.1), (0.9, 0.62))  # likewise, of a beard with no locks


def _nose(cone: Blank) -> Drawing:
    brim = BRIM * cone.height
    return oval(0, 0.83 * brim, wide=0.75 * cone.at(brim)[0], tall=0.3 * brim)


def faces(cone: Blank) -> Iterator[Drawing]:
    brim, nose = BRIM * cone.height, _nose(cone)
    crease = nose.buffer(max(1.6 * cone.groove, 0.06 * cone.radius))
    for locks in (LOCKS, POINTED):
        side = ((x * cone.at(brim)[0], y * brim) for x, y in locks)
        beard = pair(polygon((0, 1.1 * brim), *side, (0, cone.foot + 0.05 * brim)))
        yield (beard - (crease | affinity.translate(crease, 0, brim)).convex_hull) | nose
    under_nose = box(0, 0, wide=2 * cone.radius, tall=2 * crease.bounds[1])
    yield pair(polygon((0, brim), (cone.at(brim)[0], 0.6 * brim), (0, cone.chin))) & under_nose | nose


def painted(cone: Blank, spots: Spots) -> np.ndarray:
    """The beard."""
    brim, face = BRIM * cone.height, clearest(cone, faces, sunk=False)
    in_beard = shapely.contains_xy(face.buffer(cone.depth) - _nose(cone).buffer(cone.groove), spots.x, spots.y)
    under_hat = (spots.y > brim) & (spots.up < 0)
    return (
        in_beard & ~under_hat & (cone.foot < spots.y) & (spots.y < brim + cone.flare) & (spots.depth < 0.9 * cone.depth)
    )


def build(cone: Blank) -> Solid:
    brim = BRIM * cone.height
    edge = brim + cone.flare
    steps = [edge + 0.9 + index * cone.step for index in range(1 + int(HATBAND * cone.radius / cone.step))]
    coat = [cone.at(cone.foot), cone.at(cone.foot, cone.depth), cone.at(brim, cone.depth), cone.at(edge)]
    body = lathed(cone, [*coat, *stepped(cone, steps)])
    return raised(cone, body, clearest(cone, faces, sunk=False), top=edge + 0.4)


TEAM = Team(build=build, faces=faces, raised=True, painted=painted)
