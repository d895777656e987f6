"""The push that breaks a handle, or the part between it and wherever that is held."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold

from ttt_gen.checks.limits import THIN, widest_error
from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least, unmeasured
from ttt_gen.checks.spring_forces import LAID_DOWN
from ttt_gen.measure import stress
from ttt_gen.measure.body import facets
from ttt_models.description.requirements import Knob
from ttt_models.geometry.pose import DOWN, Pose, Vector, at, rotated_point
from ttt_models.physics import fitted
from ttt_models.physics.materials import peel

PINCH = 10.0  # mm: the least of the part that fingers can hold it by
UPRIGHT = 0.12  # a level push bears on a face that leans less than this
SLIVER = 0.01  # mm: a facet that is no taller may stand upright in any surface
PUSHES = [(*rotated_point((1.0, 0.0), degrees), 0.0) for degrees in range(0, 180, 15)]


class _Search(NamedTuple):
    """Sections across a frame's y. Extra plastic never weakens one, so each counts as the strongest of its readings."""

    frame: Pose
    loads: list[stress.Load]  # in that frame
    readings: tuple[stress.Cuts, ...]

    def breaking(self, error: float) -> np.ndarray:
        kept = 1.0 if self.readings[0].level else fitted.PLATE_SHARE * peel(self.readings[0].printer.material)
        return kept * np.max([cuts.fattened(error).breaking(self.loads) for cuts in self.readings], axis=0)


def _search(frame: Pose, point: Vector, readings: Iterable[stress.Cuts | None]) -> _Search:
    loads = [(frame.inverse().moved(point), frame.inverse().rotated(push)) for push in PUSHES]
    return _Search(frame, loads, tuple(filter(None, readings)))


def _pushed_at(requirement: Knob, meshes: Meshes) -> Vector | None:
    """On its axis, as high as it has a side to push on."""
    corners, normals = facets(meshes.inside(requirement.piece, requirement.zone))
    if not len(corners):
        return None
    top, rise = corners[corners[:, :, 2] > corners[:, :, 2].max() - 0.5], np.ptp(corners[:, :, 2], axis=1)
    sides = corners[(np.abs(normals[:, 2]) < UPRIGHT * np.linalg.norm(normals, axis=1)) & (rise > SLIVER)]
    x, y, z = (top.min(axis=0) + top.max(axis=0)) / 2
    return requirement.zone.pose.moved((x, y, sides[:, :, 2].mean(axis=1).max() if len(sides) else z))


def _plate(solid: Manifold) -> Manifold:
    """Without what stands on its largest level top."""
    corners, normals = facets(solid)
    heights, level = np.unique(corners[:, :, 2].mean(axis=1).round(2), return_inverse=True)
    return solid.trim_by_plane(DOWN, -heights[np.bincount(level, normals[:, 2]).argmax()])


def _searches(requirement: Knob, point: Vector, meshes: Meshes) -> Iterator[_Search]:
    """Level sections of the knob, then upright ones right across the part."""
    printer, frame = meshes.spec.printer, requirement.zone.pose @ LAID_DOWN.inverse()
    knob = meshes.inside(requirement.piece, requirement.zone).transform(np.array(LAID_DOWN))
    places = stress.between(frame.inverse().moved(point)[1], requirement.zone.size[2] / 2 - 0.05, 0.4)
    yield _search(frame, point, [stress.cuts(knob, places, printer, level=True)])
    whole = meshes.placed(requirement.piece).solid
    solids = (whole, _plate(whole))
    for frame in (at(turn=degrees) for degrees in range(0, 180, 45)):
        rotated = [solid.transform(np.array(frame.inverse())) for solid in solids]
        _, low, _, _, high, _ = rotated[0].bounding_box()
        places = stress.between(low + PINCH, high - PINCH, 2.0)
        yield _search(frame, point, (stress.cuts(solid, places, printer) for solid in rotated))


@measure.register
def _knob(requirement: Knob, meshes: Meshes) -> Iterator[Result]:
    what, point = "estimated push that breaks {}", _pushed_at(requirement, meshes)
    searches = list(_searches(requirement, point, meshes)) if point else []
    if not point or not all(search.readings for search in searches):
        yield unmeasured(requirement, measure=what, note="it is missing, or joined to nothing")
        return

    def bears(error: float) -> float:
        return min(search.breaking(error).min() for search in searches)

    weakest = min(searches, key=lambda search: search.breaking(0.0).min())
    cuts, worst = weakest.readings[-1], weakest.breaking(0.0).argmin()
    where = weakest.frame.moved((cuts.middle[worst, 0], cuts.y[worst], cuts.middle[worst, 1]))
    thin = widest_error(THIN, lambda error: bears(error) >= requirement.least)
    yield at_least(requirement, bears(0.0), requirement.least, measure=what, unit="N", where=where, thin=thin)
