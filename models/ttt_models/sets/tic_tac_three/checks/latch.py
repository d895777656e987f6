"""The cover clicks shut, holds, opens under a fingertip, and cannot be shut a wrong way."""

from collections.abc import Iterator

from ttt_models.description.requirements import (
    DEPTH_TOLERANCE,
    FACETING,
    Beam,
    Click,
    Drop,
    Engaged,
    Exposed,
    Gap,
    Hooks,
    Lock,
    Path,
    Play,
    Reach,
    Requirement,
    Sprung,
    Stowed,
)
from ttt_models.description.scene import Zone, band, moved, spanning
from ttt_models.geometry.pose import SIDEWAYS, UP, Pose, at
from ttt_models.languages import phrase
from ttt_models.physics import printing
from ttt_models.sets.tic_tac_three.checks.cones import HAIR
from ttt_models.sets.tic_tac_three.layout import BOARD, ShutCase
from ttt_models.sets.tic_tac_three.sizes.cover import Cover
from ttt_models.sets.tic_tac_three.sizes.latch import CREST, REACH, SAG, SIDE_ROOM

PULL = 50.0  # N: a child's tug, or the jolt of a short fall
TIMES_WEIGHT = 5.0  # of what hangs from it. A set so heavy that this is more than it holds gets a warning
CLOSING = (1.0, 25.0)  # N
BUTTON = (3.5, 15.0)  # N. The least is more than the large set weighs, so none opens under its own weight in a bag
LEAST_ENGAGEMENT = 0.3
LEAST_HOME = 75.0  # per cent of each hook, or the latch could look shut and be only half so
MOST_LIFT = 0.3  # a layer and a half. Under that no seam opens, and no edge stands out for a nail to catch
MOST_PLAY = 1.0
LEAST_STAND_OFF = 3.0  # of a cover that is a quarter turn out: anyone can see that it is not shut
LEAST_TOUCH = 40.0  # mm2 for a fingertip
FINGERTIP = (10.0, 3.5)  # the width and thickness of the very end of a finger
UNDER_LIP = 2.0  # how far it must get
INTO_ARCH = 0.4  # a fingertip is soft
ARCH_SAG = 0.5  # a fingertip is rounded, as the top of the arch is
LIP_GUIDE = (1.0, 1.5)  # the heights at which a lip or the skirt is plain

TITLES = {
    "latch": "The latch holds and opens",
    "hands": "There is room for fingers",
    "wrong-way": "There is no wrong way to pack it",
}


def _barb_frames(cover: Cover, walls: list[Pose]) -> list[Pose]:
    return [wall @ at(y=side * cover.pocket_middle) for wall in walls for side in (1, -1)]


def barbs(cover: Cover, walls: list[Pose]) -> tuple[Zone, ...]:
    size = (2 * cover.hood, cover.pocket_width + 2 * HAIR, 2 * cover.board.height)
    crest = at(REACH, 0, cover.latch.seat + REACH + CREST / 2)
    return tuple(Zone(size, frame @ crest) for frame in _barb_frames(cover, walls))


def _buttons(shut: ShutCase) -> tuple[Zone, ...]:
    cover, half = shut.case.cover, shut.case.cover.latch.button / 2 + SIDE_ROOM
    zone = spanning(x=(HAIR, cover.hood + 1), y=(-half, half), z=(0, cover.board.height))
    return tuple(zone.on(wall) for wall in shut.latches)


def gap(shut: ShutCase) -> Gap:
    cover = shut.case.cover
    return Gap(
        "path",
        "gap of case-top on case-bottom",
        moving=(shut.cover,),
        fixed=(BOARD,),
        least=cover.gap - FACETING,
        within=band(0, cover.board.height - cover.gap),  # above that, the ledge is nearer than the skirt
        without=(*barbs(cover, shut.latches), *_buttons(shut)),
        joint="lid",
    )


def _catch(shut: ShutCase) -> Iterator[Requirement]:
    cover, board, walls = shut.case.cover, shut.size.board, shut.latches
    span, barb_frames = cover.latch.free, _barb_frames(cover, walls)
    spring = spanning(x=(-board.wall - HAIR, board.button + 1), y=(-span / 2, span / 2), z=(-1, board.height + 1))
    rim = spanning(x=(-board.outside, cover.hood + 1), y=(-board.straight, board.straight), z=(0, cover.bands[0][0]))
    leg = cover.pocket_width / 2 + cover.shell
    post = spanning(x=(0, cover.hood + 1), y=(-leg, leg), z=(cover.latch.seat, board.height))
    guide = spanning(x=(-1, cover.hood), y=(-1, 1), z=LIP_GUIDE)
    across = (guide.on(barb_frames[0]), guide.on(walls[0] @ at(y=span / 2)))
    latch = Sprung(
        "latch",
        "the latch",
        moving=(shut.cover,),
        fixed=(BOARD,),
        sprung=BOARD,
        barbed=BOARD,
        beams=tuple(Beam(spring.on(wall), root=board.wall) for wall in walls),
        hooks=barbs(cover, walls),
        posts=tuple(post.on(frame) for frame in barb_frames),
        joint="lid",
    )
    yield Click(
        **vars(latch),
        rims=tuple(Beam(rim.on(wall), root=board.outside - board.straight) for wall in walls),
        guides=across,
        closing=CLOSING,
        opening=BUTTON,
    )
    along = (guide.on(at(board.outside)), _buttons(shut)[0])
    yield Engaged(**vars(latch), across=across, along=along, sag=SAG, least=LEAST_HOME)
    behind = board.field - board.outside
    strip = spanning(x=(behind - board.border / 2, behind - HAIR), y=(-1, 1), z=(-1, board.height))
    yield Lock(
        **vars(latch),
        notches=tuple(strip.on(wall @ at(y=end * span / 2)) for wall in walls for end in (-1, 1)),
        least_hold=PULL,
        carries=(BOARD, *shut.contents),
        times=TIMES_WEIGHT,
        heaviest=PULL,
        too_heavy=phrase("This set is too heavy to hang from its latch. Carry it with a hand underneath."),
    )


def _shutting(shut: ShutCase) -> Iterator[Requirement]:
    cover, board, zones = (shut.cover,), (BOARD,), barbs(shut.case.cover, shut.latches)
    engagement = REACH - shut.case.cover.lip
    yield gap(shut)
    least, within = shut.case.cover.guide - FACETING, _buttons(shut)[0]
    yield Gap("path", "gap round a button", moving=cover, fixed=board, least=least, within=within, joint="lid")
    subject = "sideways play of case-top"
    yield Play("latch", subject, moving=cover, fixed=board, directions=SIDEWAYS[:2], most=MOST_PLAY, joint="lid")
    yield Path(
        "path",
        "case-top onto the packed case",
        moving=(shut.cover, shut.x),
        fixed=board + shut.contents,
        direction=UP,
        hooks=zones,
    )
    yield Hooks(
        "latch",
        "hook of case-top",
        moving=cover,
        fixed=board,
        direction=UP,
        zones=zones,
        least=max(LEAST_ENGAGEMENT, engagement) - DEPTH_TOLERANCE,
        most=engagement + DEPTH_TOLERANCE,
        joint="lid",
    )
    yield Play(
        "latch", "free lift of case-top", moving=cover, fixed=board, directions=(UP,), most=MOST_LIFT, joint="lid"
    )
    yield from _catch(shut)


def _opening(shut: ShutCase) -> Iterator[Requirement]:
    """A thumb presses a button, and a finger of the same hand lifts the hood above it."""
    cover, (width, thickness) = shut.case.cover, FINGERTIP
    depth, across = (-cover.hood, 2 * cover.hood), (-width / 2, width / 2)
    on_button = spanning(x=depth, y=across, z=(1, 1 + thickness))
    under_lip = spanning(x=depth, y=across, z=(cover.hood_lip - ARCH_SAG - thickness, cover.hood_lip - ARCH_SAG))
    lip = spanning(x=depth, y=across, z=(cover.hood_lip + HAIR, cover.hood_lip + 1))
    arch = spanning(
        x=(cover.hood - INTO_ARCH, 2 * cover.hood),
        y=(-cover.latch.button / 2, cover.latch.button / 2),
        z=(0, cover.board.height),
    )
    among, travel = (shut.cover,), cover.latch.travel
    for wall in shut.latches:
        pad = on_button.on(wall)
        yield Reach("hands", "in pressing a button", piece=BOARD, touched=pad, pad=pad, among=among, least=travel)
        pad, touched = under_lip.on(wall), lip.on(wall)
        yield Reach("hands", "under a hood", piece=shut.cover, touched=touched, pad=pad, among=among, least=UNDER_LIP)
    arches = tuple(arch.on(wall) for wall in shut.latches)
    yield Exposed("hands", "a button", piece=BOARD, among=among, zones=arches, least=LEAST_TOUCH)


def _wrong_ways(shut: ShutCase) -> Iterator[Requirement]:
    cover, board = shut.case.cover, shut.size.board
    # The middle of a spring swings back by its travel, and the holders can shift toward it by their gap.
    behind = (
        -board.wall - cover.latch.travel - shut.case.holder.gap + printing.overextrusion(shut.size.settings.clearance)
    )
    middle = cover.latch.span / 4
    swing = spanning(x=(behind, -board.wall - HAIR), y=(-middle, middle), z=(board.deck + HAIR, board.height - HAIR))
    # Two holders fill opposite halves, so they fit only as drawn or a quarter turn round.
    for turn, packing in ((0, "as drawn"), (90, "a quarter turn round")):
        among = (BOARD, shut.cover, *moved(shut.contents, at(turn=turn)))
        for wall in shut.latches:
            yield Stowed("wrong-way", f"springs, with the holders {packing}", box=swing.on(wall), among=among)
    subject, rotated = "height of a cover put on a quarter turn out", moved([shut.cover], at(turn=90))
    yield Drop("wrong-way", subject, moving=rotated, fixed=(BOARD,), least=LEAST_STAND_OFF)


def requirements(shut: ShutCase) -> Iterator[Requirement]:
    yield from _shutting(shut)
    yield from _opening(shut)
    yield from _wrong_ways(shut)
