"""The rules card of Tic Tac Three. tests/models/test_rules.py solves the game, to hold what it claims."""

from dataclasses import replace

from ttt_models.description.guide import Card, View
from ttt_models.description.scene import moved
from ttt_models.geometry.pose import at
from ttt_models.languages import listed, phrase
from ttt_models.sets.tic_tac_three.layout import BOARD, Table
from ttt_models.sets.tic_tac_three.players import SIZE_NAMES
from ttt_models.sets.tic_tac_three.settings import COUNTS
from ttt_models.sets.tic_tac_three.teams import FLUTED

ARROW_GAP = 2.0


def _covering(table: Table) -> View:
    covered, small = table.played(table.players[1], size=0, column=0, row=0), table.size.cones[0].height
    tip = covered.pose.height + small
    hovering = moved(
        [table.played(table.players[0], size=len(table.size.cones) - 1, column=0, row=0)], at(z=2.5 * small)
    )
    return View(
        phrase("Cover a smaller cone"),
        (BOARD, covered, *hovering),
        caption=phrase("The cell now belongs to the cone on top."),
        arrows=(((0, 0, tip + small - ARROW_GAP), (0, 0, tip + ARROW_GAP)),),
    )


def _winning(table: Table) -> View:
    """The row across the front wins. A set with only two cones a side is shown with a third all the same."""
    hand = [index for stack in table.stack_sizes for index in reversed(stack)] * 2
    row = [
        table.played(table.players[0], size=hand[n], column=column, row=-1) for n, column in ((1, -1), (0, 0), (2, 1))
    ]
    losers = [table.played(table.players[1], size=hand[n], column=column, row=1) for n, column in ((0, -1), (1, 1))]
    board, height = table.size.board, table.size.cones[0].height / 2
    line = ((-board.field, -board.pitch, height), (board.field, -board.pitch, height))
    title, caption = phrase("Three in a line wins"), phrase("Only the owner counts, not the size.")
    return View(title, (BOARD, *row, *losers), caption=caption, azimuth=12, elevation=48, lines=(line,))


def _counted(count: int, size: str) -> str:
    """Many languages change a size's word with its number."""
    one = {
        "small": phrase("1 small"),
        "medium": phrase("1 medium"),
        "large": phrase("1 large"),
        "giant": phrase("1 giant"),
    }
    several = {
        "small": phrase("{count} small", count=count),
        "medium": phrase("{count} medium", count=count),
        "large": phrase("{count} large", count=count),
        "giant": phrase("{count} giant", count=count),
    }
    return (one if count == 1 else several)[size]


def _rules(table: Table) -> dict[str, tuple[str, ...]]:
    counts, teams = table.size.settings[COUNTS], [player.team for player in table.players]
    cones, banded = listed(map(_counted, counts, SIZE_NAMES[len(counts)])), all(each.banded for each in table.players)
    return {
        phrase("What you need"): (
            phrase("The board, and {total} cones each: {cones}.", total=sum(counts), cones=cones),
            phrase("A cone's bands show its size.")
            if banded
            else phrase("Each cone covers any that is smaller, whatever its team."),
            *[phrase("One player's are fluted.")] * (teams.count(FLUTED) == 1),
        ),
        phrase("Set up"): (
            *[phrase("Press a button and lift the hood above it, then the other. Take out the holders.")]
            * bool(table.size.case),
            phrase("The younger player chooses a colour and goes first. Each takes every cone of one colour."),
        ),
        phrase("How to play"): (
            phrase("Take turns. On yours, play one cone of any size from your hand."),
            phrase("Stand it in an empty cell, or drop it over any smaller cone of either colour."),
            phrase("Once played, a cone stays put."),
            phrase("Nowhere to play? Skip your turn."),
        ),
        phrase("Winning"): (
            phrase("You win once three cones on show in a row, column or diagonal are yours, whatever their sizes."),
            phrase("If you are both stuck, it is a draw."),
        ),
        phrase("More ways to play"): (
            phrase("For the very young: no covering. Play only in empty cells."),
            phrase(
                "A longer game: the first cone must be a small one, and a turn may move one of your own uncovered "
                "cones. If your move leaves your opponent's line on show, you lose, even if it makes one "
                "of yours."
            ),
        ),
    }


def card(table: Table) -> Card:
    loose = Card(
        title=phrase("Tic Tac Three"),
        tagline=phrase("Three in a row, where a bigger cone can take a cell away."),
        players="2",
        set_up=phrase("1 minute"),
        space=phrase("A table"),
        rules=_rules(table),
        figures=(_covering(table), _winning(table)),
    )
    case = table.size.case
    return (
        replace(loose, folds=case.card.folds, stowage=phrase("It lies on the grid, under the holders."))
        if case
        else loose
    )
