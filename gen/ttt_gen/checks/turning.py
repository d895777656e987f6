"""Pieces that stand one over another, turned any way."""

import math
from collections.abc import Iterator

import numpy as np

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least
from ttt_gen.measure.body import Placed, transformed
from ttt_gen.measure.remembering import remembered
from ttt_models.description.requirements import AnyTurn

LEVELS = 16


@remembered(16)
def _furthest(piece: Placed) -> tuple[np.ndarray, np.ndarray]:
    """Heights, and how far from the axis it reaches there. A piece is widest at one of its corners."""
    corners = transformed(piece.body.vertices, piece.pose)
    reach, (low, high) = np.linalg.norm(corners[:, :2], axis=1), piece.bounds[:, 2]
    band = ((corners[:, 2] - low) / (high - low) * LEVELS).astype(int)
    widest = [np.where(band == each, reach, -1).argmax() for each in np.unique(band)]
    between = np.linspace(low, high, LEVELS + 2)[1:-1]
    rings = (np.vstack([[(0, 0)], *piece.solid.slice(z).to_polygons()]) for z in between)
    reaches = [np.linalg.norm(ring, axis=1).max() for ring in rings]
    return np.append(corners[widest, 2].clip(low + 0.01, high - 0.01), between), np.append(reach[widest], reaches)


def _nearest(piece: Placed, z: float) -> float:
    """How near the axis it comes."""
    rings = [ring @ (1, 1j) for ring in piece.solid.slice(z).to_polygons()]
    if not rings:
        return math.inf
    start, end = np.concatenate(rings), np.concatenate([np.roll(ring, -1) for ring in rings])
    if abs(np.angle(end * start.conjugate()).sum()) > math.pi:  # its edges wind round the axis, so it is solid there
        return 0.0
    along = (-start * (end - start).conjugate()).real / (np.abs(end - start) ** 2 + 1e-12)
    return float(np.abs(start + along.clip(0, 1) * (end - start)).min())


@measure.register
def _any_turn(requirement: AnyTurn, meshes: Meshes) -> Iterator[Result]:
    for outer, inner in meshes.pairs(requirement):
        gap, reach, z = min((_nearest(outer, z) - reach, reach, z) for z, reach in zip(*_furthest(inner), strict=True))
        yield at_least(requirement, gap, requirement.least, where=(reach, 0.0, z))
