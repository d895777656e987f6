"""The pictures and words of Tic Tac Three's guide and customiser."""

import math

from ttt_models.description.design import Guide
from ttt_models.description.scene import Pieces, View, moved
from ttt_models.geometry.pose import Vector, at
from ttt_models.sets.tic_tac_three.dimensions import Dimensions, dimensions
from ttt_models.sets.tic_tac_three.fields import TEXT
from ttt_models.sets.tic_tac_three.layout import Layout
from ttt_models.sets.tic_tac_three.mechanisms import cones, holders, latch, x_snap
from ttt_models.sets.tic_tac_three.rules import card
from ttt_models.settings.chosen import Settings

BLURB = (
    "Noughts and crosses with a twist: a larger cone covers a smaller one, and takes its cell. "
    "The board is the floor of a case that clicks shut over every piece."
)
# Each player's first three moves: the stack that the cone comes from, and its column and row.
OPENING = (((0, 0, 0), (1, -1, 0), (1, 1, -1)), ((0, -1, 1), (1, 1, 0), (1, 1, 1)))
BESIDE = 0.58  # how far the holders stand from their places in a game, in widths of the case


def _advice(layout: Layout) -> tuple[str, ...]:
    layer = layout.size.settings.layer_height
    change = (math.floor(layout.size.field.level / layer + 0.5) + 1) * layer
    inlay = "The letters are part of the cover's object. If your slicer asks, load the two as one object with parts."
    return (
        "Print every part as it lies in its file, with supports off. Nothing needs glue.",
        "Use no brim on the cones, the X or the board: its burr fills their gaps and ties down their springs.",
        f"For a grid and wall in a second colour, change filament on the board before the layer at {change:.2f} mm.",
        *([inlay] if layout.letters else []),
    )


def _game(layout: Layout) -> Pieces:
    """A game in progress, with each player's unplayed cones on a holder beside the board."""
    size, pieces = layout.size, [layout.board]
    for player, side in enumerate((-1, 1)):
        tray = at(side * BESIDE * size.width, 0, -size.field.deck, turn=-90 * side + 180 * (1 - player))
        stacks = [
            list(zip(sizes, stack, strict=True))
            for sizes, stack in zip(size.stacks, layout.stacks(player), strict=True)
        ]
        for source, column, row in OPENING[player]:
            if stack := stacks[source % len(stacks)]:
                pieces.append(layout.played(player=player, size=stack.pop()[0], column=column, row=row))
        pieces += moved((layout.holder(player), *(cone for stack in stacks for _, cone in stack)), tray)
    return tuple(pieces)


def _raised(pieces: Pieces, size: Dimensions, heights: float) -> Pieces:
    """By so many heights of the case."""
    return moved(pieces, at(z=heights * size.height))


def _arrow_down(size: Dimensions, *, to: float, x: float = 0.0, y: float = 0.0) -> tuple[tuple[Vector, Vector]]:
    """Ending so many heights of the case above the table."""
    return (((x, y, (to + 0.55) * size.height), (x, y, to * size.height)),)


def _steps(layout: Layout) -> tuple[View, ...]:
    size, (first, *others) = layout.size, layout.stacks(0)
    hovering = (cone for level, cone in enumerate(first) for cone in _raised((cone,), size, 0.4 + 0.45 * level))
    stacking = (layout.holder(0), *(cone for stack in others for cone in stack), *hovering)
    assert layout.card
    card = (
        "Lay the folded rules on the grid, then lower"
        if layout.card.flat
        else "The folded rules stand between them. Lower"
    )
    opening = {
        "lift": "hold the board by its ribs, and lift the cover by the steps on its other two sides",
        "press": "press in the two buttons under one side and lift that side, then the other",
    }[size.finger.opens]
    return (
        View(
            "Fit the X, once",
            (layout.cover, *layout.letters, *_raised((layout.x,), size, 0.6)),
            caption="From outside, flat face up. Press until every arm clicks.",
            arrows=_arrow_down(size, to=1.68),
        ),
        View(
            "Stack the cones",
            moved(stacking, at(z=-size.field.deck)),
            caption="Smallest first, one colour to a holder. A shorter stack goes on the raised post.",
            elevation=22,
            arrows=_arrow_down(size, to=1.1, x=first[0].pose.x[3] + 0.75 * size.field.pitch, y=-size.field.pitch),
        ),
        View(
            "Load the board",
            (layout.board, *layout.loaded(0), *_raised(layout.loaded(1), size, 0.8)),
            caption=f"{card} the holders in, with their backs to the springs.",
            azimuth=62,
            arrows=_arrow_down(size, to=1.6, y=size.holder.grip_y),
        ),
        View(
            "Close the case",
            (layout.board, *layout.contents, *_raised(layout.lid, size, 1.25)),
            caption=f"Press until all four corners click. To open it, {opening}.",
            elevation=20,
            arrows=_arrow_down(size, to=2.35),
        ),
    )


def guide(settings: Settings) -> Guide:
    size = dimensions(settings)
    layout = Layout(size)
    game, shut = _game(layout), moved((layout.board, *layout.lid), at(0.1 * size.width, 1.3 * size.width))
    cover, x = (layout.cover, *layout.letters), (layout.x,)
    exploded = (layout.board, *_raised(layout.contents, size, 0.55), *_raised(cover, size, 2.1), *_raised(x, size, 2.7))
    return Guide(
        blurb=BLURB,
        preview=View("The set", (*game, *shut), azimuth=16, elevation=36),
        views=(
            View("In play", game, elevation=38),
            View("Closed", layout.packed, elevation=26),
            View("Exploded", exploded, elevation=20),
            View("Cut through", layout.packed, azimuth=102, elevation=14, cut=at(turn=90) @ at(y=-size.finger.barb)),
        ),
        steps=_steps(layout),
        sections=(
            latch.section(layout),
            x_snap.section(layout),
            cones.section(settings, size.cones),
            holders.section(layout),
        ),
        advice=_advice(layout),
        card=card(layout),
        inscription=settings[TEXT].replace("\n", " "),
    )
