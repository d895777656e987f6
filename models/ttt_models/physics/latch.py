"""Forces and strain of a ridge that snaps into a groove. These are estimates: docs/checks.md gives the method."""

from dataclasses import dataclass

from ttt_models.physics import printing

MODULUS = 2500.0  # MPa, assumed for printed PLA
POISSON = 0.35
FRICTION = 0.3
RAMP = (1 + FRICTION) / (1 - FRICTION)  # pull along a 45 degree ramp, per unit of sideways force
GRAVITY = 9.81e-3  # newtons per gram

MOST_LIFT = 1.0  # mm
LEAST_HOLD = 5.0  # times the hanging weight
MOST_OPENING = 25.0  # N
MOST_STRAIN = 0.4  # per cent; PLA breaks across its layers at about 0.9


def bending(thickness: float, nozzle: float) -> float:
    """The second moment of a wall per unit of width, with its core printed as infill."""
    core = max(0.0, thickness - 2 * printing.shell(nozzle))
    return (thickness**3 - (1 - printing.INFILL) * core**3) / 12


@dataclass(frozen=True)
class Latch:
    ridges: int
    hook: float  # as printed
    lift: float  # free travel before the ridges bite, as printed
    wall: float
    height: float  # of the flat wall, from the ridge to the first fold
    span: float  # of the wall, from corner to corner
    belt: float  # the second moment that a thickened rim adds
    nozzle: float

    @property
    def push(self) -> float:
        """The force that bends one wall clear: a cantilever plate loaded at its edge, plus the belt as a beam."""
        plate = MODULUS * bending(self.wall, self.nozzle) / (1 - POISSON**2) / (0.168 * self.height**2)
        return self.hook * (plate + 192 * MODULUS * self.belt / self.span**3)

    @property
    def hold(self) -> float:
        """The straight pull that frees every ridge at once."""
        return self.ridges * RAMP * self.push

    @property
    def opening(self) -> float:
        """The thumb force that levers up one side. Ridges on the walls beside it rise half as far, at half the arm."""
        beside = max((self.hook - self.lift) / (2 * self.hook), FRICTION / RAMP) if self.ridges > 2 else 0.0
        return RAMP * self.push * (1 + beside)

    @property
    def strain(self) -> float:
        return 100 * 1.5 * self.wall * self.hook / self.height**2
