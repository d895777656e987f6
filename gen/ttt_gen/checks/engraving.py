"""Letters that are sunk into a part, and what fills them."""

from collections.abc import Iterator

import shapely
from manifold3d import JoinType, Manifold, OpType

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least, at_most
from ttt_gen.measure import pairs
from ttt_gen.measure.body import box
from ttt_gen.measure.sections import shape_of
from ttt_models.description.requirements import Engraving, Inlay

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
