"""The rules card of Tic Tac Three. tests/models/test_rules.py solves and plays the game, to hold what it claims.

A child reads it, so it has squares and a lid where the rest of the source has cells and a cover.
"""

from collections.abc import Iterator
from dataclasses import replace

from ttt_models.description.guide import Card, View
from ttt_models.description.scene import moved
from ttt_models.geometry.pose import at
from ttt_models.languages import listed, phrase
from ttt_models.sets.tic_tac_three.layout import BOARD, ShutCase, Table
from ttt_models.sets.tic_tac_three.players import SIZE_NAMES
from ttt_models.sets.tic_tac_three.settings import COUNTS, MOVING, RULES
from ttt_models.sets.tic_tac_three.teams import FLUTED

ARROW_GAP = 2.0
CELLS, IN_A_LINE = 9, 3
LOSING = ((-1, 1), (1, 1))  # the cells of those who have not won
YOUNGEST = {2: 5, 3: 6}  # years, by the number of players: with three there are two others to watch
MINUTES = {2: 5, 3: 15}  # from the length of games in self-play, at 10 to 30 seconds a turn


def _covering(table: Table) -> View:
    mover, other, *_ = table.players
    covered, small = table.played(other, size=0, column=0, row=0), table.size.cones[0].height
    tip = covered.pose.height + small
    hovering = moved([table.played(mover, size=len(table.size.cones) - 1, column=0, row=0)], at(z=2.5 * small))
    return View(
        phrase("Cover a smaller cone"),
        (BOARD, covered, *hovering),
        caption=phrase("The square now belongs to the cone on top."),
        arrows=(((0, 0, tip + small - ARROW_GAP), (0, 0, tip + ARROW_GAP)),),
    )


def _moving(table: Table) -> View:
    """A large cone has just been lifted off another player's small one, and is on its way to an empty cell."""
    (mover, other, *_), board = table.players, table.size.board
    small, largest = table.size.cones[0], table.size.cones[-1]
    uncovered = table.played(other, size=0, column=-1, row=0)
    lifted = table.played(mover, size=len(table.size.cones) - 1, column=-1, row=0)
    height = 1.2 * small.height
    start = (largest.radius + ARROW_GAP - board.pitch, 0, board.deck + height + largest.height / 3)
    return View(
        phrase("Move one of your cones"),
        (BOARD, uncovered, *moved([lifted], at(z=height))),
        caption=phrase("The cone that was under it counts again."),
        azimuth=8,
        elevation=28,
        arrows=((start, (board.pitch, 0, board.deck + ARROW_GAP)),),
    )


def _winning(table: Table) -> View:
    """The row across the front wins. A set with only two cones a side is shown with a third all the same."""
    (winner, *others), board = table.players, table.size.board
    hand = [index for stack in table.stack_sizes for index in reversed(stack)] * 2
    won = [table.played(winner, size=hand[n], column=column, row=-1) for n, column in ((1, -1), (0, 0), (2, 1))]
    lost = [
        table.played(others[n % len(others)], size=hand[n], column=column, row=row)
        for n, (column, row) in enumerate(LOSING)
    ]
    height = table.size.cones[0].height / 2
    line = ((-board.field, -board.pitch, height), (board.field, -board.pitch, height))
    title, caption = phrase("Three in a line wins"), phrase("Only the colour counts, not the size.")
    return View(title, (BOARD, *won, *lost), caption=caption, azimuth=12, elevation=48, lines=(line,))


def _packed(table: Table) -> View:
    if not isinstance(table, ShutCase):
        return View(phrase("Put it away"), table.laid_out, caption=phrase("Stack the cones, smallest first."))
    caption = phrase("Stack the cones on the holders, smallest first. Then click the lid on.")
    return View(phrase("Pack the case"), (BOARD, *table.contents), caption=caption, azimuth=68, elevation=36)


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


def _needed(table: Table) -> Iterator[str]:
    counts = table.size.settings[COUNTS]
    cones = listed(map(_counted, counts, SIZE_NAMES[len(counts)]))
    yield phrase("The board, and {total} cones each: {cones}.", total=sum(counts), cones=cones)
    if all(player.banded and not player.redrawn for player in table.players):
        yield phrase("A cone's rings show its size.")
    else:
        yield phrase("Each cone covers any that is smaller, whatever its team.")
    if [player.team for player in table.players].count(FLUTED) == 1 and not any(each.redrawn for each in table.players):
        yield phrase("One player's cones have grooves.")


def _setting_up(table: Table) -> Iterator[str]:
    if table.size.case:
        yield phrase("Press a button and lift that side of the lid. Do the other side, and take out the holders.")
    yield phrase("The youngest chooses a colour and goes first. Each player takes every cone of one colour.")
    if len(table.players) > 2:
        yield phrase("The turn then passes to the left.")


def _playing(table: Table, *, moving: bool) -> Iterator[str]:
    if moving:
        yield phrase("On your turn, play a new cone, or move one of yours that is not covered.")
        yield phrase("Stand it in an empty square, or drop it over a smaller cone of any colour.")
        yield phrase("A cone that you lift must go to another square.")
        if len(table.players) == 2 and max(table.size.settings[COUNTS]) > 2:  # or a large one in the middle soon wins
            yield phrase("The first cone of the game must be a small one.")
    else:
        yield phrase("Take turns. On yours, play one cone of any size from your hand.")
        yield phrase("Stand it in an empty square, or drop it over a smaller cone of any colour.")
        yield phrase("Once played, a cone stays put.")
    # A largest cone can always move, unless the largest cones fill the board.
    if not moving or len(table.players) * table.size.settings[COUNTS][-1] >= CELLS:
        yield phrase("Nowhere to play? Skip your turn.")


def _ending(*, moving: bool) -> Iterator[str]:
    yield phrase("You win when three of your cones are on show in a line: across, down or from corner to corner.")
    if moving:
        yield phrase(
            "Look for lines once your cone is down. If you have uncovered another player's line, they win, "
            "even if you have made one too."
        )
        yield phrase("If the game goes round and round, or no one can play, it is a draw.")
    else:
        yield phrase("If you are both stuck, it is a draw.")


def _other_ways(table: Table, *, moving: bool) -> Iterator[str]:
    if len(table.players) > 2:
        yield phrase("Two can play too: leave one colour out.")
    else:
        yield phrase("For the very young: no covering. Play only in empty squares.")
    if moving:
        yield phrase(
            "A simpler game for two: once played, a cone stays put. Skip your turn if you have nowhere to play. "
            "If you are both stuck, it is a draw."
        )
    else:
        yield phrase(
            "A longer game: the first cone must be a small one, and a turn may move one of your own uncovered "
            "cones. If your move leaves the other player's line on show, you lose, even if it makes one of yours."
        )


def card(table: Table) -> Card:
    players, moving = len(table.players), table.size.settings[RULES] == MOVING
    turns = (_covering(table), _moving(table)) if moving else (_covering(table),)
    loose = Card(
        title=phrase("Tic Tac Three"),
        tagline=phrase("Three in a row, where a bigger cone can take a square away."),
        players=phrase("2, or 2 teams") if players == 2 else phrase("2 or 3"),
        youngest=YOUNGEST[players],
        minutes=MINUTES[players],
        set_up=phrase("1 minute"),
        space=phrase("A table"),
        sections={
            phrase("What you need"): tuple(_needed(table)),
            phrase("Set up"): tuple(_setting_up(table)),
            phrase("How to play"): tuple(_playing(table, moving=moving)),
            phrase("Winning"): tuple(_ending(moving=moving)),
            phrase("More ways to play"): tuple(_other_ways(table, moving=moving)),
        },
        figures=(*turns, _winning(table), _packed(table)),
    )
    if case := table.size.case:
        return replace(loose, folds=case.card.folds, stowage=phrase("It lies on the board, under the holders."))
    return loose
