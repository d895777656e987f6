"""How far one mesh can slide before it meets another, exactly.

Two polyhedra first touch with a corner on a face, or with two convex edges crossing. Rays find the first kind, and
the edges' shadows the second.
"""

import math
from functools import cached_property

import numpy as np
from scipy.spatial import KDTree

from ttt_gen.measure.body import Body, Placed, transformed
from ttt_gen.measure.rays import first_entry
from ttt_models.geometry.pose import Pose, Vector

RUN_UP = 0.002  # start a hair back, so that faces already in contact read as no travel
CONTACT = 1e-5  # mm: nearer than this, STL's own precision cannot tell
FACING = 1e-4
_TOGETHER = 150  # edges


def looking_along(direction: Vector) -> Pose:
    """The rotation that takes `direction` to +z."""
    z = np.array(direction)
    x = np.cross((0.0, 1.0, 0.0) if abs(z[1]) < 0.9 else (1.0, 0.0, 0.0), z)
    x /= np.linalg.norm(x)
    return Pose(*((*axis.tolist(), 0.0) for axis in (x, np.cross(z, x), z)))


def facing(body: Body, pose: Pose, side: int) -> np.ndarray:
    """Which faces look toward +z (side 1) or -z (side -1), once placed."""
    return side * (body.normals @ np.array(pose.z[:3])) > FACING


class _Front:
    """The side of a body that leads the way: toward +z for side 1, or -z for -1."""

    def __init__(self, placed: Placed, side: int) -> None:
        self.body, self.side = placed.body, side
        self.back, self.bounds = placed.pose.inverse(), placed.bounds
        self.points = transformed(placed.body.vertices, placed.pose)
        self.leading = facing(placed.body, placed.pose, side)
        used = np.zeros(len(self.points), dtype=bool)
        used[placed.body.faces[self.leading]] = True
        self.corners = self.points[used]
        self.foremost = side * (side * self.corners[:, 2]).max(initial=-np.inf)

    def shoot(self, other: "_Front", reach: float) -> float:
        """From this front's corners, starting a run-up back, to the other body."""
        (low, high), plan = other.bounds[:, :2], self.corners[:, :2]
        origins = self.corners[((plan >= low) & (plan <= high)).all(axis=1)] - (0, 0, self.side * RUN_UP)
        # It is cheaper to move the rays to that body than the body to the rays.
        rays = np.column_stack([transformed(origins, other.back), self.side * (other.foremost - origins[:, 2])])
        return first_entry(other.body.solid, rays, other.back.rotated((0, 0, self.side)), reach, RUN_UP + CONTACT)

    @cached_property
    def _ridges(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Its convex edges, and the low and high corners of their bounds."""
        ends, beside = self.body.topology.ridges, self.body.topology.beside_ridges
        edges = self.points[ends[self.leading[beside[:, 0]] | self.leading[beside[:, 1]]]]
        return edges, np.minimum(edges[:, 0], edges[:, 1]), np.maximum(edges[:, 0], edges[:, 1])

    def edges(self, other: "_Front", reach: float) -> np.ndarray:
        """The convex edges that could meet the other front within `reach`."""
        (low, high), (edges, least, most) = other.bounds, self._ridges
        near = self.side * (other.foremost - (most if self.side > 0 else least)[:, 2]) < reach
        for axis in (0, 1):
            near &= (most[:, axis] >= low[axis]) & (least[:, axis] <= high[axis])
        return edges[near]


def _cross(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]


def _may_meet(low: np.ndarray, high: np.ndarray, over_low: np.ndarray, over_high: np.ndarray, up: float) -> np.ndarray:
    """Whether boxes meet the boxes over them, if raised by `up`."""
    near = high[..., 2] + up > over_low[:, 2]
    for axis in (0, 1):
        near &= (low[..., axis] <= over_high[:, axis]) & (high[..., axis] >= over_low[:, axis])
    return near


def _edge_contact(lower: np.ndarray, upper: np.ndarray, best: float) -> float:
    """The least height from an edge of `lower` up to one of `upper` whose shadow it crosses, if under `best`."""
    if not len(lower) or not len(upper):
        return best
    upper_low, upper_high = np.minimum(upper[:, 0], upper[:, 1]), np.maximum(upper[:, 0], upper[:, 1])
    # Edges that are near each other are taken together, so that most of the others can be ruled out at once.
    for chunk in np.array_split(lower[KDTree(lower[:, 0] + lower[:, 1]).indices], len(lower) // _TOGETHER + 1):
        low, high = np.minimum(chunk[:, 0], chunk[:, 1]), np.maximum(chunk[:, 0], chunk[:, 1])
        nearby = np.flatnonzero(_may_meet(low.min(axis=0), high.max(axis=0), upper_low, upper_high, best))
        rows, columns = np.nonzero(_may_meet(low[:, None], high[:, None], upper_low[nearby], upper_high[nearby], best))
        a, b = chunk[rows], upper[nearby[columns]]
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
    frame = looking_along(direction)
    lower = _Front(Placed(moving.body, frame @ moving.pose), 1)
    upper = _Front(Placed(fixed.body, frame @ fixed.pose), -1)
    past = float(upper.bounds[1, 2] - lower.bounds[0, 2]) + 1  # by then they have gone by each other
    best = upper.shoot(lower, lower.shoot(upper, past + RUN_UP)) - RUN_UP
    if best > CONTACT:
        best = _edge_contact(lower.edges(upper, best), upper.edges(lower, best), best)
    return math.inf if best > past - 0.5 else max(0.0, best)
