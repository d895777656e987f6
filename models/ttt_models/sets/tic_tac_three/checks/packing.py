"""Everything goes into the case, and stays in its place there."""

from collections.abc import Iterator
from itertools import permutations

from ttt_models.description.requirements import (
    FACETING,
    Assembly,
    Drop,
    Gap,
    Knob,
    Path,
    Play,
    Requirement,
    Round,
    Standing,
    Stowed,
    Travel,
)
from ttt_models.description.scene import Zone, band, moved, spanning
from ttt_models.geometry.pose import SIDEWAYS, UP, at
from ttt_models.sets.tic_tac_three.checks.cones import FIRST_LAYER, HAIR, MOST_RISE
from ttt_models.sets.tic_tac_three.layout import BOARD, ShutCase, Tray
from ttt_models.sets.tic_tac_three.players import Player
from ttt_models.sets.tic_tac_three.settings import HOLDER_FIT
from ttt_models.sets.tic_tac_three.sizes import cones, holder

MOST_PLAY = 1.0  # of a holder in the board, as printed
MOST_POST_PLAY = 2.0  # of the smallest cone on its post
PUSH = 30.0  # N sideways, as a child's thumb can give
PLAINLY_HIGH = 12.0  # a finger's width

TITLES = {
    "pack": "Everything fits in the case",
    "card": "The rules fit in the case",
    "knob": "A holder's knob is strong",
    "standing": "Nothing that stands up breaks off",
}


def post_gaps(shut: ShutCase, tray: Tray) -> Iterator[Gap]:
    settings = shut.size.settings
    for stack, sizes in zip(tray.stacks, shut.post_sizes, strict=True):
        # A post that stands in for a cone has at least that cone's gap, which `fits.nest` may have narrowed.
        drawn = cones.gap(settings) + settings[HOLDER_FIT] if sizes[0] else holder.post_gap(settings)
        yield Gap(
            "path",
            f"gap round the post of cone-case in {stack[0].part}",
            moving=stack[:1],
            fixed=(tray.holder,),
            least=(min(drawn, holder.LOBE_MARGIN) if len(stack) == 1 else drawn) - FACETING,  # a stop may be nearer
            within=band(stack[0].pose.height + HAIR, shut.case.cover.top),
            joint="holder",
        )


def _holders(shut: ShutCase) -> Iterator[Requirement]:
    board, roof = shut.size.board, (shut.cover, shut.x)
    for one, other in permutations(shut.trays):
        tray, beside, loaded = (one.holder,), (BOARD, other.holder), one.loaded
        yield Gap(
            "path",
            "gap round cone-case in case-bottom",
            moving=tray,
            fixed=beside,
            least=shut.case.holder.gap - FACETING,
            within=band(board.deck + HAIR, board.height),
            joint="holder",
        )
        others = (BOARD, *other.loaded)
        yield Path("path", "loaded cone-case into case-bottom", moving=loaded, fixed=others, direction=UP)
        yield Travel(
            "captive", "rise of a loaded cone-case", moving=loaded, fixed=roof, directions=(UP,), most=MOST_RISE
        )
        for stack in one.stacks:
            subject = f"rise of {'+'.join(cone.part for cone in stack)}"
            yield Travel("captive", subject, moving=stack, fixed=roof, directions=(UP,), most=MOST_RISE)
    subject = "sideways play of cone-case"
    yield Play("captive", subject, moving=tray, fixed=beside, directions=SIDEWAYS, most=MOST_PLAY, joint="holder")


def _posts(shut: ShutCase, player: Player) -> Iterator[Requirement]:
    size, filled = shut.case.holder, shut.filled_by(player)
    tray, as_printed = (filled.holder,), filled.holder._replace(pose=at())
    yield from post_gaps(shut, filled)
    for stack, sizes, post in zip(filled.stacks, shut.post_sizes, size.posts, strict=True):
        names, inner = "+".join(cone.part for cone in stack), stack[:1]
        rest = tuple(piece for piece in filled.loaded if piece not in stack)
        yield Path("path", f"{names} onto its post", moving=stack, fixed=rest, direction=UP)
        yield Travel(
            "captive",
            f"slide of risen {names} on its post",
            moving=moved(inner, at(z=MOST_RISE)),
            fixed=tray,
            directions=SIDEWAYS[::2],
            most=shut.size.cones[sizes[0]].radius,
        )
        if sizes[0] == 0:
            subject, way = f"sideways play of {stack[0].part} on its post", SIDEWAYS[:1]
            yield Play(
                "captive", subject, moving=inner, fixed=tray, directions=way, most=MOST_POST_PLAY, joint="holder"
            )
        centre, z = (post.x, size.row), size.plate + post.pedestal + FIRST_LAYER
        yield Round("mesh", "chord error of cone-case", piece=as_printed, centre=centre, z=z, reach=post.radius + 1)


def _wrong_posts(shut: ShutCase, player: Player) -> Iterator[Requirement]:
    """A cone on the wrong post would hold the cover open. So it must plainly not go on, or else sit low enough."""
    filled = shut.filled_by(player)
    tray, sizes = (filled.holder,), shut.size.cones
    for stack, own in zip(filled.stacks, shut.post_sizes, strict=True):
        for larger in range(own[-1] + 1, len(sizes)):
            level = stack[-1].pose @ at(z=sizes[own[-1]].height - sizes[larger].height)  # with the other tips
            cone = player.cone(larger)._replace(pose=level)
            subject = f"height of {cone.part} on the wrong post, above the other tips"
            yield Drop("wrong-way", subject, moving=(cone,), fixed=tray, least=PLAINLY_HIGH)
        if own[0]:
            headroom = shut.case.cover.ceiling - stack[-1].pose.height - sizes[own[-1]].height
            highest = stack[0].pose @ at(z=headroom + cones.rise(sizes[own[0] - 1], sizes[own[0]]))
            cone = player.cone(own[0] - 1)._replace(pose=highest)
            subject = f"{cone.part} on too wide a post, low enough for the case to shut"
            yield Path("wrong-way", subject, moving=(cone,), fixed=tray, direction=UP)


def _strengths(shut: ShutCase) -> Iterator[Requirement]:
    size, tray = shut.case.holder, shut.trays[0].holder._replace(pose=at())
    across, along = (-size.stem, size.stem), (0, size.knob_y + size.knob.radius + HAIR)
    knob = spanning(x=across, y=along, z=(size.plate, shut.case.cover.top))
    yield Knob("knob", "the knob of cone-case", piece=tray, zone=knob, least=PUSH, joint="holder")
    yield Standing("standing", "a post or stop of cone-case", piece=tray, without=(knob,), least=PUSH, joint="holder")
    yield Standing("standing", "the wall or grid of case-bottom", piece=BOARD, least=PUSH)


def _card(shut: ShutCase) -> Iterator[Requirement]:
    card, under = shut.case.card, shut.size.board.deck + HAIR / 2
    box = Zone((card.width, card.depth, card.thickness), at(z=under + card.thickness / 2))
    among = (BOARD, *shut.lid, *moved(shut.contents, at(z=card.thickness + HAIR)))
    yield Stowed("card", "folded rules card in the closed case", box=box, among=among)
    subject, roof = "cones on top of the card", (shut.cover, shut.x)
    yield Travel(
        "card", subject, moving=shut.contents, fixed=roof, directions=(UP,), least=card.thickness, most=MOST_RISE
    )


def requirements(shut: ShutCase) -> Iterator[Requirement]:
    yield from _holders(shut)
    for player in shut.distinct:
        yield from _posts(shut, player)
        yield from _wrong_posts(shut, player)
    yield from _strengths(shut)
    colors = ("case", *(player.role for player in shut.players))
    yield Assembly("pack", "closed case", scene="packed", colors=colors, shell=("case-bottom", "case-top"))
    yield from _card(shut)
