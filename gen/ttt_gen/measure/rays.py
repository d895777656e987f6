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


def first_entry(solid: Manifold, rays: np.ndarray, direction: Vector, reach: float, enough: float) -> float:
    """How far parallel rays go before any enters the solid, if under `reach`.

    Each ray is an origin, and a distance before which it cannot enter. So they are tried from the front, and dropped
    once they cannot win. The search also ends at a distance of `enough`.
    """
    cast, shortest, (dx, dy, dz) = solid.ray_cast, reach, direction
    for x, y, z, soonest in rays[np.argsort(rays[:, 3])].tolist():
        if shortest <= enough or soonest >= shortest:
            break
        for hit in cast((x, y, z), (x + dx * shortest, y + dy * shortest, z + dz * shortest)):
            if hit.crossing == ENTERING:
                shortest *= hit.distance
                break
    return shortest
