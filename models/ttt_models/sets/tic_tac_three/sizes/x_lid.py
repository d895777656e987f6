r"""The X. Four struts run out from it, and each ends in two fingers. A hook under the roof holds each finger.

    From above                               Facing a finger
       _[]_______n_______[]_  hooks          __________________________  roof
      |_________   _________| fingers        _________________   |    |
                | |                                          |   |    |
         \\     | |     //    strut           finger        /   /     |  <- its catch
          \\____| |____//                    ______________/   |      |
                 face                                          |______|  <- its lead

The catch slopes along the finger, and so needs no support. But it is square to the way that the finger bends, so no
push on the X can slide it off. The X goes in from inside the cover, so its face is whole, and can be any shape. The
hooks stand between the stacks, where no cone can reach them. They never change: the X does.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ttt_models.physics import fitted, printing, springs
from ttt_models.physics.materials import MATERIALS
from ttt_models.physics.springs import Spring
from ttt_models.sets.tic_tac_three.settings import X_FIT
from ttt_models.sets.tic_tac_three.sizes.cones import under_tip
from ttt_models.sets.tic_tac_three.sizes.emblem import FLANGE, Window
from ttt_models.settings.chosen import Settings

ENGAGEMENT = 0.8  # as printed
ENGAGEMENTS = (0.65, 0.88)  # the least and most that `fits.x` gives
LEAST_DRAWN = 0.3
CATCH = 1.5  # its length along the finger
CATCH_DEPTH = 2.2  # under the roof, at the finger's tip
END_GAP = 0.6  # beyond that tip
NIB = 0.95  # how far a hook's lead leans, which is more than the deepest finger needs
HOOK_GAP = 0.25  # from there to its post
HOOK_END = 0.95  # the thickness of its end
POST = 3.35  # its thickness at the roof, in PLA
CREST = 0.4  # the height of its upright tip, below the catch
LEAD = math.radians(13)
SLACK = 0.08  # over a catch, as printed
OVER_FINGER = 0.4  # up to the roof, so that a thumb can press it past a catch that has printed fat
BEHIND_FINGER = 1.7  # room for its tip's whole travel
NOSE = 1.0  # of strut beyond the fingers, so that a loose cone meets that first
LONG_NOSE = 1.35  # where a very loose cone could slide round that. It still misses the roof's rings
NOSE_CORNER = 0.6
NOSE_ROOM = 1.0  # from there to a cone that is in the middle of its post
STRUT_SHARE = 0.075  # half its width, of the distance to the fingers
WIDEST_FACE = 0.84  # of the frame. A push further out would load one finger more
LARGEST = 75.0  # from the centre to the fingers
# These two powers are rules of thumb that only size the parts. The check `x-held` then measures what those hold.
CORE_PENALTY = 2  # that check takes the solid share off a finger's strength once. It is taken twice here, for a margin
POST_GROWTH = 0.7  # with weaker layers: between 1 for a post that is only pulled, and 1/2 for one that is only bent
USABLE_STRAIN = 0.97
FIRMEST = 24.0  # N, to press it in
# A finger's thickness, and the wall error that it is drawn to survive. A small case has room only for the later ones.
FINGERS = ((1.4, 0.1), (1.28, 0.1), (1.28, 0.06), (1.15, 0.05), (1.07, 0.03))


@dataclass(frozen=True, kw_only=True)
class Frame:
    """What the X and the cover agree on, whatever the tuning. Distances are from the centre."""

    spring: Spring  # a finger, as far as its hook
    half: float  # to the outside of the fingers, as printed
    post: float  # the thickness of a hook at its catch
    post_end: float

    @property
    def strut(self) -> float:
        """Half its width."""
        return round(STRUT_SHARE * self.half, 2)

    @property
    def hook_start(self) -> float:
        """Along a side."""
        return self.strut + self.spring.arm

    @property
    def finger_tip(self) -> float:
        return self.hook_start + CATCH

    @property
    def hook_width(self) -> float:
        return CATCH + END_GAP + max(self.post_end, self.post / 2)

    @property
    def hook_end(self) -> float:
        return self.hook_start + self.hook_width

    @property
    def depth(self) -> float:
        """From the back of the X to the roof."""
        return self.spring.height + OVER_FINGER

    @property
    def tip(self) -> float:
        """To a hook's crest."""
        return self.half - ENGAGEMENT

    @property
    def back(self) -> float:
        """To a hook's post."""
        return self.tip + NIB + HOOK_GAP

    @property
    def crest(self) -> float:
        """How far under the roof a hook's lead starts."""
        return CATCH_DEPTH + CATCH + CREST

    @property
    def hook_height(self) -> float:
        return self.crest + NIB / math.tan(LEAD)

    @property
    def room(self) -> float:
        """Half the square that the window may fill."""
        return min(self.half - self.spring.thickness - BEHIND_FINGER - FLANGE, WIDEST_FACE * self.half)

    @property
    def back_half(self) -> float:
        """Half the square that holds the back of any emblem."""
        return self.room + FLANGE

    def clears(self, *, pitch: float, play: float) -> bool:
        r"""Whether stacks that can slide by `play` miss the hooks and fingers, with their tips against the roof.

            .--.            .--.    stacks, from above, `pitch` from the centre
           (    )          (    )
            '--'  \       / '--'
        straight_on|  to_hook
          ____n_______[]__          the strut's nose, a finger and its hook
        """
        at_hook, at_finger = under_tip(self.hook_height), under_tip(self.depth)
        beside_hook = min(self.hook_start, pitch - self.hook_end)
        to_hook = math.hypot(max(0.0, pitch - self.back - self.post), beside_hook) - at_hook
        straight_on = pitch - self.half - at_finger  # where the nose stops it
        past_nose = self.strut + math.sqrt(NOSE * (2 * at_finger - NOSE))
        to_finger = math.hypot(straight_on, past_nose)
        return min(to_hook, to_finger) >= play and straight_on >= NOSE + NOSE_ROOM


@dataclass(frozen=True, kw_only=True)
class XLid:
    """Printed face up, with z = 0 on its back."""

    frame: Frame
    window: Window
    roof: float  # the cover's thickness, which the face fills
    gap: float  # round the face
    engagement: float  # how far the fingers reach past the hooks' crests
    slack: float  # over their catches
    nose: float


def _finger(settings: Settings, thickness: float, error: float) -> Spring:
    """As short as bends safely when it prints fat, and as tall as bears its load when it prints thin."""
    material, fat, travel = settings.material, thickness + 2 * error, max(ENGAGEMENT + 2 * error, ENGAGEMENTS[1])
    solid = springs.solid_share(thickness, settings.nozzle)  # 1, unless a fine nozzle leaves it a core of infill
    thin = (thickness - 2 * error) * solid**CORE_PENALTY
    arm = math.sqrt(springs.ONE_END.strain * fat * travel / (USABLE_STRAIN * material.strain_along / 100))
    for _ in range(4):  # a taller finger is stiffer, and so must be longer again
        height = math.sqrt(6 * fitted.FINGER_LOAD * (arm + CATCH / 2) / (material.strength * thin))
        push = FIRMEST / 8 / springs.ramp(LEAD)
        arm = max(arm, fat * (springs.ONE_END.stiffness * material.stiff * height * travel / push) ** (1 / 3))
    return Spring(arm=round(arm, 2), thickness=thickness, height=math.ceil(5 * height) / 5)


def _post(settings: Settings) -> float:
    weaker = MATERIALS["pla"].adhesion / settings.material.adhesion
    return round(POST * weaker**POST_GROWTH, 2)


def frames(settings: Settings) -> Iterator[Frame]:
    """The sturdiest first. Each is as small as its fingers allow."""
    thinnest = printing.thinnest(settings.nozzle)
    for wanted, error in FINGERS:
        finger = _finger(settings, max(wanted, thinnest), error)
        reach = finger.arm + CATCH + finger.thickness + BEHIND_FINGER  # of two sides must not meet
        end = max(HOOK_END, thinnest + 0.1)
        yield Frame(
            spring=finger, half=round(reach / (1 - STRUT_SHARE), 2), post=max(_post(settings), end), post_end=end
        )


def frame(settings: Settings, *, pitch: float, play: float, window: float) -> Frame:
    """The sturdiest that clears the stacks, grown toward this half width of window."""
    fitting = next(each for each in frames(settings) if each.clears(pitch=pitch, play=play))
    wanted = min(max(fitting.half + window - fitting.room, window / WIDEST_FACE), LARGEST)
    sizes = (
        replace(fitting, half=round(wanted - step / 4, 2)) for step in range(math.ceil(4 * (wanted - fitting.half)))
    )
    return next((each for each in sizes if each.clears(pitch=pitch, play=play)), fitting)


def least_pitch(settings: Settings, *, pitch: float, play: float) -> float:
    """This pitch, or as much more as an X needs."""
    choices = list(frames(settings))
    while not any(each.clears(pitch=pitch, play=play) for each in choices):
        pitch += 0.25
    return pitch


def _nose(frame: Frame, *, engagement: float, pitch: float, play: float) -> float:
    """Long, if a cone with this `play` would roll round a usual one's corner and reach the finger as it is drawn."""
    cone, finger = under_tip(frame.depth), frame.tip + engagement
    corner = (frame.strut - NOSE_CORNER, frame.half + NOSE - NOSE_CORNER)
    aside = corner[0] + math.sqrt(max(0.0, (cone + NOSE_CORNER) ** 2 - (finger + cone - corner[1]) ** 2))
    has_room = pitch - frame.half - cone >= LONG_NOSE + NOSE_ROOM
    return LONG_NOSE if has_room and math.hypot(pitch - finger - cone, aside) < play else NOSE


def sized(settings: Settings, frame: Frame, *, window: Window, roof: float, pitch: float, play: float) -> XLid:
    printed = min(max(ENGAGEMENT - settings[X_FIT], ENGAGEMENTS[0]), ENGAGEMENTS[1])
    engagement = round(max(printed - printing.overextrusion(settings.clearance), LEAST_DRAWN), 3)
    return XLid(
        frame=frame,
        window=window,
        roof=roof,
        gap=round(printing.sliding_gap(settings.clearance) + settings[X_FIT], 4),
        engagement=engagement,
        slack=round(SLACK + printing.overextrusion(settings.clearance), 3),
        nose=_nose(frame, engagement=engagement, pitch=pitch, play=play),
    )
