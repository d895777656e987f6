"""Which way up a maker's added part prints best. This module loads CadQuery and scipy."""

import math
from typing import NamedTuple

import cadquery as cq
import numpy as np
from scipy.spatial import ConvexHull

STEEP_ENOUGH = math.sin(math.radians(47))  # a little over 45, for the facets of a chamfer
ON_THE_BED = 0.05  # mm
MOST_WAYS = 12
FIRM_SOLE = 0.02  # of its whole surface: a smaller sole counts against a way up
CLEARLY_BETTER = (0.7, 2.0)  # than it was drawn: a share of the overhang, and mm2 less again


class _Way(NamedTuple):
    overhang: float  # mm2
    sole: float
    down: tuple[float, ...]


def _flat_sides(points: np.ndarray) -> np.ndarray:
    """The directions of the largest sides that it could lie on."""
    hull = ConvexHull(points, qhull_options="QJ")
    first, second, third = points[hull.simplices].transpose(1, 0, 2)
    areas = np.linalg.norm(np.cross(second - first, third - first), axis=1)
    _, sides = np.unique(hull.equations[:, :3].round(2) + 0.0, axis=0, return_inverse=True)
    largest = np.argsort(-np.bincount(sides, areas), kind="stable")[:MOST_WAYS]
    return np.array([hull.equations[np.where(sides == side, areas, 0).argmax(), :3] for side in largest])


def with_least_support(solid: cq.Shape) -> tuple[cq.Shape, str]:
    """And what was done to it."""
    corners, faces = solid.copy().tessellate(0.01, 0.4)
    points = np.array([corner.toTuple() for corner in corners])
    triangles = points[faces]
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) / 2
    areas = np.linalg.norm(normals, axis=1)

    def way(down: np.ndarray) -> _Way:
        shadows, depths = normals @ down, triangles @ down
        facing_down, low = shadows > STEEP_ENOUGH * areas, depths.min(axis=1) > depths.max() - ON_THE_BED
        sole = shadows[facing_down & low].sum()
        wobble = max(0.0, FIRM_SOLE * areas.sum() - sole)
        return _Way(round(shadows[facing_down & ~low].sum() + wobble), round(sole), tuple(down.round(6) + 0.0))

    drawn = way(np.array([0.0, 0.0, -1.0]))
    best = min(map(way, _flat_sides(points)), key=lambda each: (each.overhang, -each.sole))
    if best.overhang > CLEARLY_BETTER[0] * drawn.overhang - CLEARLY_BETTER[1]:
        return solid, ""
    down = cq.Vector(*best.down)
    axis = down.cross(cq.Vector(0, 0, -1))
    turned = solid.rotate(
        (0, 0, 0), axis if axis.Length > 1e-6 else (1, 0, 0), math.degrees(down.getAngle(cq.Vector(0, 0, -1)))
    )
    return turned, "turned the way up that needs the least support"
