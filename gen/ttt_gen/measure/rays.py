"""Ray casting."""

import math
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


def first_entry(solid: Manifold, origins: np.ndarray, direction: np.ndarray) -> float:
    """How far parallel rays go before any of them enters the solid."""
    shortest = math.inf
    for origin, end in zip(origins.tolist(), (origins + direction * REACH).tolist(), strict=True):
        for hit in solid.ray_cast(origin, end):
            if hit.crossing == ENTERING:
                shortest = min(shortest, hit.distance * REACH)
                break
    return shortest
