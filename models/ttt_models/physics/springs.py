"""The one spring of every snap: a flat beam that lies along the layers, where printed plastic is strongest.

These are the textbook's formulas. They size a spring; the checks then measure it on its mesh.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from ttt_models.physics import printing
from ttt_models.physics.materials import Material

POISSON = 0.35
FRICTION = 0.3
GRAVITY = 9.81e-3  # newtons per gram
RELEASE = math.radians(45)  # the face of a barb that holds, from the way it moves: the flattest that prints
THICKEST, WIDEST_CORE = 2.6, 1.0  # past these, too much of it is printed as infill. A stiffer spring is made shorter


class Ends(NamedTuple):
    """How a beam is held. With E its modulus, h its height, t its thickness, a its arm and d its travel:"""

    stiffness: float  # times E h (t / a)^3
    strain: float  # times t d / a^2


BOTH_ENDS = Ends(stiffness=2.0, strain=3.0)  # two arms, each from a fixed end to a middle that stays level
ONE_END = Ends(stiffness=0.25, strain=1.5)  # a cantilever


@dataclass(frozen=True, kw_only=True)
class Spring:
    arm: float  # the length that bends, from a fixed end to where it is pushed
    thickness: float
    height: float


@dataclass(frozen=True, kw_only=True)
class Duty:
    """What a spring is asked to do: to push back with `force` when it is bent by `travel`, in a stiff brand."""

    force: float
    travel: float
    height: float
    material: Material
    usable_strain: (
        float  # the share of the material's limit that it is drawn to. Its barbs stiffen it, and take the rest
    )
    ends: Ends = BOTH_ENDS

    @property
    def slenderness(self) -> float:
        """Its arm over its thickness. Every spring of this proportion has the same stiffness."""
        return (self.ends.stiffness * self.material.stiff * self.height * self.travel / self.force) ** (1 / 3)

    def spring(self, *, arm: float, nozzle: float) -> Spring:
        """With an arm as near to `arm` as the nozzle and the material's strain allow."""
        strain = self.usable_strain * self.material.strain_along / 100
        unstrained = self.ends.strain * self.travel / (strain * self.slenderness**2)
        wanted = min(arm / self.slenderness, THICKEST, 2 * printing.shell(nozzle) + WIDEST_CORE)
        thickness = max(wanted, unstrained, printing.thinnest(nozzle))
        return Spring(arm=round(thickness * self.slenderness, 2), thickness=round(thickness, 3), height=self.height)


def ramp(angle: float) -> float:
    """The force along a ramp's way, for each newton across it."""
    return math.tan(min(angle + math.atan(FRICTION), math.radians(89)))


def following(share: float) -> float:
    """How far a point of an arm moves, for each millimetre of the middle, if it lies this share of the way out."""
    return 1 - 3 * share**2 + 2 * share**3


def solid_share(thickness: float, nozzle: float) -> float:
    """The share of its stiffness that a wall keeps when its core is printed as infill."""
    core = max(0.0, thickness - 2 * printing.shell(nozzle))
    return 1 - (1 - printing.INFILL) * (core / thickness) ** 3
