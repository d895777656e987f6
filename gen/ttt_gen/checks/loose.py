"""A loose stack: what it can strike anywhere within its play, and whether it can get off its post."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely
from manifold3d import Manifold, OpType

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least
from ttt_gen.measure import escape, pairs
from ttt_gen.measure.body import Placed, box, transformed
from ttt_gen.measure.rays import crossings
from ttt_gen.measure.remembering import remembered
from ttt_gen.measure.sections import across_y, shape_of
from ttt_models.description.requirements import Captive, OutOfReach
from ttt_models.description.scene import Piece, Zone, moved
from ttt_models.geometry.pose import DOWN, SIDEWAYS, UP, Vector, at
from ttt_models.physics import printing

LEVELS = 5
CLEAR = 0.05
PLANES = (0, 45, 90, 135)  # degrees round, in which a stack is tipped both ways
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

    def slide(piece: Piece, *others: Piece) -> float:
        ways = (requirement.holder.pose.rotated(way) for way in SIDEWAYS[:: 1 if piece == requirement.holder else 4])
        travels = (
            min(pairs.travel(meshes.placed(piece), meshes.placed(other), way) for other in others) for way in ways
        )
        return max(0.0, min(max(travels), FURTHEST) - meshes.overextrusion)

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


def _section(requirement: Captive, meshes: Meshes) -> np.ndarray:
    """Points round the stack as one piece. Its hollow is widened by all the play in it, with walls that print thin."""
    sections = [shape_of(across_y(meshes.body(piece.part).solid).slice(0.0)) for piece in requirement.moving]
    inner, outer = sections[0], sections[-1]
    looser = 2 * printing.USUAL_ERROR - meshes.overextrusion
    play = sum(under.convex_hull.distance(over) + looser for under, over in pairwise(sections)) + looser
    hollow = max(shapely.get_parts(inner.convex_hull - inner), key=lambda part: part.area)
    whole = outer.convex_hull - hollow.buffer(play + 1e-3, join_style="mitre")
    return shapely.get_coordinates(whole.simplify(0.05).boundary.segmentize(escape.STEP))


def _heights(pieces: list[Placed], points: np.ndarray, way: Vector) -> np.ndarray:
    """Of the first surface that lies that way from each point. Each piece is asked in its own frame."""

    def distances(piece: Placed) -> list[float]:
        back = piece.pose.inverse()
        solid, own_way, origins = piece.body.solid, back.rotated(way), transformed(points, back).tolist()
        return [min(crossings(solid, origin, own_way, FURTHEST), default=FURTHEST) for origin in origins]

    return points[:, 2] + way[2] * np.min([distances(piece) for piece in pieces], axis=0)


@measure.register
def _captive(requirement: Captive, meshes: Meshes) -> Iterator[Result]:
    outline, (x, y, seat) = _section(requirement, meshes), requirement.moving[0].pose.origin
    under = [meshes.placed(piece) for piece in (requirement.holder, requirement.floor)]
    over, height = [meshes.placed(piece) for piece in requirement.fixed], outline[:, 1].max()
    steps = round((height + 2 * outline[:, 0].max()) / escape.STEP)
    line = np.outer(np.arange(-steps, steps + 1) * escape.STEP, (1, 0, 0))

    def lift(turn: int) -> float:
        points = transformed(line, at(x, y + 1e-3, turn=turn))
        floor = _heights(under, points + np.array([0, 0, seat + height]), DOWN).clip(min=0)
        roof = _heights(over, points, UP)
        return escape.lift(outline, floor - seat, roof - seat)

    what, where = "lift of the roof that frees {}", (x, y, seat + height)
    yield at_least(requirement, min(map(lift, PLANES)), requirement.least, measure=what, where=where)
