"""The rules card of Tic Tac Three. Its words are in `ttt_models/languages`."""

from typing import Any

from ttt_models import languages
from ttt_models.description.guide import Card, View
from ttt_models.description.scene import moved
from ttt_models.geometry.pose import at
from ttt_models.sets.tic_tac_three.layout import BOARD, Table
from ttt_models.sets.tic_tac_three.players import SIZE_NAMES
from ttt_models.sets.tic_tac_three.settings import COUNTS
from ttt_models.sets.tic_tac_three.teams import FLUTED
from ttt_models.settings.schema import LANGUAGE

LOOSE_FOLDS = (2, 2)  # with no case to fit


def _covering(table: Table, title: str, caption: str) -> View:
    cones, pitch = table.size.cones, table.size.board.pitch
    small, large = cones[0].height, cones[-1].height
    covered = table.played(table.players[1], size=0, column=0, row=0)
    hovering = moved([table.played(table.players[0], size=len(cones) - 1, column=0, row=0)], at(z=small + large / 3))
    arrow = ((pitch, pitch / 3, small + large), (pitch, pitch / 3, small))
    return View(title, (BOARD, covered, *hovering), caption=caption, arrows=(arrow,))


def _winning(table: Table, title: str, caption: str) -> View:
    """The row across the front wins. A set with only two cones a side is shown with a third all the same."""
    hand = [index for stack in table.stack_sizes for index in reversed(stack)] * 2
    row = [
        table.played(table.players[0], size=hand[n], column=column, row=-1) for n, column in ((1, -1), (0, 0), (2, 1))
    ]
    losers = [table.played(table.players[1], size=hand[n], column=column, row=1) for n, column in ((0, -1), (1, 1))]
    board, height = table.size.board, table.size.cones[0].height / 2
    line = ((-board.field, -board.pitch, height), (board.field, -board.pitch, height))
    return View(title, (BOARD, *row, *losers), caption=caption, azimuth=12, elevation=48, lines=(line,))


def _listed(counts: tuple[int, ...], words: dict[str, Any]) -> str:
    sizes = zip(counts, SIZE_NAMES[len(counts)], strict=True)
    *most, last = (f"{count} {words[name][count > 1]}" for count, name in sizes)
    return f"{', '.join(most)} {words['and']} {last}"


def card(table: Table) -> Card:
    settings, case = table.size.settings, table.size.case
    language, counts = languages.words(settings[LANGUAGE]), settings[COUNTS]
    words = language["cones"]
    return Card(
        language=settings[LANGUAGE],
        game="cones",
        blanks={
            "total": sum(counts),
            "cones": _listed(counts, words),
            "largest": counts[-1],
            "bands": words["bands"] if all(player.banded for player in table.players) else words["carved"],
            "fluted": words["fluted"] if [player.team for player in table.players].count(FLUTED) == 1 else "",
            "opening": words["opening"] if case else "",
        },
        figures=(_covering(table, *words["covering"]), _winning(table, *words["winning"])),
        folds=case.card.folds if case else LOOSE_FOLDS,
        stowage=words["in_the_case"] if case else language["card"]["loose"],
    )
