"""Letters and faces that are sunk into a part, and what fills them."""

from collections.abc import Iterator

import numpy as np
import shapely
from manifold3d import CrossSection, JoinType, Manifold, OpType

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least, at_most
from ttt_gen.measure import pairs
from ttt_gen.measure.body import arrays, box
from ttt_gen.measure.sections import shape_of
from ttt_models.description.requirements import Engraving, Face, Inlay

SLEEVE = 0.02  # mm thick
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
    """Its features, laid flat. They are what a thin sleeve along the profile has inside the piece, or outside it."""
    (wide, low), (narrow, high) = requirement.profile
    sleeves = [Manifold.cylinder(high - low, wide + out, narrow + out, 256) for out in (SLEEVE, 0)]
    front = (sleeves[0] - sleeves[1]).translate((0, 0, low)).trim_by_plane((0, -1, 0), 1)
    solid = meshes.body(requirement.piece.part).solid
    vertices, faces = arrays(front ^ solid if requirement.raised else front - solid)
    x, y, z = vertices.T
    flat = np.column_stack([np.arctan2(x, -y) * np.hypot(x, y), z])[faces]
    (ax, ay), (bx, by) = (flat[:, 1] - flat[:, 0]).T, (flat[:, 2] - flat[:, 0]).T
    return shape_of(CrossSection.non_zero(list(flat[ax * by > ay * bx])))


@measure.register
def _face(requirement: Face, meshes: Meshes) -> Iterator[Result]:
    half = meshes.spec.printer.nozzle / 2
    printed = _unrolled(requirement, meshes).buffer(half).buffer(-2 * half).buffer(half)
    found = sum(1 + len(part.interiors) for part in shapely.get_parts(printed) if part.area)
    yield at_least(requirement, found, requirement.features, measure="separate features of {}", unit="features")
