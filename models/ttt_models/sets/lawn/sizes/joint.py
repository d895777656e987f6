"""The printed grid's joint: a T that drops into a socket, and two fingers that click over the socket's cheeks.

    From above                                  Through the barbs

    ======________________                       |  | |      | |  |
          (____slot___  v_|  finger              |  |_|  T   |_|  |
    tongue        __|--|    socket               |   >        <   |
          (-----------  ^-|                      |  |-|      |-|  |

The T holds every way along the ground, and the barbs hold up and down alike. It is the same either way up.
"""

from dataclasses import dataclass

from ttt_models.geometry.outline import Corner
from ttt_models.physics import printing, springs
from ttt_models.physics.springs import Duty, Spring
from ttt_models.settings.chosen import Settings

HEIGHT = 14.0
HALF_BAR = 8.1  # half its width, between the joints
STEM, HEAD = 6.8, 10.0  # across the T
LUG, REACH = 4.2, 8.6  # from the joint's middle to the back of the socket's lugs, and to the T's end
CHEEK = 5.7  # beside the T, where the socket is weakest
BACK = 3.0  # of the socket, behind the T
FLARE = 4.0  # the length over which a bar widens into a socket
ROOT = 2.0  # of whole knuckle, behind a finger
WIDEST_GAP = 0.62  # that any clearance asks for, so that the bar's width never changes with it
SLOT = 1.6
ENGAGEMENT = 1.0  # as printed
BARB, BARB_WIDTH, CREST = 6.6, 2.5, 0.4  # from the joint's middle; along its finger; its height
FINGER_LENGTH = 21.0  # unless strain or the nozzle asks for more
LIFT = 0.04
OVERHANG = 2.2  # of a finger, past its barb
PULLS = (45.0, 57.0)  # N to part it. The second is for thick fingers, which lose more to infill
USABLE_STRAIN = 0.85


@dataclass(frozen=True, kw_only=True)
class Joint:
    """Seen from its middle: the tongue comes from -x, and the socket from +x."""

    half: float  # of the socket's width
    gap: float
    engagement: float
    finger: float  # its thickness
    finger_length: float

    @property
    def root(self) -> float:
        return BARB - self.finger_length

    @property
    def knuckle(self) -> float:
        """Half the width over the fingers."""
        return self.half + self.gap + self.finger

    @property
    def tongue_length(self) -> float:
        """Of bar that a tongue takes up, behind the joint's middle."""
        return -self.root + ROOT + FLARE

    @property
    def socket_length(self) -> float:
        return REACH + WIDEST_GAP + BACK + FLARE

    def tongue(self) -> list[Corner]:
        """Its corners from one side of the bar to the other, anticlockwise."""
        back, body, neck = self.half + self.gap, self.half + self.gap - SLOT, LUG + self.gap
        side = [
            (-self.tongue_length, HALF_BAR, 0),
            (self.root - ROOT, self.knuckle, 0),
            (BARB + OVERHANG, self.knuckle, 0),
            (BARB + OVERHANG, back, 0),
            (self.root, back, 0),
            (self.root, body, 0),
            (0, body, 0),
            (0, STEM / 2, 0),
            (neck, STEM / 2, 0),
            (neck, HEAD / 2, 0),
            (REACH, HEAD / 2, 0),
        ]
        return [*((x, -y, radius) for x, y, radius in side), *reversed(side)]

    def socket(self) -> list[Corner]:
        """Likewise, but turned to lie toward -x, as the end of its own segment."""
        stem, head = STEM / 2 + self.gap, HEAD / 2 + self.gap
        side = [
            (-self.socket_length, HALF_BAR, 0),
            (FLARE - self.socket_length, self.half, 0),
            (-self.gap, self.half, 0),
            (-self.gap, stem, 0),
            (-LUG, stem, 0),
            (-LUG, head, 0),
            (-REACH - self.gap, head, 0),
        ]
        return [*((x, -y, radius) for x, y, radius in side), *reversed(side)]


def sized(settings: Settings) -> Joint:
    finger = Spring(arm=FINGER_LENGTH, thickness=printing.thinnest(settings.nozzle), height=HEIGHT)
    for _ in range(4):  # the infill depends on the finger
        pull = min(PULLS[0] / springs.solid_share(finger.thickness, settings.nozzle), PULLS[1])
        duty = Duty(
            force=pull / 2 / springs.ramp(springs.RELEASE),
            travel=ENGAGEMENT,
            height=HEIGHT,
            material=settings.material,
            usable_strain=USABLE_STRAIN,
            ends=springs.ONE_END,
        )
        finger = duty.spring(arm=FINGER_LENGTH, nozzle=settings.nozzle)
    return Joint(
        half=round(HEAD / 2 + WIDEST_GAP + CHEEK, 2),
        gap=printing.sliding_gap(settings.clearance),
        engagement=ENGAGEMENT - printing.overextrusion(settings.clearance),
        finger=finger.thickness,
        finger_length=finger.arm + BARB_WIDTH / 2,
    )
