"""The pictures and words of Tic Tac Three's guide and customiser."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from ttt_models.description.guide import Guide, Section, View
from ttt_models.description.scene import Piece, Pieces, moved, upright
from ttt_models.geometry import fonts, lettering
from ttt_models.geometry.pose import Vector, at
from ttt_models.languages import phrase
from ttt_models.sets.tic_tac_three.checks import cones, packing, roof
from ttt_models.sets.tic_tac_three.decals import decals, relief
from ttt_models.sets.tic_tac_three.layout import BESIDE, BOARD, ShutCase, Table
from ttt_models.sets.tic_tac_three.rules import card
from ttt_models.sets.tic_tac_three.settings import EMBLEM, FACES, GROUND, INLAY, TEAMS, TEXT, TURN
from ttt_models.sets.tic_tac_three.sizes.whole import sized
from ttt_models.sets.tic_tac_three.sizes.x_lid import ENGAGEMENT
from ttt_models.settings.chosen import Settings

BLURB = phrase("Noughts and crosses with a twist: a larger cone covers a smaller one, and takes its cell.")
CASE_BLURB = phrase("{game} The board is the floor of a case that clicks shut over every piece.", game=BLURB)
ROLES = {
    "player1": phrase("Player 1"),
    "player2": phrase("Player 2"),
    "player3": phrase("Player 3"),
    "faces": phrase("Faces"),
    "ground": phrase("The emblem's ground"),
}
SPIKES = phrase("Play on a table. A cone on the floor is a spike.")
# Each player's first moves: the stack that the cone comes from, and its column and row.
OPENING = (((0, 0, 0), (1, -1, 0), (1, 1, -1)), ((0, -1, 1), (1, 1, 0), (1, 1, 1)), ((0, -1, -1), (0, 0, 1)))
CATEGORY = "Board Games"
WIDE = 1.48  # a section drawing's width, over its height


def _advice(table: Table) -> Iterator[str]:
    yield phrase(
        "Print each part as it lies in its file, with supports off. Supports inside a cone would stop it nesting."
    )
    yield phrase("If a cone comes off the bed, give just the cones an outer brim, and trim it off.")
    if any(player.has_face for player in table.players):
        yield phrase(
            "The plates keep the seam off the faces. In Cura, set Z Seam Alignment to User Specified, at the Back."
        )


def _finishing(table: Table) -> Iterator[View]:
    settings = table.size.settings
    if table.size.board.labels:
        underside = _lettered(phrase("Underneath"), moved([BOARD], at(flip=True)))
        yield replace(underside, caption=phrase("The text is engraved under the board."))
    if any(player.has_face and not player.carving.raised for player in table.players) and not settings[FACES]:
        caption = phrase(
            "Rub wax crayon or acrylic paint into the hollows, and wipe the rest off with a cloth. "
            "Use white on a dark cone, and black on a light one."
        )
        yield replace(_teams(table), title=phrase("Colour the faces"), caption=caption, waxed=True)


def _teams(table: Table) -> View:
    """Each player's cones in a row. The last player's face the others, from the largest to the smallest."""
    widths, pieces = [2 * cone.radius + BESIDE / 2 for cone in table.size.cones], list[Piece]()
    for place, player in enumerate(table.players):
        way = -1 if player == table.players[-1] else 1
        middle = (place - (len(table.players) - 1) / 2) * (sum(widths) + BESIDE / 2)
        for size, width in enumerate(widths):
            x = sum(widths[:size]) + width / 2 - sum(widths) / 2
            pieces.append(player.cone(size)._replace(pose=at(middle + way * x)))
    return View("Teams", tuple(pieces), id="teams", azimuth=0, elevation=16)


def _lettered(title: str, pieces: Pieces) -> View:
    return View(
        title,
        pieces,
        id="text",
        azimuth=0,
        elevation=64,
    )


def _tags(table: Table) -> tuple[str, ...]:
    teams = (player.team for player in table.distinct if not (player.banded or player.mark))
    return ("boardgame", "tictactoe", "game", "kids", "supportless", *dict.fromkeys(teams))


def _credits(settings: Settings) -> tuple[str, ...]:
    typed = (settings[each][:100] for each in (EMBLEM, TEXT, *TEAMS))
    return (fonts.EMOJI_CREDIT,) if any(map(lettering.has_emoji, typed)) else ()


def _opening(table: Table, cones: Pieces) -> tuple[Pieces, set[Piece]]:
    """The first cones on the board, and those that they were of these `cones`, which are all in their stacks."""
    played, taken = list[Piece](), set[Piece]()
    for player, opening in zip(table.players, OPENING, strict=False):
        own = (cone for cone in cones if cone.color == player.role)
        stacks = [[(size, next(own)) for size in sizes] for sizes in table.stack_sizes]
        for source, column, row in opening:
            if stack := stacks[source % len(stacks)]:
                size, cone = stack.pop()
                played.append(table.played(player, size=size, column=column, row=row))
                taken.add(cone)
    return tuple(played), taken


def _game(table: Table) -> Pieces:
    """A game in progress, with each player's unplayed cones beside the board."""
    played, taken = _opening(table, table.laid_out)
    return (*(piece for piece in table.laid_out if piece not in taken), *played)


def _game_from_the_case(shut: ShutCase) -> Pieces:
    """Likewise, with those cones on their holders."""
    board, (played, taken) = shut.size.board, _opening(shut, shut.contents)
    pieces = [BOARD, *played]
    for tray, side in zip(shut.trays, (-1, 1), strict=True):
        beside = at(side * (board.outside + 2 * BESIDE), 0, -board.deck, turn=270)
        pieces += moved((piece for piece in tray.loaded if piece not in taken), beside)
    return tuple(pieces)


def _raised(pieces: Pieces, shut: ShutCase, heights: float) -> Pieces:
    """By so many heights of the case."""
    return moved(pieces, at(z=heights * shut.case.cover.top))


def _arrow_down(shut: ShutCase, *, to: float, x: float = 0.0, y: float = 0.0) -> tuple[tuple[Vector, Vector]]:
    """Ending so many heights of the case above the table."""
    height = shut.case.cover.top
    return (((x, y, (to + 0.5) * height), (x, y, to * height)),)


def _stacking(shut: ShutCase) -> str:
    if len(set(shut.post_sizes)) == 1:
        return phrase("Smallest first, one of each size to a post. Any stack goes on any post.")
    return phrase("Smallest first, one colour to a holder. The short stack goes on the raised post.")


def _steps(shut: ShutCase) -> Iterator[View]:
    board, cover, (near, far) = shut.size.board, shut.case.cover, shut.trays
    first, *others = near.stacks
    yield View(
        phrase("Fit the X, once") if shut.case.x.window.is_x else phrase("Fit the emblem, once"),
        moved((shut.cover, *shut.letters, *_raised((shut.x,), shut, -1.1)), shut.cover.pose),
        caption=phrase(
            "Lay the cover on its roof. Put the piece in face down, and press each of its eight fingers until it "
            "clicks. To get it out, push gently on its face, and prise the finger tips inward with a flat screwdriver."
        ),
        elevation=48,
        arrows=_arrow_down(shut, to=1.25),
    )
    hovering = (cone for level, cone in enumerate(first, 1) for cone in _raised((cone,), shut, 0.43 * level))
    yield View(
        phrase("Stack the cones"),
        moved((near.holder, *(cone for stack in others for cone in stack), *hovering), at(z=-board.deck)),
        caption=_stacking(shut),
        elevation=22,
        arrows=_arrow_down(shut, to=1.1, x=first[0].pose.x[3] + board.pitch * 3 / 4, y=-board.pitch),
    )
    yield View(
        phrase("Load the board"),
        (BOARD, *near.loaded, *_raised(far.loaded, shut, 0.8)),
        caption=phrase("Lay the folded rules on the grid. Lower the holders in by their knobs, either way round."),
        azimuth=62,
        arrows=_arrow_down(shut, to=1.6, y=shut.case.holder.knob_y),
    )
    yield View(
        phrase("Close the case"),
        (BOARD, *shut.contents, *_raised(shut.lid, shut, 1.25)),
        caption=phrase("Line the two hoods up with the buttons, and press down until both sides click."),
        elevation=20,
        arrows=_arrow_down(shut, to=2.35),
    )
    front, reach = -board.outside - board.button, cover.top / 2
    press = ((0, front - reach, board.height / 2), (0, front - 1, board.height / 2))
    lift = ((0, front - 1, cover.hood_lip), (0, front - 1, cover.hood_lip + reach))
    yield View(
        phrase("Open it"),
        (BOARD, *shut.lid),
        caption=phrase(
            "Press a button with your thumb, and lift the hood above it with a finger. Then do the other side."
        ),
        azimuth=48,
        elevation=18,
        arrows=(press, lift),
    )


def _nested(table: Table) -> Section:
    sizes = table.size.cones
    nested: list[Piece] = [table.players[size % len(table.players)].cone(size) for size in range(len(sizes))]
    height = sizes[-1].height + BESIDE
    return Section(
        id="cone-over-cone",
        title=phrase("Cone over cone"),
        caption=phrase("Pushed together, a tip meets the pointed roof before the flanks can wedge."),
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
        title=phrase("The latch"),
        caption=phrase(
            "A barb on the board's springy wall seats in the cover. Beside it, a square wing takes any pull."
        ),
        pieces=(BOARD, shut.cover),
        frame=shut.latches[0] @ upright(-height / 4, cover.latch.barb, height / 2 - 1),
        size=(WIDE * height, height),
        gaps=(),
    )
    yield through_barb
    yield replace(
        through_barb,
        id="button",
        title=phrase("The button"),
        caption=phrase(
            "It pushes the wall back into its slit, which frees both barbs. A finger lifts the hood above it."
        ),
        frame=shut.latches[0] @ upright(-height / 4, 0.01, height / 2 - 1),
    )
    height = cover.frame.hook_height + BESIDE
    yield Section(
        id="x-hook",
        title=phrase("The X's hook"),
        caption=phrase(
            "Each finger springs aside, and clicks onto a hook. The hook joins the roof just behind this cut."
        ),
        pieces=(shut.cover, shut.x),
        frame=roof.sides(cover)[0] @ at(ENGAGEMENT / 2, turn=90) @ upright(cover.frame.hook_start, 0, -height / 3),
        size=(WIDE * height, height),
        gaps=(),
    )
    yield _nested(shut)
    height = cover.top + BESIDE
    yield Section(
        id="stack-on-its-post",
        title=phrase("A stack on its post"),
        caption=phrase(
            "The roof is too near for a stack to rise off its post, and a ring round its tip stops it tipping."
        ),
        pieces=(BOARD, shut.cover, shut.trays[-1].holder, *shut.trays[-1].stacks[0]),
        frame=upright(tray.posts[0].x, board.pitch + 0.01, cover.top / 2),
        size=(WIDE * height, height),
        gaps=(next(packing.post_gaps(shut, shut.trays[-1])),),
    )


def _without_case(table: Table) -> Guide:
    game, settings = _game(Table(table.size)), table.size.settings
    set_up = View(
        phrase("Set it out"),
        table.laid_out,
        caption=phrase("Each player takes one colour. The cones stack for storing."),
    )
    return Guide(
        blurb=BLURB,
        edition=phrase("The quick set: a board and cones"),
        summary=BLURB,
        category=CATEGORY,
        roles={"case": phrase("Board")} | ROLES,
        care=(SPIKES,),
        preview=View("The set", game, id="set", azimuth=16, elevation=36),
        views=(
            View("In play", game, id="in-play", elevation=38),
            View("Set out", table.laid_out, id="set-out"),
            _teams(table),
            _lettered("Underneath", moved([BOARD], at(flip=True))),
        ),
        steps=(set_up, *_finishing(table)),
        sections=(_nested(table),),
        advice=tuple(_advice(table)),
        tags=_tags(table),
        decals=partial(decals, table),
        showing={TEXT.key: "text"} | {each.key: "teams" for each in (*TEAMS, FACES)},
        card=card(table),
        inscription=settings[TEXT],
        credits=_credits(settings),
    )


def guide(settings: Settings) -> Guide:
    size = sized(settings)
    if size.case is None:
        return _without_case(Table(size))
    shut, width = ShutCase(size, size.case), 2 * size.board.outside
    game, behind = _game_from_the_case(shut), moved((BOARD, *shut.lid), at(width / 10, 1.35 * width))
    layers = ((shut.contents, 0.55), ((shut.x,), 0.8), ((shut.cover, *shut.letters), 2.2))
    exploded = (BOARD, *(piece for pieces, heights in layers for piece in _raised(pieces, shut, heights)))
    cut = at(turn=90) @ at(y=-size.case.cover.latch.barb)
    return replace(
        _without_case(shut),
        blurb=CASE_BLURB,
        edition="",
        summary="Noughts and crosses where a larger cone covers a smaller one, in a case that clicks shut.",
        roles={"case": phrase("The case")} | ROLES,
        care=(SPIKES, phrase("Put an elastic band round a case that travels. A fall can crack its latch.")),
        preview=View("The set", (*game, *behind), id="set", azimuth=16, elevation=36),
        views=(
            View("In play", game, id="in-play", elevation=38),
            View("Closed", shut.packed, id="closed", elevation=26),
            _teams(shut),
            _lettered("Cover", (BOARD, *shut.lid)),
            View("Exploded", exploded, id="exploded", elevation=20),
            View("Cut through", shut.packed, id="cut-through", azimuth=102, elevation=14, cut=cut),
        ),
        steps=(*_steps(shut), *_finishing(shut)),
        sections=tuple(_sections(shut)),
        tags=(*_tags(shut), "travel"),
        relief=None if settings[EMBLEM] in EMBLEM.choices else relief(size.case.x),
        showing=dict.fromkeys((each.key for each in (TEXT, EMBLEM, TURN, INLAY, GROUND)), "text")
        | {each.key: "teams" for each in (*TEAMS, FACES)},
    )
