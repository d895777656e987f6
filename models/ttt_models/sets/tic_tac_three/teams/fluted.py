"""Grooves that a fingertip can feel, under the plain cone's bands."""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np

from ttt_models.geometry import cq
from ttt_models.geometry.solids import around, rotated
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.paint import Spots
from ttt_models.sets.tic_tac_three.carving.team import Team
from ttt_models.sets.tic_tac_three.carving.tools import lathed
from ttt_models.sets.tic_tac_three.parts.cone import stepped

PITCH = 4.5
MOST = 36
START, END = 0.6, 0.5  # above the bed, so that the rim stays whole, and below the first band
WIDTH = 0.6 * PITCH
SHARE = 0.7  # the most of the way round that flutes take
FADE = 1.5
PROUD = 0.05  # a flute starts this far outside the flank


def _flute(cone: Blank, count: int) -> cq.Workplane:
    """A lens-shaped groove, as deep as a band. It fades out at both ends, so it leaves no ceiling."""
    low, high = START, cone.steps[0] - END
    width = min(WIDTH, SHARE * math.tau * cone.at(high)[0] / count)

    reach = cone.band_depth + 1  # its open side is well outside the cone
    half, fade = width / 2 * reach / cone.band_depth, min(FADE, (high - low) / 3)
    depths = ((low, -PROUD), (low + fade, cone.band_depth), (high - fade, cone.band_depth), (high, -PROUD))
    roots = [cq.Vector(cone.at(z)[0] - depth, 0, z) for z, depth in depths]
    notch = cq.Wire.makePolygon([(0, 0, 0), (reach, -half, 0), (reach, half, 0)], close=True)
    first, *others = (cq.Solid.extrudeLinear(notch.translate(a), [], b - a) for a, b in pairwise(roots))
    return cq.Workplane(obj=first.fuse(*others, glue=True))


def painted(cone: Blank, spots: Spots) -> np.ndarray:
    """The flutes."""
    return (spots.depth > cone.band_depth / 6) & (spots.y < cone.steps[0] - END)


def build(cone: Blank) -> cq.Workplane:
    count = min(MOST, 2 * round(math.pi * cone.radius / PITCH))
    banded = lathed(cone, stepped(cone, cone.steps))
    return banded.cut(around(rotated(_flute(cone, count), 180 / count), count), clean=False)


TEAM = Team(build=build, painted=painted)
