"""A grid's cells, measured on its shadow."""

import math
from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np
import shapely
from manifold3d import Manifold

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least, at_most
from ttt_gen.measure.body import cord_solid
from ttt_models.description.requirements import Cells

SIZE_TOLERANCE = 0.1
LEAST_ROOM = 1.0  # round a token
_BAND = 24.0  # each probe is this wide, so that it cannot slip through a joint


def _shadow(solids: list[Manifold]) -> shapely.Geometry:
    rings = (ring for solid in solids for ring in solid.project().to_polygons())
    return shapely.union_all([shapely.make_valid(shapely.Polygon(ring)) for ring in rings])


def _lines(shadow: shapely.Geometry, axis: int, middle: float) -> list[tuple[float, float]]:
    """Where each dividing line starts and ends along `axis`, within one row of cells."""
    low, high = np.reshape(shadow.bounds, (2, 2))
    low[1 - axis], high[1 - axis] = middle - _BAND / 2, middle + _BAND / 2
    spans: list[tuple[float, float]] = []
    crossed = shapely.get_parts(shadow.intersection(shapely.box(*low, *high)))
    for start, end in sorted(shapely.bounds(crossed[~shapely.is_empty(crossed)])[:, axis::2].tolist()):
        if spans and start < spans[-1][1] + _BAND / 4:  # another piece of the same line
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    return spans


@measure.register
def _cells(requirement: Cells, meshes: Meshes) -> Iterator[Result]:
    scene = meshes.spec.scenes[requirement.scene]
    if not scene:
        return  # the scene's own count has failed
    shadow = _shadow([meshes.placed(piece).solid for piece in scene] + [cord_solid(cord) for cord in requirement.cords])
    low, high = np.reshape(shadow.bounds, (2, 2))
    error = np.abs(high - low - requirement.size).max()
    yield at_most(requirement, error, SIZE_TOLERANCE, measure="error in the size of the {}", pieces=scene)

    sides, openings = list[float](), list[float]()
    for axis, row in product((0, 1), range(requirement.across)):
        lines = _lines(shadow, axis, low[1 - axis] + (high - low)[1 - axis] * (row + 0.5) / requirement.across)
        # An outer cell ends where the grid does.
        middles = [
            low[axis] - requirement.line / 2,
            *(sum(line) / 2 for line in lines),
            high[axis] + requirement.line / 2,
        ]
        sides += np.diff(middles).tolist() if len(lines) == requirement.across - 1 else [math.inf]
        openings += [after[0] - before[1] for before, after in pairwise([(0, low[axis]), *lines, (high[axis], 0)])]
    spread = math.inf if math.inf in sides else max(sides) - min(sides)
    yield at_most(requirement, spread, SIZE_TOLERANCE, measure="difference between the cells", pieces=scene)
    for token in requirement.tokens:
        spare = (min(openings) - np.ptp(meshes.body(token.part).bounds, axis=0)[:2].max()) / 2
        yield at_least(requirement, spare, LEAST_ROOM, measure=f"room round {token.part} in a cell", pieces=scene)
