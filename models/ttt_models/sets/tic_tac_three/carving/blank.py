"""The outside of the plain cone, and how much of it may be carved."""

import math
from dataclasses import dataclass

from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.sizes import cones
from ttt_models.sets.tic_tac_three.sizes.cones import TAPER, Cone
from ttt_models.settings.chosen import Settings

DEPTHS = (0.3, 0.78)  # the least that shows, and the most that is wanted
FOOT = 1.0
FLARE = math.tan(math.radians(38))  # how far carving may come back out for each millimetre up, and still print
STRIPE_SPACING = 0.7
HAT = 0.15  # of the flank, above the stripes
GROOVE = 1.3  # nozzle widths


@dataclass(frozen=True, kw_only=True)
class Blank(Cone):
    depth: float  # that any carving may have
    nozzle: float

    @property
    def size(self) -> int:
        """1 for the smallest cone, 2 for the next, and so on."""
        return self.bands

    @property
    def foot(self) -> float:
        """The rim stays whole to this height."""
        return max(FOOT, printing.thinnest(self.nozzle))

    @property
    def chin(self) -> float:
        """How low a face may be drawn."""
        return self.foot + 0.7

    @property
    def stripes(self) -> list[float]:
        """The feet of steps for fingers, high up as on a party hat. They count its size."""
        end = self.tip_centre - max(0.0, min(2.6, HAT * 2 * (self.tip_centre - 10)))
        return self.banded(start=end, end=end, spacing=STRIPE_SPACING)

    @property
    def brow(self) -> float:
        """How high a face may be drawn."""
        return self.stripes[0] - 0.6

    @property
    def flare(self) -> float:
        """The height in which carving may come back out to the flank."""
        return self.depth / (TAPER + FLARE)

    @property
    def groove(self) -> float:
        """The narrowest that prints."""
        return GROOVE * self.nozzle

    @property
    def ridge(self) -> float:
        """The narrowest that may stand between two grooves."""
        return 1.1 * printing.thinnest(self.nozzle) + 0.02


def hollowed(cone: Cone, settings: Settings) -> Cone:
    """With the hollow that it has when it is carved."""
    return cones.sized(settings, carved=True)[cone.bands - 1]


def blank(cone: Cone, settings: Settings) -> Blank:
    """It has no hollow, so one carving serves every fit. Its depth will leave a wall of two lines."""
    spare = cone.radius - hollowed(cone, settings).mouth - cones.thinnest_wall(settings)
    depth = round(min(spare, DEPTHS[1]), 3)
    return Blank(radius=cone.radius, bands=cone.bands, band_depth=cone.band_depth, depth=depth, nozzle=settings.nozzle)
