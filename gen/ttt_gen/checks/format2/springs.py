"""Snaps whose springs are fingers: cantilevers that lie along the layers, each with a barb near its tip.

A `give` is a deflection under one newton, times the modulus, so it belongs to a shape alone.
"""

import math
from dataclasses import dataclass, replace

from ttt_models.description.requirements import Opening
from ttt_models.physics import printing
from ttt_models.physics.materials import Material

POISSON = 0.35
FRICTION = 0.3
GRAVITY = 9.81e-3  # newtons per gram
ROOT, TWIST, ROLL = 0.3, 0.43, 21.0  # these, and the next two, are fitted to finite-element solves
WALL_GIVE, WALL_POWER = 0.19, 0.63
WALL_MOMENT = 0.4  # that a push on its free edge bends a wall with, for each newton

CATCH = math.radians(45)  # the face of a barb that holds, from the way it moves: the steepest that prints


def ramp(angle: float) -> float:
    """The force along a ramp's way, for each newton across it."""
    return math.tan(min(angle + math.atan(FRICTION), math.radians(89)))


def root_length(*, length: float, thickness: float, free: float) -> float:
    """How much longer than it is a finger bends, because what it grows from gives too.

    `free` is the height of its root that nothing stands behind. That much of the wall twists.
    """
    return ROOT * thickness + TWIST * free**2 / length


def floor_give(*, floor: float, load_height: float) -> float:
    """Of a wall that rolls outward on the floor that it stands on, pushed at a height above that floor's underside."""
    return ROLL * (load_height - floor / 2) ** 2 / floor**3


def wall_give(*, from_corner: float, thickness: float, height: float) -> float:
    """Of the free edge of a box's wall, pushed near a corner."""
    rigidity = thickness**3 / (12 * (1 - POISSON**2))
    return WALL_GIVE * from_corner**2 * (height / from_corner) ** WALL_POWER / rigidity


def solid_share(thickness: float, nozzle: float) -> float:
    """The share of its stiffness that a wall keeps when its core is printed as infill."""
    core = max(0.0, thickness - 2 * printing.shell(nozzle))
    return 1 - (1 - printing.INFILL) * (core / thickness) ** 3


@dataclass(frozen=True, kw_only=True)
class Spring:
    """One finger, and what its barb catches on."""

    give: float
    thickness: float
    stress: float  # at its root, for each newton on the barb
    hook: float  # as printed
    lead: float  # the angle of the barb's way in
    catch: float = CATCH
    wall: float = math.inf  # the thickness of what it catches on, if that is a wall that bends too
    wall_give: float = 0.0

    def fattened(self, error: float) -> "Spring":
        """With every wall printed `error` further out: a deeper hook, on a thicker finger."""
        finger, wall = (max(0.01, 1 + 2 * error / thickness) for thickness in (self.thickness, self.wall))
        return replace(
            self,
            hook=self.hook + 2 * error,
            give=self.give / finger**3,
            stress=self.stress / finger**2,
            wall=self.wall * wall,
            wall_give=self.wall_give / wall**3,
        )

    def push(self, modulus: float, shift: float = 0.0, nozzle: float = math.inf) -> float:
        """The sideways force that clears the hook, `shift` deeper. Given a nozzle, cores are infill."""
        wall = self.wall_give and self.wall_give / solid_share(self.wall, nozzle)
        return modulus * max(0.0, self.hook + shift) / (self.give / solid_share(self.thickness, nozzle) + wall)


@dataclass(frozen=True, kw_only=True)
class FingerSnap:
    """Springs that work together. Each figure is for the worse end of the `play` across their hooks."""

    springs: tuple[Spring, ...]
    opens: Opening
    material: Material
    nozzle: float
    play: float = 0.0  # as printed

    def fattened(self, error: float) -> "FingerSnap":
        springs = tuple(spring.fattened(error) for spring in self.springs)
        return replace(self, springs=springs, play=self.play and max(0.0, self.play - 2 * error))

    def _deepest(self, spring: Spring) -> float:
        return spring.push(self.material.stiff, self.play)

    @property
    def closing(self) -> float:
        """To press it shut. One that opens by pressing also shuts a spring at a time."""
        if self.opens == "press":
            return max(self._deepest(spring) * ramp(spring.lead) for spring in self.springs)
        return sum(spring.push(self.material.stiff) * ramp(spring.lead) for spring in self.springs)

    @property
    def hold(self) -> float:
        """Its weakest spring lets go first, so every spring counts as that one."""
        pulls = (
            spring.push(self.material.soft, -self.play, self.nozzle) * ramp(spring.catch) for spring in self.springs
        )
        return len(self.springs) * min(pulls)

    @property
    def straight_pull(self) -> float:
        """Play deepens one hook as it eases the one opposite, so their sum keeps."""
        return sum(spring.push(self.material.stiff) * ramp(spring.catch) for spring in self.springs)

    @property
    def opening(self) -> float:
        if self.opens == "press":
            return max(map(self._deepest, self.springs))
        if self.opens == "lift":
            return len(self.springs) / 2 * max(self._deepest(spring) * ramp(spring.catch) for spring in self.springs)
        return self.straight_pull

    @property
    def strain_along(self) -> float:
        return 100 * max(self._deepest(spring) * spring.stress for spring in self.springs) / self.material.stiff

    @property
    def strain_across(self) -> float:
        """In the walls that the barbs catch on, taken as all across their layers."""
        stress = max(6 * WALL_MOMENT * self._deepest(spring) / spring.wall**2 for spring in self.springs)
        return 100 * stress / self.material.stiff
