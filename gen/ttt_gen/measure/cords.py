"""A cord as a solid."""

from functools import lru_cache
from itertools import pairwise

from manifold3d import Manifold, OpType

from ttt_models.description.scene import Cord


@lru_cache(maxsize=8)
def solid(cord: Cord) -> Manifold:
    ball = Manifold.sphere(cord.diameter / 2, 16)
    runs = [(ball.translate(start) + ball.translate(end)).hull() for start, end in pairwise(cord.points)]
    return Manifold.batch_boolean(runs, OpType.Add)
