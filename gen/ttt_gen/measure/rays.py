"""Ray casting."""

from collections.abc import Sequence

import numpy as np
from manifold3d import Manifold

from ttt_models.geometry.pose import Vector

REACH = 4000.0  # mm: further than any set is long
ENTERING = 1


def crossings(solid: Manifold, origin: Sequence[float], direction: Vector, reach: float = REACH) -> list[float]:
    """The distance to each surface along a ray."""
    (x, y, z), (dx, dy, dz) = origin, direction
    hits = solid.ray_cast((x, y, z), (x + dx * reach, y + dy * reach, z + dz * reach))
    return [hit.distance * reach for hit in hits]


def first_entry(solid: Manifold, origins: np.ndarray, side: int, nearest: float, reach: float, enough: float) -> float:
    """How far vertical rays go before any enters the solid, if under `reach`. They run up for side 1, or down for -1.

    No entry lies before the height `nearest`, so rays are tried from the front and dropped once they cannot win.
    The search also ends at a distance of `enough`.
    """
    cast, shortest = solid.ray_cast, reach
    for x, y, z in origins[np.argsort(-side * origins[:, 2])].tolist():
        if shortest <= enough or side * (nearest - z) >= shortest:
            break
        for hit in cast((x, y, z), (x, y, z + side * shortest)):
            if hit.crossing == ENTERING:
                shortest *= hit.distance
                break
    return shortest
