"""The push that breaks off whatever stands up from a part. Nothing says where to look: it goes down from each peak."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, Manifold

from ttt_gen.checks.knobs import PUSHES
from ttt_gen.checks.limits import THIN, widest_error
from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least
from ttt_gen.measure import pairs, stress
from ttt_gen.measure.sections import moments
from ttt_models.description.requirements import Standing

LEVELS = 20  # at even steps, beside those just over each level face
JUST = 0.02  # mm
FINGERTIP = 0.5  # mm: a push bears no nearer than this to the very top


class _Feature(NamedTuple):
    """A peak, and the island under it at each level."""

    top: float
    heights: list[float]
    islands: list[CrossSection]


def _features(solid: Manifold, heights: np.ndarray) -> list[_Feature]:
    found, above = list[_Feature](), heights[-1]
    for z in heights[::-1].tolist():
        for island in (each for each in solid.slice(z).decompose() if each.area() > stress.NOTHING):
            carried = [each for each in found if each.heights[-1] > z and (each.islands[-1] ^ island).area() > 0]
            if not carried:
                found += (carried := [_Feature(above, [], [])])
            for feature in carried:
                feature.heights.append(z)
                feature.islands.append(island)
        above = z
    return found


@measure.register
def _standing(requirement: Standing, meshes: Meshes) -> Iterator[Result]:
    body = meshes.body(requirement.piece.part)
    floors = np.unique(body.triangles[(body.normals[:, 2] > 0.999) & (body.areas > 0.1), 0, 2].round(2))
    heights = np.unique([*np.linspace(floors.min(initial=1), body.bounds[1, 2], LEVELS), *floors]) + JUST
    loaded = []
    for top, levels, islands in _features(pairs.cropped(body.solid, None, requirement.without), heights):
        (x, y), z = moments(islands[0]).middle, top - FINGERTIP
        cuts = stress.of_sections(islands, np.minimum(levels, z), meshes.spec.printer, level=True)
        loaded.append((cuts, [((x, z, y), (along, 0.0, across)) for along, across, _ in PUSHES]))

    def bears(error: float) -> list[np.ndarray]:
        """At each level of each feature that a push can bear on."""
        return [np.where(c.y < loads[0][0][1], c.fattened(error).breaking(loads), np.inf) for c, loads in loaded]

    weakest, (cuts, _) = min(zip(bears(0.0), loaded, strict=True), key=lambda each: each[0].min())
    where = (*cuts.middle[weakest.argmin()], cuts.y[weakest.argmin()])
    thin = widest_error(THIN, lambda error: min(map(np.min, bears(error))) >= requirement.least)
    what = "estimated push that breaks {}"
    yield at_least(requirement, weakest.min(), requirement.least, measure=what, unit="N", where=where, thin=thin)
