"""What holds a grid on the ground: cords, and holes for pegs."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least, at_most
from ttt_gen.measure import pairs
from ttt_gen.measure.body import Placed, cord_solid
from ttt_gen.measure.rays import crossings
from ttt_models.description.requirements import Peg, Threaded
from ttt_models.description.scene import Cord
from ttt_models.geometry.pose import SIDEWAYS
from ttt_models.physics import springs

SNUG = 1.0  # mm round a cord: a wider hole lets it run slantwise, and does not bend it


def _passes(cord: Cord, hub: Placed) -> int:
    """How often a cord goes straight through a snug hole in the hub."""
    middles = (np.mean([start, end], axis=0).tolist() for start, end in pairwise(cord.points) if start[:2] == end[:2])
    solid = hub.solid
    return sum(all(crossings(solid, middle, way, cord.diameter / 2 + SNUG) for way in SIDEWAYS) for middle in middles)


@measure.register
def _threaded(requirement: Threaded, meshes: Meshes) -> Iterator[Result]:
    pieces = [meshes.placed(piece).solid for piece in meshes.spec.scenes[requirement.scene]]
    blocked = sum((cord_solid(cord) ^ piece).volume() for cord in requirement.cords for piece in pieces)
    yield at_most(requirement, blocked, pairs.TOUCHING, measure="in the way of the {}", unit="mm3")
    for hub in requirement.hubs:
        # Each pass is two right-angle bends, and friction multiplies a pull round them as round a capstan.
        second = sorted([0, *(_passes(cord, meshes.placed(hub)) for cord in requirement.cords)])[-2]
        grip = math.exp(springs.FRICTION * math.pi * second)
        yield at_least(
            requirement, grip, requirement.least, measure=f"estimated grip of {hub.part} on its cords", unit="times"
        )


@measure.register
def _peg(requirement: Peg, meshes: Meshes) -> Iterator[Result]:
    body = meshes.body(requirement.piece.part)
    holes = [shapely.Polygon(ring) for ring in body.solid.project().to_polygons()]
    centre = shapely.Point(requirement.centre)
    fits = (2 * hole.exterior.distance(centre) for hole in holes if not hole.exterior.is_ccw and hole.contains(centre))
    printed = max(fits, default=0.0) - meshes.overextrusion
    yield at_least(requirement, printed, requirement.diameter, measure="width of the peg's {}")
    if requirement.height:
        yield at_least(
            requirement, body.bounds[1, 2], requirement.height, measure=f"height of {requirement.piece.part}"
        )
