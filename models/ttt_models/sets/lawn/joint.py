"""The printed grid's joint: a T that drops into a socket, and two fingers that click over the socket's cheeks.

    From above                                  Through the barbs

    ======________________                       |  | |      | |  |
          (____slot___  v_|  finger              |  |_|  T   |_|  |
    tongue        __|--|    socket               |   >        <   |
          (-----------  ^-|                      |  |-|      |-|  |

The T holds every way along the ground, and the barbs hold up and down alike. It is the same either way up.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from ttt_models.description.requirements import (
    FACETING,
    HOOK_TOLERANCE,
    Gap,
    Hooks,
    Path,
    Play,
    Requirement,
    Snap,
    Travel,
)
from ttt_models.description.scene import Piece, Pieces, Section, Zone, upright
from ttt_models.geometry.outline import Corner
from ttt_models.geometry.pose import DOWN, SIDEWAYS, UP, at
from ttt_models.physics import printing, springs
from ttt_models.settings.chosen import Settings

HEIGHT = 14.0
STEM, HEAD = 5.0, 9.0  # across the T
LUG, REACH = 4.2, 8.6  # from the joint's middle to the back of the socket's lugs, and to the T's end
CHEEK = 3.0
WIDEST_GAP = 0.62  # that any clearance asks for, so that the bar's width never changes with it
SLOT = 1.6
HOOK = 0.8  # as printed
BARB, BARB_WIDTH, CREST = 6.6, 2.5, 0.4  # from the joint's middle; along its finger; its height
LIFT = 0.04
OVERHANG = 2.2  # of a finger, past its barb
GRAMS_A_METRE = 125.0  # of grid in PLA with a 0.4 mm nozzle, on the heavy side
SPARE_HOLD = 1.7
FIRMEST = 52.0  # N to part it: no joint is drawn stiffer

# What a joint must do.
TIMES_WEIGHT = 3.0  # of the whole grid, picked up smartly by one bar
MOST_FORCE = 60.0  # N, with a hand on each piece
LEAST_CLOSING = 4.0
MOST_SLACK = 1.0  # along the ground, as printed
MOST_LIFT = 0.15
LEAST_LUG = 0.4


@dataclass(frozen=True, kw_only=True)
class Joint:
    """Seen from its middle: the tongue comes from -x, and the socket from +x."""

    half: float  # of a bar's width
    gap: float
    hook: float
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
        return -self.root + 3.0 + self.finger + WIDEST_GAP

    @property
    def socket_length(self) -> float:
        return REACH + WIDEST_GAP + CHEEK

    def tongue(self) -> list[Corner]:
        """Its corners from one side of the bar to the other, anticlockwise."""
        back, body, neck = self.half + self.gap, self.half + self.gap - SLOT, LUG + self.gap
        side = [
            (-self.tongue_length, self.half, 0),
            (self.root - 3.0, self.knuckle, 0),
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
            (-self.gap, self.half, 0),
            (-self.gap, stem, 0),
            (-LUG, stem, 0),
            (-LUG, head, 0),
            (-REACH - self.gap, head, 0),
        ]
        return [*((x, -y, radius) for x, y, radius in side), *reversed(side)]


def sized(settings: Settings, grid_length: float) -> Joint:
    """With fingers that hold the weight of so many millimetres of grid."""
    material, nozzle = settings.material, settings.nozzle
    skin = max(1.0, 0.45 + 0.3 * nozzle / 0.4 + 0.25 * settings.layer_height / 0.2)
    grams = GRAMS_A_METRE * grid_length / 1000 * material.density / 1.24 * skin
    hold = max(SPARE_HOLD * TIMES_WEIGHT * grams * springs.GRAVITY, 8.0)
    pull = 2 * HOOK * springs.ramp(springs.CATCH)  # times the modulus, over a finger's give
    for about in (1.7, 2.1, 2.6, 3.0):
        finger = printing.whole_lines(about, nozzle)
        give = max(pull * material.soft * springs.solid_share(finger, nozzle) / hold, pull * material.stiff / FIRMEST)
        length = springs.finger_length(give=give, thickness=finger, height=HEIGHT)
        shortest = springs.shortest_finger(thickness=finger, deflection=HOOK, strain=0.8 * material.strain_along)
        if length >= shortest:
            break
    return Joint(
        half=HEAD / 2 + WIDEST_GAP + max(CHEEK, printing.thinnest(nozzle) + HOOK + 0.1),
        gap=settings.clearance + printing.SLIDE,
        hook=HOOK - printing.swell(settings.clearance),
        finger=finger,
        finger_length=round(max(length, shortest), 1),
    )


def _barbs(joint: Joint) -> tuple[Zone, ...]:
    size = (2 * joint.gap + 2.4, BARB_WIDTH + 0.4, 2 * HEIGHT)
    return tuple(
        Zone(size, at(BARB, side * (joint.half - joint.hook), HEIGHT / 2, turn=-90 * side)) for side in (1, -1)
    )


def _gap(joint: Joint, tongue: Piece, socket: Piece) -> Gap:
    return Gap(
        "path",
        f"gap of {tongue.part} in {socket.part}",
        fix="raise printer.clearance",
        moving=(tongue,),
        fixed=(socket,),
        least=joint.gap - FACETING,
        without=_barbs(joint),
        joint="grid",
    )


def requirements(joint: Joint, tongue: Piece, socket: Piece, grid: Pieces) -> Iterator[Requirement]:
    moving, fixed, names = (tongue,), (socket,), f"{tongue.part} in {socket.part}"
    barbs, tighter, back = _barbs(joint), "lower printer.clearance", SIDEWAYS[1]
    yield _gap(joint, tongue, socket)
    yield Path("path", f"{names}, from above", moving=moving, fixed=fixed, direction=UP, hooks=barbs)
    yield Play(
        "lock", f"slack of {names}", fix=tighter, moving=moving, fixed=fixed, directions=SIDEWAYS, most=MOST_SLACK
    )
    yield Travel("lock", f"free lift of {names}", moving=moving, fixed=fixed, directions=(UP, DOWN), most=MOST_LIFT)
    lug = (HEAD / 2 - STEM / 2 + 1, 2 * LUG, 2 * HEIGHT)
    lugs = tuple(Zone(lug, at(LUG, side * (STEM + HEAD) / 4, turn=90)) for side in (1, -1))
    yield Hooks(
        "lock",
        f"lug of {names}",
        fix=tighter,
        moving=moving,
        fixed=fixed,
        direction=back,
        zones=lugs,
        least=LEAST_LUG,
        joint="grid",
    )
    least, most = joint.hook - HOOK_TOLERANCE, joint.hook + HOOK_TOLERANCE
    yield Hooks(
        "lock", f"barb of {names}", moving=moving, fixed=fixed, direction=DOWN, zones=barbs, least=least, most=most
    )
    yield Snap(
        "lock",
        names,
        fix="change printer.clearance",
        moving=moving,
        fixed=fixed,
        sprung=tongue,
        zones=barbs,
        opens="pull",
        closing=(LEAST_CLOSING, MOST_FORCE),
        most_opening=MOST_FORCE,
        carries=grid,
        times=TIMES_WEIGHT,
        joint="grid",
    )


def sections(joint: Joint, tongue: Piece, socket: Piece) -> tuple[Section, ...]:
    gap, width = _gap(joint, tongue, socket), 2 * joint.knuckle + 8
    return (
        Section(
            title="The joint, from above",
            caption="The T cannot be pulled out along the ground. A finger at each side springs out as it goes down.",
            pieces=(tongue, socket),
            frame=at(x=joint.root / 4, z=HEIGHT / 2),
            size=(1.48 * width, width),
            gaps=(gap,),
        ),
        Section(
            title="The joint, end on",
            caption="Each barb clicks into a notch, and holds up and down alike. A firm push parts them.",
            pieces=(tongue, socket),
            frame=at(BARB, turn=90) @ upright(0, 0, HEIGHT / 2),
            size=(width, width / 1.48),
            gaps=(gap,),
        ),
    )
