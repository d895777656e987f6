"""The X clicks into the roof and stays, out of the cones' reach."""

from collections.abc import Iterator
from itertools import product

from ttt_models.description.requirements import (
    DEPTH_TOLERANCE,
    FACETING,
    Beam,
    Captive,
    Click,
    Flush,
    Gap,
    Hooks,
    Lock,
    OutOfReach,
    Path,
    Play,
    Requirement,
    Sprung,
)
from ttt_models.description.scene import Zone, band, moved, spanning
from ttt_models.geometry.pose import DOWN, SIDEWAYS, UP, Pose, at
from ttt_models.sets.tic_tac_three.checks.cones import HAIR
from ttt_models.sets.tic_tac_three.checks.latch import MOST_LIFT
from ttt_models.sets.tic_tac_three.layout import BOARD, ShutCase
from ttt_models.sets.tic_tac_three.sizes.cover import Cover
from ttt_models.sets.tic_tac_three.sizes.emblem import FLANGE
from ttt_models.sets.tic_tac_three.sizes.x_lid import CATCH, CATCH_DEPTH, NOSE
from ttt_models.settings.schema import CLEARANCE

CLOSING = (4.0, 25.0)  # N
THUMB = 30.0  # N from outside
MOST_OPENING = 25.0  # N, to prise one spring off its hook
MOST_PLAY = 1.0
MOST_STEP = 0.35
ROOF_GIVE = 2.0  # in a drop, before a stack may leave its post

TITLES = {
    "x-held": "The X clicks in and stays",
    "out-of-reach": "The cover misses loose cones",
}


def sides(cover: Cover) -> list[Pose]:
    """On the ceiling between each pair of hooks, in line with their crests, with x looking out."""
    return [at(turn=turn) @ at(cover.frame.tip, 0, cover.ceiling) for turn in (90, 180, 270, 0)]


def _along(cover: Cover, zone: Zone) -> tuple[Zone, ...]:
    """A zone that is drawn on one half of a side, on all eight."""
    x, y, z = zone.pose.origin
    other = Zone(zone.size, at(x, -y, z))
    return tuple(each.on(side) for side in sides(cover) for each in (zone, other))


def hooks(cover: Cover) -> tuple[Zone, ...]:
    """Each is centred on its catch, along the finger."""
    frame, middle = cover.frame, cover.frame.hook_start + CATCH / 2
    across = (-NOSE, frame.back + frame.post - frame.tip + HAIR)
    along = (middle - frame.hook_width, middle + frame.hook_width)
    return _along(cover, spanning(x=across, y=along, z=(-frame.hook_height - HAIR, -HAIR)))


def _fingers(shut: ShutCase) -> tuple[Zone, ...]:
    """Each is seen from its root, so one of each pair is upside down."""
    x, frame = shut.case.x, shut.case.x.frame
    across, height = (x.engagement - frame.spring.thickness - HAIR, x.engagement + HAIR), frame.spring.height / 2
    finger = spanning(x=across, y=(frame.strut, frame.finger_tip), z=(-height - HAIR, height + HAIR))
    middle = height - frame.depth - x.slack
    ways = (at(z=middle), at(z=middle, turn=180, flip=True))
    return tuple(finger.on(side @ way) for side in sides(shut.case.cover) for way in ways)


def gap(shut: ShutCase) -> Gap:
    cover, x = shut.case.cover, shut.case.x
    return Gap(
        "path",
        "gap of case-x in case-top",
        moving=(shut.x,),
        fixed=(shut.cover,),
        least=x.gap - FACETING,
        within=band(cover.ceiling + HAIR, cover.top),
        joint="x",
    )


def _catch(shut: ShutCase) -> Iterator[Requirement]:
    cover, frame, window = shut.case.cover, shut.case.x.frame, shut.case.x.window.half
    along = (frame.hook_start - HAIR, frame.hook_end + HAIR)
    post = spanning(x=(0, frame.back + frame.post - frame.tip + HAIR), y=along, z=(-CATCH_DEPTH - CATCH / 2, 0))
    held = Sprung(
        "x-held",
        "the X",
        moving=(shut.x,),
        fixed=(shut.cover,),
        sprung=shut.x,
        barbed=shut.cover,
        beams=tuple(Beam(finger, root=frame.spring.thickness, one_end=True) for finger in _fingers(shut)),
        hooks=hooks(cover),
        posts=_along(cover, post),
        direction=DOWN,
        joint="x",
    )
    yield Click(**vars(held), closing=CLOSING, opening=(0.0, MOST_OPENING))
    face, heights = (-window - FLANGE, window + FLANGE), (shut.x.pose.height - 1, cover.top + 1)
    strut = spanning(x=(-window / 2, window / 2), y=(0, frame.half - frame.spring.thickness - NOSE), z=heights)
    yield Lock(
        **vars(held),
        least_hold=THUMB,
        face=spanning(x=face, y=face, z=heights),
        struts=tuple(strut.on(at(turn=turn)) for turn in (0, 90, 180, 270)),
    )


def _rings(cover: Cover, *, nose: float) -> tuple[Zone, ...]:
    """The half of each that is toward the middle. On the other side a stack meets the flank first, which steers it."""
    pitch, reach = cover.board.pitch, cover.ring.radius + cover.ring.wall
    z, beyond_x = (cover.ceiling - cover.ring.depth, cover.ceiling - HAIR), cover.frame.half + nose + HAIR
    at_a_side = spanning(x=(-reach, reach), y=(max(pitch - reach, beyond_x), pitch), z=z)
    at_a_corner = spanning(x=(max(pitch - reach, cover.frame.back_half + HAIR), pitch), y=(pitch - reach, pitch), z=z)
    return tuple(zone.on(at(turn=turn)) for zone in (at_a_side, at_a_corner) for turn in (0, 90, 180, 270))


def _loose_stacks(shut: ShutCase) -> Iterator[Requirement]:
    cover, roof = shut.case.cover, (shut.cover, shut.x)
    rings = _rings(cover, nose=shut.case.x.nose)
    untouched = {"the X's hooks and fingers": (*hooks(cover), *_fingers(shut)), "the roof's rings": rings}
    for player, turn in product(shut.distinct, (0, 90)):  # the holders also fit a quarter turn round
        filled = shut.filled_by(player)
        beside = (each.holder for each in shut.trays if each.holder != filled.holder)
        tray, *others = moved((filled.holder, *beside), at(turn=turn))
        for stack in (moved(each, at(turn=turn)) for each in filled.stacks):
            names = "+".join(cone.part for cone in stack)
            if not turn or not stack[0].pose.origin[1]:  # a quarter turn takes a corner stack to another's ring
                yield Captive("captive", names, moving=stack, fixed=roof, holder=tray, floor=BOARD, least=ROOF_GIVE)
            for subject, fragile in untouched.items():
                yield OutOfReach(
                    "out-of-reach",
                    subject,
                    moving=stack,
                    fixed=roof,
                    holder=tray,
                    around=(BOARD, *others),
                    fragile=fragile,
                )


def _x(shut: ShutCase) -> Iterator[Requirement]:
    x, cover, zones, engagement = (shut.x,), (shut.cover,), hooks(shut.case.cover), shut.case.x.engagement
    yield gap(shut)
    yield Path("path", "case-x into case-top", moving=x, fixed=cover, direction=DOWN, hooks=zones)
    yield Hooks(
        "x-held",
        "hook on case-x",
        moving=x,
        fixed=cover,
        direction=DOWN,
        zones=zones,
        least=engagement - DEPTH_TOLERANCE,
        most=engagement + DEPTH_TOLERANCE,
        joint="x",
    )
    taken_up = max(0.0, shut.size.settings.clearance - CLEARANCE.default)  # by fat walls, which raise it on its catches
    yield Flush("x-held", "step from case-x to case-top", moving=x, fixed=cover, most=MOST_STEP + taken_up)
    yield Play("x-held", "case-x pushed through", moving=x, fixed=cover, directions=(UP,), most=MOST_LIFT, joint="x")
    yield Play("x-held", "free drop of case-x", moving=x, fixed=cover, directions=(DOWN,), most=MOST_LIFT, joint="x")
    subject = "sideways play of case-x"
    yield Play("x-held", subject, moving=x, fixed=cover, directions=SIDEWAYS[:1], most=MOST_PLAY, joint="x")
    yield from _catch(shut)


def requirements(shut: ShutCase) -> Iterator[Requirement]:
    yield from _x(shut)
    yield from _loose_stacks(shut)
