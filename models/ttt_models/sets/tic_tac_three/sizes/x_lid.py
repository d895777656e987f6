r"""The X. It stands on a square plate, whose rim is freed by four slits as springs. Hooks under the roof hold them.

    ________________   __________________________
    face            | |  roof
                    |_|______________  __________
                    |     ___         |  |
    plate __________|    |rim|        |  |  hook
    _______________| slit|__/        /   |   <- its catch
                                    |    |
                                     \___|   <- its lead

It goes in from inside the cover, so its face is whole, and can be any shape. The hooks never change: the X does.
"""

import math
from dataclasses import dataclass

from ttt_models.physics import printing, springs
from ttt_models.physics.springs import Duty, Spring
from ttt_models.sets.tic_tac_three.settings import X_FIT
from ttt_models.sets.tic_tac_three.sizes.cones import FLANK, TAPER, TIP_RADIUS
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import CLEARANCE

PLATE = 0.9
RIM_HEIGHT = 3.4
LEAST_RIM = 0.6  # above the plate
STRUT = 1.28  # its width. Four run in from the corners of the rim, and carry the face
SPARE = 0.1  # in a slit, and between a slit and a strut
FLANGE = 1.2  # of plate behind the window's edge, so that no gap shows through
LARGEST = 75.0  # half the plate

HOOK = 0.7  # as printed
HOOKS = (0.6, 0.77)  # the least and most that `fits.x` gives
LEAST_DRAWN_HOOK = 0.3
HOOK_WIDTH = 4.0
HOOK_GAP = 0.25  # between the rim at its largest and a hook's post
HOOK_END = 0.95  # the thickness of its end
HOOK_HEEL = 1.7  # how much thicker a post is at the roof than at its end
CREST = 0.4  # the height of a hook's flat
LEAD = math.radians(15)
USABLE_STRAIN = 0.92
ROOT = 2.0  # thicknesses: a spring's corners give, as if it were this much longer at each end
HOLD = 15.52  # N, at the shallowest hook and in a soft brand
FIRMEST = 22.0  # N, to press it in
CHAMFER_LOSS = 0.14  # over a spring's thickness: the share of its stiffness that its catch takes
THIN_WALLS = 0.3  # of what a fine printer does not swell, which is kept on the shallowest hook


@dataclass(frozen=True, kw_only=True)
class Frame:
    """What the X and the cover agree on, whatever the tuning. Distances are from the centre."""

    spring: Spring
    half: float  # to the outside of the rim, as printed
    plate: float  # its thickness
    slit: float
    strut: float
    post: float  # the thickness of a hook at its end

    @property
    def span(self) -> float:
        return 2 * self.spring.arm

    @property
    def tip(self) -> float:
        """To a hook's crest."""
        return self.half - HOOK

    @property
    def back(self) -> float:
        """To a hook's post."""
        return self.tip + HOOKS[1] + HOOK_GAP

    @property
    def end(self) -> float:
        """To the start of a hook's lead, which is just clear of the largest rim."""
        return self.tip + HOOKS[1] + SPARE

    @property
    def hook_height(self) -> float:
        return self.spring.height + CREST + (self.end - self.tip) / math.tan(LEAD)

    @property
    def clear_of_cones(self) -> float:
        """How far beyond the rim a stack must stand, for its tip to miss a hook."""
        cone = TIP_RADIUS / math.cos(FLANK) + (self.hook_height - TIP_RADIUS) * TAPER
        return self.end - self.half + self.post + cone

    @property
    def room(self) -> float:
        """Half the square that the window may fill."""
        return self.half - self.spring.thickness - self.slit - FLANGE


@dataclass(frozen=True, kw_only=True)
class Window:
    emblem: str  # its name, or its drawing
    half: float  # its width
    nozzle: float  # which decides how much of a drawing can be printed


@dataclass(frozen=True, kw_only=True)
class XLid:
    """Printed face up, with z = 0 on the back of its plate."""

    frame: Frame
    window: Window
    roof: float  # the cover's thickness, which the face fills
    gap: float  # round the face
    hook: float  # how far the rim reaches past the hooks' crests
    slack: float


def _stiffness(settings: Settings, spring: Spring) -> float:
    """What each spring needs in a stiff brand, in N/mm, to hold after all that it loses in a soft one."""
    ends = (spring.arm / (spring.arm + spring.thickness * ROOT)) ** 3
    kept = ends * (1 - CHAMFER_LOSS / spring.thickness) * springs.solid_share(spring.thickness, settings.nozzle)
    holding = HOLD / 4 / springs.ramp(springs.CATCH) / HOOKS[0] * settings.material.stiff / settings.material.soft
    return min(holding / kept, FIRMEST / 4 / springs.ramp(LEAD) / HOOK)


def frame(settings: Settings, *, pitch: float) -> Frame:
    """As large as fits between the stacks of a board with this pitch, or else as small as its springs allow."""
    thinnest = printing.thinnest(settings.nozzle)
    plate = max(PLATE, thinnest)
    slit = HOOKS[1] + printing.swell(CLEARANCE.high) + SPARE
    strut = max(STRUT, thinnest)
    corner = slit / 2 + (slit + strut + 2 * SPARE) / math.sqrt(2)  # from a spring's end to the inside of the next
    corner += HOOK - LEAST_DRAWN_HOOK  # a looser X is smaller, and its springs are as long

    def drawn(spring: Spring, half: float) -> Frame:
        return Frame(
            spring=spring,
            half=round(half, 2),
            plate=plate,
            slit=slit,
            strut=strut,
            post=max(HOOK_END, thinnest + SPARE),
        )

    spring = Spring(arm=LARGEST, thickness=thinnest, height=max(RIM_HEIGHT, plate + LEAST_RIM))
    half = min(pitch - drawn(spring, 0).clear_of_cones, LARGEST)
    for _ in range(5):  # what a spring loses depends on the spring
        force = _stiffness(settings, spring) * HOOKS[1]
        duty = Duty(
            force=force, travel=HOOKS[1], height=spring.height, material=settings.material, usable_strain=USABLE_STRAIN
        )
        spring = duty.spring(arm=(half - corner) / (1 + 1 / duty.slenderness), nozzle=settings.nozzle)
    return drawn(spring, max(half, spring.arm + corner + spring.thickness))


def sized(settings: Settings, frame: Frame, *, window: Window, roof: float) -> XLid:
    # A printer whose walls do not swell needs a larger catch, which weakens the spring.
    shallowest = HOOKS[0] + THIN_WALLS * max(0.0, CLEARANCE.default - settings.clearance)
    printed = min(max(HOOK - settings[X_FIT], shallowest), HOOKS[1])
    return XLid(
        frame=frame,
        window=window,
        roof=roof,
        gap=round(printing.sliding_gap(settings.clearance) + settings[X_FIT], 4),
        hook=round(max(printed - printing.swell(settings.clearance), LEAST_DRAWN_HOOK), 3),
        slack=springs.slack(settings.clearance),
    )
