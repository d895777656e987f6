"""The pictures and words of Tic Tac Three's guide and customiser."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from ttt_models.description.guide import Guide, Section, View
from ttt_models.description.scene import Piece, Pieces, moved, upright
from ttt_models.geometry import fonts, lettering
from ttt_models.geometry.pose import Vector, at
from ttt_models.sets.tic_tac_three.checks import cones, packing, roof
from ttt_models.sets.tic_tac_three.decals import decals, relief
from ttt_models.sets.tic_tac_three.layout import BESIDE, BOARD, ShutCase, Table
from ttt_models.sets.tic_tac_three.rules import card
from ttt_models.sets.tic_tac_three.settings import EMBLEM, INLAY, TEAMS, TEXT
from ttt_models.sets.tic_tac_three.sizes.whole import sized
from ttt_models.sets.tic_tac_three.sizes.x_lid import ENGAGEMENT
from ttt_models.settings.chosen import Settings

BLURB = "Noughts and crosses with a twist: a larger cone covers a smaller one, and takes its cell."
CASE_BLURB = "The board is the floor of a case that clicks shut over every piece."
# Each player's first three moves: the stack that the cone comes from, and its column and row.
OPENING = (((0, 0, 0), (1, -1, 0), (1, 1, -1)), ((0, -1, 1), (1, 1, 0), (1, 1, 1)))
WIDE = 1.48  # a section drawing's width, over its height


def _advice(table: Table) -> Iterator[str]:
    layer = table.size.settings.layer_height
    first = math.floor(table.size.board.level / layer + 0.5) + 1
    yield "Print every part as it lies in its file, with supports off. Nothing needs glue."
    yield "Some slicers would draw supports inside the cones. They need none, and would then not nest."
    yield "If a cone comes off the bed, give the cones an outer brim and trim it off. Give no other part one."
    change = f"before layer {first}, at {first * layer:.2f} mm"
    yield f"For a grid and wall in a second colour, change filament on the board {change}."


def _emblem_advice(shut: ShutCase) -> Iterator[str]:
    x = shut.case.x
    if x.window.emblem not in ("x", "heart", "star"):
        yield f"What is sunk in the emblem can have another colour: change filament above {x.frame.depth:.1f} mm."


def _teams(table: Table) -> View:
    """Each player's cones in a row, the largest meeting in the middle."""
    radii, pieces = [cone.radius for cone in table.size.cones], list[Piece]()
    for side, player in zip((-1, 1), table.players, strict=True):
        for size, radius in enumerate(radii):
            x = sum(2 * each + BESIDE / 2 for each in radii[size + 1 :]) + radius + BESIDE / 2
            pieces.append(player.cone(size)._replace(pose=at(side * x)))
    return View("Teams", tuple(pieces), id="teams", azimuth=0, elevation=16)


def _lettered(title: str, pieces: Pieces) -> View:
    return View(
        title,
        pieces,
        id="text",
        caption="What is engraved or sunk is shaded here. Each part prints in one colour.",
        azimuth=0,
        elevation=64,
    )


def _tags(table: Table) -> tuple[str, ...]:
    teams = (player.team for player in table.distinct if not (player.banded or player.mark))
    return ("board game", "tic tac toe", "kids", "two players", "no supports", *dict.fromkeys(teams))


def _credits(settings: Settings) -> tuple[str, ...]:
    typed = (settings[each][:100] for each in (EMBLEM, TEXT, *TEAMS))
    return (fonts.EMOJI_CREDIT,) if any(map(lettering.has_emoji, typed)) else ()


def _game(table: Table) -> Pieces:
    """A game in progress, with each player's unplayed cones beside the board."""
    board, pieces = table.size.board, [BOARD]
    for player, side, opening in zip(table.players, (-1, 1), OPENING, strict=True):
        stacks = [list(zip(*pair, strict=True)) for pair in zip(table.stack_sizes, table.stacks(player), strict=True)]
        for source, column, row in opening:
            if stack := stacks[source % len(stacks)]:
                pieces.append(table.played(player, size=stack.pop()[0], column=column, row=row))
        waiting = tuple(cone for stack in stacks for _, cone in stack)
        if isinstance(table, ShutCase):
            beside = at(side * (board.outside + 2 * BESIDE), 0, -board.deck, turn=270)
            waiting = moved((table.holder(player), *waiting), beside)
        pieces += waiting
    return tuple(pieces)


def _raised(pieces: Pieces, shut: ShutCase, heights: float) -> Pieces:
    """By so many heights of the case."""
    return moved(pieces, at(z=heights * shut.case.cover.top))


def _arrow_down(shut: ShutCase, *, to: float, x: float = 0.0, y: float = 0.0) -> tuple[tuple[Vector, Vector]]:
    """Ending so many heights of the case above the table."""
    height = shut.case.cover.top
    return (((x, y, (to + 0.5) * height), (x, y, to * height)),)


def _steps(shut: ShutCase) -> Iterator[View]:
    board, cover, (first, *others) = shut.size.board, shut.case.cover, shut.stacks(shut.players[0])
    name = "X" if shut.case.x.window.is_x else "emblem"
    yield View(
        f"Fit the {name}, once",
        moved((shut.cover, *shut.letters, *_raised((shut.x,), shut, -1.1)), shut.cover.pose),
        caption=f"Lay the cover on its roof. Put the {name} in face down, and press each of its eight fingers until it "
        "clicks. To get it out again, push gently on its face, and prise the finger tips inward off their hooks with a "
        "flat screwdriver, one side at a time.",
        elevation=48,
        arrows=_arrow_down(shut, to=1.25),
    )
    hovering = (cone for level, cone in enumerate(first, 1) for cone in _raised((cone,), shut, 0.43 * level))
    yield View(
        "Stack the cones",
        moved(
            (shut.holder(shut.players[0]), *(cone for stack in others for cone in stack), *hovering), at(z=-board.deck)
        ),
        caption="Smallest first, one colour to a holder. The short stack goes on the raised post.",
        elevation=22,
        arrows=_arrow_down(shut, to=1.1, x=first[0].pose.x[3] + board.pitch * 3 / 4, y=-board.pitch),
    )
    yield View(
        "Load the board",
        (BOARD, *shut.loaded(shut.players[0]), *_raised(shut.loaded(shut.players[1]), shut, 0.8)),
        caption="Lay the folded rules on the grid. Lower the holders in by their knobs, either way round.",
        azimuth=62,
        arrows=_arrow_down(shut, to=1.6, y=shut.case.holder.knob_y),
    )
    yield View(
        "Close the case",
        (BOARD, *shut.contents, *_raised(shut.lid, shut, 1.25)),
        caption="Line the two hoods up with the buttons, and press down until both sides click.",
        elevation=20,
        arrows=_arrow_down(shut, to=2.35),
    )
    front, reach = -board.outside - board.button, cover.top / 2
    press = ((0, front - reach, board.height / 2), (0, front - 1, board.height / 2))
    lift = ((0, front - 1, cover.hood_lip), (0, front - 1, cover.hood_lip + reach))
    yield View(
        "Open it",
        (BOARD, *shut.lid),
        caption="Press a button with your thumb, and lift the hood above it with a finger. Then do the other side.",
        azimuth=48,
        elevation=18,
        arrows=(press, lift),
    )


def _nested(table: Table) -> Section:
    sizes = table.size.cones
    nested: list[Piece] = [table.players[size % 2].cone(size) for size in range(len(sizes))]
    height = sizes[-1].height + BESIDE
    return Section(
        id="cone-over-cone",
        title="Cone over cone",
        caption="Pushed together, a tip meets the pointed roof before the flanks can wedge.",
        pieces=tuple(nested),
        frame=upright(0, 0.01, sizes[-1].height / 2),
        size=(WIDE * height, height),
        gaps=tuple(cones.nesting(table, small, large) for small, large in pairwise(nested)),
    )


def _sections(shut: ShutCase) -> Iterator[Section]:
    board, cover, tray = shut.size.board, shut.case.cover, shut.case.holder
    height = cover.hood_lip + BESIDE
    through_barb = Section(
        id="latch",
        title="The latch",
        caption="A barb on the board's springy wall seats in the cover. Beside it, a square wing takes any pull.",
        pieces=(BOARD, shut.cover),
        frame=shut.latches[0] @ upright(-height / 4, cover.latch.barb, height / 2 - 1),
        size=(WIDE * height, height),
        gaps=(),
    )
    yield through_barb
    yield replace(
        through_barb,
        id="button",
        title="The button",
        caption="It pushes the wall back into its slit, which frees both barbs. A finger lifts the hood above it.",
        frame=shut.latches[0] @ upright(-height / 4, 0.01, height / 2 - 1),
    )
    height = cover.frame.hook_height + BESIDE
    yield Section(
        id="x-hook",
        title="The X's hook",
        caption="Each finger springs aside, and clicks onto a hook. The hook joins the roof just behind this cut.",
        pieces=(shut.cover, shut.x),
        frame=roof.sides(cover)[0] @ at(ENGAGEMENT / 2, turn=90) @ upright(cover.frame.hook_start, 0, -height / 3),
        size=(WIDE * height, height),
        gaps=(),
    )
    yield _nested(shut)
    height = cover.top + BESIDE
    yield Section(
        id="stack-on-its-post",
        title="A stack on its post",
        caption="In the closed case the roof is too near for a stack to rise off its post.",
        pieces=(BOARD, shut.cover, shut.holder(shut.players[1]), *shut.stacks(shut.players[1])[0]),
        frame=upright(tray.posts[0].x, board.pitch + 0.01, cover.top / 2),
        size=(WIDE * height, height),
        gaps=(next(packing.post_gaps(shut, shut.players[1])),),
    )


def _without_case(table: Table) -> Guide:
    game, settings = _game(table), table.size.settings
    set_up = View("Set it out", table.laid_out, caption="Each player takes one colour. The cones stack for storing.")
    return Guide(
        blurb=BLURB,
        preview=View("The set", game, id="set", azimuth=16, elevation=36),
        views=(
            View("In play", game, id="in-play", elevation=38),
            View("Set out", table.laid_out, id="set-out"),
            _teams(table),
            _lettered("Underneath", moved([BOARD], at(flip=True))),
        ),
        steps=(set_up,),
        sections=(_nested(table),),
        advice=tuple(_advice(table)),
        tags=_tags(table),
        decals=partial(decals, table),
        showing={TEXT.key: "text"} | {each.key: "teams" for each in TEAMS},
        card=card(table),
        inscription=settings[TEXT].replace("\n", " "),
        credits=_credits(settings),
    )


def guide(settings: Settings) -> Guide:
    size = sized(settings)
    if size.case is None:
        return _without_case(Table(size))
    shut, width = ShutCase(size, size.case), 2 * size.board.outside
    game, behind = _game(shut), moved((BOARD, *shut.lid), at(width / 10, 1.35 * width))
    layers = ((shut.contents, 0.55), ((shut.x,), 0.8), ((shut.cover, *shut.letters), 2.2))
    exploded = (BOARD, *(piece for pieces, heights in layers for piece in _raised(pieces, shut, heights)))
    cut = at(turn=90) @ at(y=-size.case.cover.latch.barb)
    return Guide(
        blurb=f"{BLURB} {CASE_BLURB}",
        preview=View("The set", (*game, *behind), id="set", azimuth=16, elevation=36),
        views=(
            View("In play", game, id="in-play", elevation=38),
            View("Closed", shut.packed, id="closed", elevation=26),
            _teams(shut),
            _lettered("Cover", (BOARD, *shut.lid)),
            View("Exploded", exploded, id="exploded", elevation=20),
            View("Cut through", shut.packed, id="cut-through", azimuth=102, elevation=14, cut=cut),
        ),
        steps=tuple(_steps(shut)),
        sections=tuple(_sections(shut)),
        advice=(*_advice(shut), *_emblem_advice(shut)),
        tags=(*_tags(shut), "travel game"),
        card=card(shut),
        relief=None if settings[EMBLEM] in EMBLEM.choices else relief(size.case.x),
        decals=partial(decals, shut),
        showing=dict.fromkeys((TEXT.key, EMBLEM.key, INLAY.key), "text") | {each.key: "teams" for each in TEAMS},
        credits=_credits(settings),
        inscription=settings[TEXT].replace("\n", " "),
    )
