"""The X clicks into the roof and stays, and the text round it prints."""

from collections.abc import Iterator

from ttt_models.description.requirements import (
    FACETING,
    HOOK_TOLERANCE,
    Beam,
    Catch,
    Engraving,
    Flush,
    Gap,
    Hooks,
    Inlay,
    Path,
    Play,
    Requirement,
    Travel,
)
from ttt_models.description.scene import Zone, band, spanning
from ttt_models.geometry.pose import DOWN, SIDEWAYS, UP, Pose, at
from ttt_models.sets.tic_tac_three.checks.cones import HAIR
from ttt_models.sets.tic_tac_three.layout import ShutCase
from ttt_models.sets.tic_tac_three.settings import X_FIT
from ttt_models.sets.tic_tac_three.sizes import text
from ttt_models.sets.tic_tac_three.sizes.cover import Cover
from ttt_models.sets.tic_tac_three.sizes.x_lid import CREST, HOOK_HEEL, HOOK_WIDTH, ROOT, XLid

CLOSING = (4.0, 25.0)  # N
THUMB = 15.0  # N from outside
LEAST_HOLD = 3.0  # N, however thin the walls print
MOST_OPENING = 25.0  # N, to prise one spring off its hook
MOST_LIFT = 0.15
MOST_PLAY = 1.0
MOST_STEP = 0.35
MOST_PUSH_THROUGH = 0.1
LEAST_ISLAND = 1.0  # mm2

TITLES = {"x-held": "The X clicks in and stays", "text": "The lid text prints"}


def sides(cover: Cover) -> list[Pose]:
    """At each hook's crest, level with the back of the X, with x looking out and y along its spring."""
    crest = at(cover.frame.tip, 0, cover.ceiling - cover.frame.spring.height)
    return [at(turn=turn) @ crest for turn in (90, 180, 270, 0)]


def hooks(cover: Cover) -> tuple[Zone, ...]:
    frame = cover.frame
    size = (2 * (frame.end + frame.post - frame.tip), HOOK_WIDTH + 1, 2 * frame.spring.height - HAIR)
    return tuple(Zone(size, side @ at(z=-CREST / 2)) for side in sides(cover))


def gap(shut: ShutCase) -> Gap:
    cover, x = shut.case.cover, shut.case.x
    return Gap(
        "path",
        "gap of case-x in case-top",
        fix="raise fits.x",
        moving=(shut.x,),
        fixed=(shut.cover,),
        least=x.gap - FACETING,
        within=band(cover.ceiling + HAIR, cover.top),
        joint="x",
    )


def _catch(shut: ShutCase, x: XLid) -> Catch:
    cover, frame, span = shut.case.cover, x.frame, x.frame.span
    height, post = frame.spring.height, frame.end + frame.post + HOOK_HEEL - frame.tip
    spring = spanning(x=(x.hook - frame.spring.thickness - HAIR, 2), y=(-span / 2, span / 2), z=(-1, height + 1))
    hook = spanning(x=(0, post), y=(-HOOK_WIDTH, HOOK_WIDTH), z=(-CREST, height - HAIR))
    return Catch(
        "x-held",
        "the X",
        fit=X_FIT.key,
        moving=(shut.x,),
        fixed=(shut.cover,),
        sprung=shut.x,
        barbed=shut.cover,
        beams=tuple(Beam(spring.on(side), root=ROOT * frame.spring.thickness) for side in sides(cover)),
        hooks=hooks(cover),
        posts=tuple(hook.on(side) for side in sides(cover)),
        direction=DOWN,
        opens="press",
        closing=CLOSING,
        opening=(0.0, MOST_OPENING),
        least_hold=LEAST_HOLD,
        firm_hold=THUMB,
        joint="x",
    )


def _x(shut: ShutCase) -> Iterator[Requirement]:
    x, cover, zones, hook = (shut.x,), (shut.cover,), hooks(shut.case.cover), shut.case.x.hook
    yield gap(shut)
    yield Path("path", "case-x into case-top", fix="raise fits.x", moving=x, fixed=cover, direction=DOWN, hooks=zones)
    yield Hooks(
        "x-held",
        "hook on case-x",
        moving=x,
        fixed=cover,
        direction=DOWN,
        zones=zones,
        least=hook - HOOK_TOLERANCE,
        most=hook + HOOK_TOLERANCE,
        joint="x",
    )
    yield Flush("x-held", "step from case-x to case-top", moving=x, fixed=cover, most=MOST_STEP)
    yield Travel("x-held", "case-x pushed through", moving=x, fixed=cover, directions=(UP,), most=MOST_PUSH_THROUGH)
    yield Travel("x-held", "free drop of case-x", moving=x, fixed=cover, directions=(DOWN,), most=MOST_LIFT)
    subject = "sideways play of case-x"
    yield Play("x-held", subject, fix="lower fits.x", moving=x, fixed=cover, directions=SIDEWAYS[:1], most=MOST_PLAY)
    yield _catch(shut, shut.case.x)


def engraved(cover: Cover) -> Zone | None:
    """Where the cover has letters, as it prints."""
    width = 2 * cover.board.face
    return Zone((width, width, 2 * text.DEPTH - HAIR / 25), at()) if cover.labels else None


def _text(shut: ShutCase) -> Iterator[Requirement]:
    strip, labels = shut.case.strip, shut.case.cover.labels
    cover, *letters = (piece._replace(pose=at()) for piece in (shut.cover, *shut.letters))
    size = (strip.width + 1, strip.depth + 1, text.DEPTH - HAIR / 2)
    used = sorted({1 if label.y > 0 else -1 for label in labels})
    zones = tuple(Zone(size, at(y=side * strip.middle, z=text.DEPTH / 2)) for side in used)
    for zone in zones:
        yield Engraving("text", "lid text", fix="shorten lid.text", piece=cover, zone=zone, island=LEAST_ISLAND)
    for inlay in letters:
        yield Inlay("text", "inlaid letters", inlay=inlay, host=cover, zones=zones)


def requirements(shut: ShutCase) -> Iterator[Requirement]:
    yield from _x(shut)
    yield from _text(shut)
