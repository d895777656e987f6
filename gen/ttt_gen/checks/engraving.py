"""Letters and faces that are sunk into a part, and what fills them."""

from collections.abc import Iterator

import numpy as np
import shapely
from manifold3d import CrossSection, JoinType, Manifold, OpType

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least, at_most
from ttt_gen.measure import pairs
from ttt_gen.measure.body import box
from ttt_gen.measure.sections import shape_of
from ttt_models.description.requirements import Engraving, Face, Inlay
from ttt_models.geometry.pose import UP

SIDES = 256  # of a circle
LONGEST_SIDE = 0.12  # of a facet, as a share of its cone's radius. A shear bends only at corners
SIDE_MARGIN = 1.0  # mm between the front of a cone and its sides
STRAY_WEB = 0.3  # of a nozzle's width squared: what is left at the tip of a corner that a round nozzle cannot reach


@measure.register
def _engraving(requirement: Engraving, meshes: Meshes) -> Iterator[Result]:
    line, window = meshes.spec.printer.nozzle, box(requirement.zone).project()
    layer = meshes.body(requirement.piece.part).solid.slice(0.05) ^ window.offset(line)
    printable = layer.offset(-line / 2, JoinType.Round).offset(line / 2 + 0.01, JoinType.Round)
    webs = max((web.area() for web in ((layer - printable) ^ window).decompose()), default=0.0)
    what = "largest web of {} that is under one line wide"
    yield at_most(requirement, webs, STRAY_WEB * line**2, measure=what, unit="mm2")
    island = min((part.area for part in shapely.get_parts(shape_of(layer))), default=0.0)
    yield at_least(requirement, island, requirement.island, measure="smallest island of {}", unit="mm2")


@measure.register
def _inlay(requirement: Inlay, meshes: Meshes) -> Iterator[Result]:
    inlay, host = meshes.placed(requirement.inlay).solid, meshes.placed(requirement.host).solid
    unfilled = Manifold.batch_boolean([box(zone) for zone in requirement.zones], OpType.Add) - host - inlay
    wrong = unfilled.volume() + (inlay ^ host).volume()
    yield at_most(requirement, wrong, pairs.TOUCHING, measure="gaps and overlap of the {}", unit="mm3")


def _unrolled(requirement: Face, meshes: Meshes) -> shapely.Geometry:
    """Its features, laid flat. The piece is sheared until the profile's cone lies level, and sliced along that."""
    (wide, low), (narrow, high) = requirement.profile

    def height(points: np.ndarray) -> np.ndarray:
        """Of the profile, over each point."""
        return low + (wide - np.hypot(points[:, 0], points[:, 1])) * (high - low) / (wide - narrow)

    def round_the_cone(points: np.ndarray) -> np.ndarray:
        x, y = points.T
        return np.column_stack([np.arctan2(x, -y) * np.hypot(x, y), height(points)])

    fine = meshes.body(requirement.piece.part).solid.refine_to_length(LONGEST_SIDE * wide)
    level = fine.warp_batch(lambda points: points - np.outer(height(points), UP)).slice(0)
    band = CrossSection.circle(wide, SIDES) - CrossSection.circle(narrow, SIDES)
    front = band ^ CrossSection.square((2 * wide, wide)).translate((-wide, -wide - SIDE_MARGIN))
    features = front ^ level if requirement.raised else front - level
    return shapely.transform(shape_of(features), round_the_cone).buffer(0)


@measure.register
def _face(requirement: Face, meshes: Meshes) -> Iterator[Result]:
    half = meshes.spec.printer.nozzle / 2
    printed = _unrolled(requirement, meshes).buffer(half).buffer(-2 * half).buffer(half)
    found = sum(1 + len(part.interiors) for part in shapely.get_parts(printed) if part.area)
    yield at_least(requirement, found, requirement.features, measure="separate features of {}", unit="features")
