"""The parts, scenes and requirements of Tic Tac Three. To add a part, add it to `parts` here."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ttt_models.description.design import Design, Paint, Part, Stage
from ttt_models.description.recipe import Recipe
from ttt_models.geometry.outline import circle, rectangle
from ttt_models.geometry.polygons import Polygon
from ttt_models.languages import phrase
from ttt_models.sets.tic_tac_three.checks import cones as cone_checks
from ttt_models.sets.tic_tac_three.checks import latch, lettering, packing, roof
from ttt_models.sets.tic_tac_three.layout import BOARD, ShutCase, Table
from ttt_models.sets.tic_tac_three.parts import board, cone, cover, holder, letters, x_lid
from ttt_models.sets.tic_tac_three.players import SIZE_NAMES, Player, size_name
from ttt_models.sets.tic_tac_three.settings import COUNTS, EMBLEM, FACES, HOLDER_FIT, INLAY, NEST_FIT, TURN
from ttt_models.sets.tic_tac_three.sizes import cones
from ttt_models.sets.tic_tac_three.sizes.holder import HOLDERS, post_gap
from ttt_models.sets.tic_tac_three.sizes.latch import REACH
from ttt_models.sets.tic_tac_three.sizes.whole import Sizes, sized
from ttt_models.sets.tic_tac_three.teams import PLAIN
from ttt_models.settings.chosen import Settings

JOINTS = {
    "nest": phrase("Cone over cone"),
    "holder": phrase("Holders and their posts"),
    "lid": phrase("Cover and latch"),
    "x": phrase("X in its window"),
}
STACKS = (COUNTS.key, NEST_FIT.key, HOLDER_FIT.key)  # these change how far a packed stack can slide
SIZE_TITLES = {"small": phrase("Small"), "medium": phrase("Medium"), "large": phrase("Large"), "giant": phrase("Giant")}


def _title(size: str, player: Player) -> str:
    if player.mark:
        return phrase("{size} cone with player {number}'s mark", size=SIZE_TITLES[size], number=player.marked_by)
    if player.team == PLAIN:
        return phrase("{size} cone", size=SIZE_TITLES[size])
    return phrase("{size} {team} cone", size=SIZE_TITLES[size], team=player.team)


def _cones(table: Table) -> Iterator[Part]:
    names, counts = SIZE_NAMES[len(table.size.cones)], table.size.settings[COUNTS]
    for index, size in enumerate(table.size.cones):
        for name, player in {player.cone(index).part: player for player in table.players}.items():
            yield Part(
                name=name,
                variant_of=size_name(index),
                form=player.team,
                stage=Stage.TRIAL,
                also_called=(names[index], f"{names[index]}-cone"),
                title=_title(names[index], player),
                recipe=player.recipe(size, table.size.settings),
                space=Recipe(cone.lathed, size),
                hollow=Recipe(cone.hollow, size),
                copies={owner.role: counts[index] for owner in table.players if owner.cone(index).part == name},
                footprint=circle(size.radius),
                height=size.height,
                paint=player.paint(size, table.size.settings),
                blank_side=player.has_face,
            )


def _footprint(size: Sizes, *, side: float, latch: float, latch_width: float) -> Polygon:
    """The board's outline at one offset, with the middle of two sides at another."""
    out = size.board.outside + latch
    points = [*size.board.plan(side).points(), *rectangle(latch_width, 2 * out, 0).points()]
    return sorted(set(points), key=lambda point: math.atan2(point[1], point[0]))


def _case(shut: ShutCase) -> Iterator[Part]:
    size, top = shut.size, shut.case.cover
    yield Part(
        name="case-top",
        title=phrase("Cover"),
        also_called=("cover", "lid", "top"),
        recipe=Recipe(cover.build, top),
        copies={"case": 1},
        footprint=_footprint(size, side=top.skirt, latch=top.hood, latch_width=top.hood_width),
        height=top.top,
        lettering=lettering.engraved(size.board, top.labels),
        because=dict.fromkeys((EMBLEM.key, TURN.key), phrase("Its window has the emblem's outline."))
        | dict.fromkeys(STACKS, phrase("The rings under its roof are sized for the stacks."))
        | {INLAY.key: phrase("The letters are printed in it.")},
    )
    for inlay in shut.letters:
        yield Part(
            name=inlay.part,
            title=phrase("Letters, printed in the cover"),
            recipe=Recipe(letters.face_down, top.labels, loose=True),
            copies={inlay.color: 1},
            inlaid_in="case-top",
        )
    yield Part(
        name="cone-case",
        title=phrase("Cone holder"),
        also_called=("holder", "holders", "cone-holder"),
        recipe=Recipe(holder.build, shut.case.holder),
        copies={"case": HOLDERS},
        because={COUNTS.key: phrase("Its posts are made for the stacks.")},
    )
    title = phrase("X lid") if shut.case.x.window.is_x else phrase("Emblem")
    yield Part(
        name="case-x",
        title=title,
        also_called=("x", "emblem", "x-lid"),
        recipe=Recipe(x_lid.build, shut.case.x),
        copies={"player1": 1},
        because=dict.fromkeys(STACKS, phrase("Its fingers must keep clear of the stacks.")),
        paint=Paint(role="ground", up_to=shut.case.x.frame.depth) if shut.case.x.window.has_ground else None,
    )


def parts(size: Sizes) -> Iterator[Part]:
    button = size.board.latch.button if size.board.latch else 1.0
    yield Part(
        name=BOARD.part,
        title=phrase("Board"),
        stage=Stage.GAME,
        also_called=("board", "bottom"),
        recipe=Recipe(board.build, size.board),
        copies={"case": 1},
        footprint=_footprint(size, side=0, latch=size.board.button, latch_width=button),
        height=size.board.height,
        lettering=lettering.engraved(size.board, size.board.labels),
        because={COUNTS.key: phrase("Its cells are spaced for how far a packed stack can slide.")},
    )
    if size.case:
        yield from _case(ShutCase(size, size.case))
    yield from _cones(Table(size))


def _case_sizes(shut: ShutCase) -> dict[str, tuple[float, ...] | float]:
    board, case = shut.size.board, shut.case
    return {
        "case": (2 * (board.outside + case.cover.skirt), 2 * (board.outside + board.button), case.cover.top),
        "holder_gap": case.holder.gap,
        "post_gap": post_gap(shut.size.settings),
        "lid_gap": case.cover.gap,
        "latch_hook": REACH - case.cover.lip,
        "x_gap": case.x.gap,
        "x_hook": case.x.engagement,
    }


def _without_case(table: Table) -> Design:
    size, width = table.size, 2 * table.size.board.outside
    return Design(
        title=phrase("Tic Tac Three"),
        prefix="tic-tac-three",
        settings=size.settings,
        printer=size.settings.printer,
        parts=tuple(parts(size)),
        scenes={"laid-out": table.laid_out, **cone_checks.full_boards(table)},
        assembled="laid-out",
        requirements=(*cone_checks.requirements(table), *lettering.of_board(table)),
        check_titles=cone_checks.TITLES | packing.TITLES | latch.TITLES | roof.TITLES | lettering.TITLES,
        joint_titles=JOINTS,
        asks_for_changer=bool(size.settings[FACES] or size.settings[INLAY]),
        overall="board",
        sizes={
            "board": (width, width, size.board.height),
            "cone_diameters": tuple(2 * each.radius for each in size.cones),
            "cone_heights": tuple(each.height for each in size.cones),
            "pitch": size.board.pitch,
            "pocket": size.board.pitch - size.board.rib,
            "nest_gap": cones.gap(size.settings),
        },
    )


def design(settings: Settings) -> Design:
    size = sized(settings)
    game = _without_case(Table(size))
    if size.case is None:
        return game
    shut = ShutCase(size, size.case)
    required = (
        *packing.requirements(shut),
        *latch.requirements(shut),
        *roof.requirements(shut),
        *lettering.of_cover(shut),
    )
    return replace(
        game,
        scenes={"packed": shut.packed, **cone_checks.full_boards(shut)},
        assembled="packed",
        requirements=(*game.requirements, *required),
        overall="case",
        sizes={**_case_sizes(shut), **game.sizes},
    )
