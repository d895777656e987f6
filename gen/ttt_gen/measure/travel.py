"""How far one mesh can slide before it meets another, exactly.

Two polyhedra first touch with a corner on a face, or with two convex edges crossing. Rays find the first kind, and
the edges' shadows the second.
"""

import numpy as np

from ttt_gen.measure.body import Body, Placed, transformed
from ttt_gen.measure.rays import first_entry
from ttt_models.geometry.pose import Pose, Vector

RUN_UP = 0.002  # start a hair back, so that faces already in contact read as no travel
FACING = 1e-4
_PAIRS_AT_ONCE = 1_000_000


def looking_along(direction: Vector) -> Pose:
    """The rotation that takes `direction` to +z."""
    z = np.array(direction)
    x = np.cross((0.0, 1.0, 0.0) if abs(z[1]) < 0.9 else (1.0, 0.0, 0.0), z)
    x /= np.linalg.norm(x)
    return Pose(*((*axis.tolist(), 0.0) for axis in (x, np.cross(z, x), z)))


def facing(body: Body, pose: Pose, side: int) -> np.ndarray:
    """Which faces look toward +z (side 1) or -z (side -1), once placed."""
    return side * (body.normals @ np.array(pose.z[:3])) > FACING


def _front(placed: Placed, side: int, other: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The corners and convex edges that lead the way, and that lie in the shadow of the `other` bounds."""
    points, leading = transformed(placed.body.vertices, placed.pose), facing(placed.body, placed.pose, side)
    ends, beside = placed.body.ridges
    edges, corners = points[ends[leading[beside].any(axis=1)]], points[np.unique(placed.body.faces[leading])]
    low, high = other[0, :2], other[1, :2]
    return (
        corners[((corners[:, :2] >= low) & (corners[:, :2] <= high)).all(axis=1)],
        edges[((edges.max(axis=1)[:, :2] >= low) & (edges.min(axis=1)[:, :2] <= high)).all(axis=1)],
    )


def _cross(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]


def _edge_contact(lower: np.ndarray, upper: np.ndarray, best: float) -> float:
    """The least height from an edge of `lower` up to one of `upper` whose shadow it crosses, if under `best`."""
    if not len(lower) or not len(upper):
        return best
    upper_low, upper_high = upper.min(axis=1), upper.max(axis=1)
    lower = lower[lower[:, :, 2].max(axis=1) + best > upper_low[:, 2].min()]
    for chunk in np.array_split(lower, len(lower) * len(upper) // _PAIRS_AT_ONCE + 1):
        low, high = chunk.min(axis=1), chunk.max(axis=1)
        near = high[:, 2, None] + best > upper_low[:, 2]
        for axis in (0, 1):
            near &= (low[:, axis, None] <= upper_high[:, axis]) & (high[:, axis, None] >= upper_low[:, axis])
        rows, columns = np.nonzero(near)
        a, b = chunk[rows], upper[columns]
        along_a, along_b, apart = a[:, 1] - a[:, 0], b[:, 1] - b[:, 0], b[:, 0] - a[:, 0]
        turn = _cross(along_a, along_b)
        turn[np.abs(turn) < 1e-9] = np.nan  # parallel shadows meet at a corner, which the rays have covered
        s, t = _cross(apart, along_b) / turn, _cross(apart, along_a) / turn
        heights = apart[:, 2] + t * along_b[:, 2] - s * along_a[:, 2]
        met = (s >= 0) & (s <= 1) & (t >= 0) & (t <= 1) & (heights >= -RUN_UP)
        best = min(best, heights[met].min(initial=best))
    return float(best)


def distance(moving: Placed, fixed: Placed, direction: Vector) -> float:
    """Infinite if they never meet."""
    frame, up = looking_along(direction), np.array([0.0, 0.0, 1.0])
    lower, upper = Placed(moving.body, frame @ moving.pose), Placed(fixed.body, frame @ fixed.pose)
    rising, rising_edges = _front(lower, 1, upper.bounds)
    falling, falling_edges = _front(upper, -1, lower.bounds)
    best = min(first_entry(upper.solid, rising - RUN_UP * up, up), first_entry(lower.solid, falling + RUN_UP * up, -up))
    return max(0.0, _edge_contact(rising_edges, falling_edges, best - RUN_UP))
