"""A few flat shapes as rings of points, about the origin, reaching to 1 at their furthest side."""

import math

from ttt_models.geometry.polygons import Region, centred
from ttt_models.geometry.pose import rotated_point

RING_HOLE = 0.52  # of its radius
STAR_NOTCH = 0.47  # likewise
HEART_LOBE = 0.56  # the radius of each, when their centres are 1 apart
HEART_POINT = -1.22  # below those centres
STEP = 4  # degrees


def ring() -> Region:
    return tuple(
        tuple(rotated_point((radius, 0), angle) for angle in range(0, 360, STEP)) for radius in (1.0, RING_HOLE)
    )


def star() -> Region:
    return centred([[rotated_point((0, STAR_NOTCH if corner % 2 else 1.0), 36 * corner) for corner in range(10)]])


def heart() -> Region:
    """Two round lobes, and the tangents from them to a point."""
    to_point = math.degrees(math.atan2(HEART_POINT, -0.5))
    start = to_point + math.degrees(math.acos(HEART_LOBE / math.hypot(0.5, HEART_POINT)))
    end = math.degrees(math.acos(-0.5 / HEART_LOBE))  # where the lobes meet
    count = round((end - start) / STEP)
    spokes = (rotated_point((HEART_LOBE, 0), start + (end - start) * index / count) for index in range(count + 1))
    right = [(0.5 + x, y) for x, y in spokes]
    return centred([[(0.0, HEART_POINT), *right, *((-x, y) for x, y in reversed(right[:-1]))]])
