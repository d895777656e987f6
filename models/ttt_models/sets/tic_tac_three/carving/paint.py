"""What of a cone takes the second colour. It is chosen on the finished mesh, so no colour changes a shape."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.sizes.cones import TAPER


class Spots(NamedTuple):
    """The middle of each triangle of a cone's outside."""

    angle: np.ndarray  # radians round from +x
    x: np.ndarray  # as a face is drawn, on whichever of the two faces is nearer
    y: np.ndarray
    depth: np.ndarray  # under the plain flank
    up: np.ndarray  # how far it looks up: 1 is straight up, and -1 straight down


def whatever_is_sunk(cone: Blank, spots: Spots) -> np.ndarray:
    return (spots.depth > cone.depth / 6) & (spots.y < cone.stripes[0] - 0.01)


@dataclass(frozen=True)
class Painter:
    cone: Blank
    chosen: Callable[[Blank, Spots], np.ndarray]

    def __call__(self, middles: np.ndarray, normals: np.ndarray) -> np.ndarray:
        x, y, z = middles.T
        flank = self.cone.radius - z * TAPER
        spots = Spots(
            np.arctan2(y, x), np.arctan2(-x * np.sign(y), np.abs(y)) * flank, z, flank - np.hypot(x, y), normals[:, 2]
        )
        outside = (spots.depth < self.cone.depth + 0.3) | (spots.up > 0)
        return outside & (z > self.cone.foot / 3) & self.chosen(self.cone, spots)
