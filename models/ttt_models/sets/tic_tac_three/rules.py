"""The rules card of Tic Tac Three."""

from ttt_models.description.design import Card
from ttt_models.description.scene import View, moved
from ttt_models.geometry.pose import at
from ttt_models.sets.tic_tac_three.description import SIZE_NAMES
from ttt_models.sets.tic_tac_three.fields import COUNTS, TACTILE
from ttt_models.sets.tic_tac_three.layout import Layout


def _figures(layout: Layout) -> tuple[View, ...]:
    size, largest = layout.size, len(layout.size.cones) - 1
    pitch, small, large = size.field.pitch, size.cones[0].height, size.cones[-1].height
    covered = layout.played(player=1, size=0, column=0, row=0)
    hovering = moved([layout.played(player=0, size=largest, column=0, row=0)], at(z=small + 0.3 * large))
    # The row across the front wins; a set with only two cones a side is shown with a third all the same.
    hand = [index for stack in size.stacks for index in reversed(stack)] * 2
    row = [layout.played(player=0, size=hand[n], column=column, row=-1) for n, column in ((1, -1), (0, 0), (2, 1))]
    losers = [layout.played(player=1, size=hand[n], column=column, row=1) for n, column in ((0, -1), (1, 1))]
    beside, reach = (0.8 * pitch, 0.3 * pitch), 1.45 * pitch
    return (
        View(
            "Cover a smaller cone",
            (layout.board, covered, *hovering),
            caption="The cell now belongs to the cone on top.",
            arrows=(((*beside, small + large), (*beside, small)),),
        ),
        View(
            "Three in a line wins",
            (layout.board, *row, *losers),
            caption="Only the owner counts, not the size.",
            azimuth=12,
            elevation=48,
            lines=(((-reach, -pitch, small / 2), (reach, -pitch, small / 2)),),
        ),
    )


def card(layout: Layout) -> Card:
    counts = layout.size.settings[COUNTS]
    names = SIZE_NAMES[len(counts)]
    *most, last = (f"{count} {name}" for count, name in zip(counts, names, strict=True))
    touch = " One player's are fluted." if layout.size.settings[TACTILE] else ""
    assert layout.card
    return Card(
        tagline="Three in a row, where a bigger cone can take a cell away.",
        glance=(("Players", "2"), ("Set-up", "1 minute"), ("Space", "A table")),
        sections=(
            (
                "What you need",
                (
                    f"The board, and {sum(counts)} cones each: {', '.join(most)} and {last}.",
                    f"A cone's bands show its size.{touch}",
                ),
            ),
            (
                "Set up",
                (
                    "Lift off the cover, take out the holders, and put the empty board between you.",
                    "The younger player chooses a colour and goes first. Each takes every cone of one colour.",
                ),
            ),
            (
                "How to play",
                (
                    "Take turns. On yours, play one cone of any size from your hand.",
                    "Stand it in an empty cell, or drop it over a smaller cone of either colour. It may skip a size: "
                    f"{names[-1]} covers small.",
                ),
            ),
            (
                "Winning and scoring",
                (
                    "You win once three cones on show in a row, column or diagonal are yours, whatever their sizes.",
                    "Playing again? Take it in turns to start, or let the loser start.",
                ),
            ),
            (
                "House rules",
                (
                    "Once played, a cone stays put.",
                    "Nowhere to play? Skip your turn.",
                    "Both stuck? It is a draw. If your table plays any of these another way, agree first.",
                ),
            ),
            (
                "Tips",
                (
                    "Each turn, ask which is worth more: a free cell, or one of theirs.",
                    "Covering your own cone is allowed, and can keep a cell safe.",
                    f"Nothing covers a {names[-1]} cone, and you have only {counts[-1]}. Spend with care.",
                    "Watch what your opponent has left to play.",
                ),
            ),
        ),
        figures=_figures(layout),
        folds=layout.card.folds,
        stowage="It lies on the grid, under the holders." if layout.card.flat else "It stands between the grips.",
    )
