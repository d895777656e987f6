"""Tiers of pointed boughs: one more for each size."""

from __future__ import annotations

import math

import numpy as np

from ttt_models.geometry import cq
from ttt_models.geometry.pose import Vector, rotated_point
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.paint import Spots
from ttt_models.sets.tic_tac_three.carving.team import Team
from ttt_models.sets.tic_tac_three.carving.tools import faceted, wrapped

TALLEST_TIER = 13.0  # a large tree has more, for fingers to hold
SLIPPERY = 20.0  # times its depth: a taller tier leaves fingers too little, so a shallow tree has more too
CHORD = 0.1  # how far a facet may lie inside its corners
ZIGZAG = 0.34  # of a tier's height, at the bottom of the tree
UNDERSIDE = 1.45  # its height, for each millimetre that a tier comes out


def _chord(cone: Blank) -> float:
    return min(CHORD, cone.depth / 4)


def _tiers(cone: Blank) -> tuple[int, float]:
    """How many, and how tall."""
    for_grip = cone.tip_centre / (SLIPPERY * (cone.depth - _chord(cone)))
    tiers = max(cone.size + 2, round(cone.tip_centre / TALLEST_TIER), math.ceil(for_grip))
    return tiers, (cone.tip_centre - 0.6 - cone.foot) / tiers


def painted(cone: Blank, spots: Spots) -> np.ndarray:
    """Snow, on the upper tiers."""
    tiers, pitch = _tiers(cone)
    under_the_tip = (spots.y > cone.tip_centre - 0.6) & (spots.depth < 0.5)  # a step, which would be a ring of dots
    return ((spots.up > 0) | under_the_tip) & (spots.y > cone.foot + (tiers - tiers // 2 - 0.2) * pitch)


def build(cone: Blank) -> cq.Workplane:
    corners = 2 * math.ceil(math.pi / math.acos(1 - _chord(cone) / cone.radius) / 2)
    (tiers, pitch), inner = _tiers(cone), cone.depth - _chord(cone)

    def ring(z: float, depth: float, zigzag: float = 0.0, phase: int = 0) -> list[Vector]:
        points = (cone.at(z + zigzag * ((index + phase) % 2), depth) for index in range(corners))
        return [(*rotated_point((radius, 0), 360 * index / corners), z) for index, (radius, z) in enumerate(points)]

    rings = [ring(cone.foot / 2, 0.02)]
    for tier in range(1, tiers):
        z, zigzag = cone.foot + (tier - 0.2) * pitch, ZIGZAG * pitch * (1 - 0.6 * tier / tiers)
        rings += [ring(z - UNDERSIDE * inner, inner, zigzag, tier), ring(z, 0.02, zigzag, tier)]
    return wrapped(cone, faceted([*rings, ring(cone.tip_centre + 0.6, 0.3)]))


TEAM = Team(build=build, painted=painted)
