"""What a loose stack can strike, anywhere within its play."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely
from manifold3d import Manifold, OpType

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least
from ttt_gen.measure import pairs
from ttt_gen.measure.body import Placed, box
from ttt_gen.measure.remembering import remembered
from ttt_gen.measure.sections import shape_of
from ttt_models.description.requirements import OutOfReach
from ttt_models.description.scene import Piece, Zone, moved
from ttt_models.geometry.pose import SIDEWAYS, UP, at
from ttt_models.physics import printing

LEVELS = 5
CLEAR = 0.05
FURTHEST = 500.0  # mm of rise or slide, for a stack that nothing stops

Level = tuple[float, shapely.Geometry, shapely.Geometry]  # a height, and what is fragile and sturdy there


@remembered(4)
def _levels(zones: tuple[Zone, ...], *fixed: Placed) -> list[Level]:
    boxes = Manifold.batch_boolean([box(zone) for zone in zones], OpType.Add)
    fragile = Manifold.batch_boolean([each.solid ^ boxes for each in fixed], OpType.Add)
    if fragile.is_empty():
        return []
    lowest = [each.bounding_box()[2] for each in fragile.decompose()]
    heights = np.unique(np.round([*np.linspace(min(lowest), max(lowest), LEVELS), *lowest], 2)) + 0.02
    cuts = ((z, fragile.slice(z), fixed[0].solid.slice(z) + fixed[-1].solid.slice(z)) for z in heights)
    return [(z, shape_of(weak), shape_of(whole - weak.offset(0.01))) for z, weak, whole in cuts]


def _play(requirement: OutOfReach, meshes: Meshes, rise: float) -> float:
    """As printed. The stack may rise together, or its outer piece alone."""
    overextrusion = printing.overextrusion(meshes.spec.printer.clearance)

    def slide(piece: Piece, *others: Piece) -> float:
        ways = (requirement.holder.pose.rotated(way) for way in SIDEWAYS[:: 1 if piece == requirement.holder else 4])
        travels = (
            min(pairs.travel(meshes.placed(piece), meshes.placed(other), way) for other in others) for way in ways
        )
        return max(0.0, min(max(travels), FURTHEST) - overextrusion)

    def chain(risen: int) -> float:
        pieces = (requirement.holder, *requirement.moving[:risen], *moved(requirement.moving[risen:], at(z=rise)))
        return sum(slide(outer, inner) for inner, outer in pairwise(pieces))

    return slide(requirement.holder, *requirement.around) + max(chain(0), chain(len(requirement.moving) - 1))


@measure.register
def _out_of_reach(requirement: OutOfReach, meshes: Meshes) -> Iterator[Result]:
    outer, fixed = meshes.placed(requirement.moving[-1]), [meshes.placed(piece) for piece in requirement.fixed]
    rise = min(FURTHEST, *(pairs.travel(outer, each, UP) for each in fixed))
    x, y, foot = outer.pose.moved((0, 0, rise))
    axis, targets = shapely.Point(x, y), []
    free = axis.buffer(_play(requirement, meshes, rise) + 1e-3)
    for z, fragile, sturdy in _levels(requirement.fragile, *fixed):
        if rings := outer.body.solid.slice(z - foot).to_polygons():
            radius = float(np.linalg.norm(np.vstack(rings), axis=1).max())
            targets.append((fragile, radius, z))
            free -= (sturdy & axis.buffer(math.sqrt(free.area) + 2 * radius)).buffer(radius - CLEAR)
    within = min(shapely.get_parts(free), key=axis.distance) if free.area else axis
    gap, z = min(
        ((within.distance(fragile) - radius, z) for fragile, radius, z in targets if fragile.area),
        default=(math.inf, foot),
    )
    what = "gap from a loose stack to {}"
    yield at_least(
        requirement, gap, CLEAR, measure=what, where=(x, y, z), pieces=(*requirement.moving, *requirement.fixed)
    )
