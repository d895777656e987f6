"""Where one piece bears on another, and which way the faces there look."""

from itertools import product
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold

from ttt_gen.measure.rays import ENTERING
from ttt_models.geometry.pose import Point, Vector

ACROSS, ALONG = 7, 25  # lines, in x and y


class Bearing(NamedTuple):
    """On one upright line."""

    point: Vector
    gap: float  # from the lower piece up to the other
    force: Vector  # on the upper piece, with no friction, for each newton upward
    lean: float  # of the steeper face, along x for each millimetre


def _slope(x: float, y: float, z: float) -> Point:
    return x / (z or 1e-9), y / (z or 1e-9)


def bearings(lower: Manifold, upper: Manifold, bounds: np.ndarray) -> list[Bearing]:
    """On lines spread through the bounds, wherever the upper piece lies over the lower."""
    (left, front, _), (right, back, _), found = *bounds, []
    low, high = lower.bounding_box()[2] - 1, upper.bounding_box()[5] + 1
    across, along = np.linspace(left, right, 2 * ACROSS + 1)[1::2], np.linspace(front, back, 2 * ALONG + 1)[1::2]
    for x, y in product(across.tolist(), along.tolist()):
        tops = (hit for hit in lower.ray_cast((x, y, low), (x, y, high)) if hit.crossing != ENTERING)
        undersides = [hit for hit in upper.ray_cast((x, y, low), (x, y, high)) if hit.crossing == ENTERING]
        facing = [(under.distance - top.distance, top, under) for top in tops for under in undersides]
        if facing := [each for each in facing if each[0] > -1e-4]:
            share, top, under = min(facing, key=lambda each: each[0])
            (top_x, top_y), (under_x, under_y) = _slope(*top.normal), _slope(*under.normal)
            force = ((top_x + under_x) / 2, (top_y + under_y) / 2, 1.0)
            found.append(Bearing(top.position, share * (high - low), force, max(abs(top_x), abs(under_x))))
    return found
