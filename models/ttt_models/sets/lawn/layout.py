"""Where each segment of the grid goes, and which ends meet."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ttt_models.geometry.pose import Pose, at, tidy
from ttt_models.scene import Piece, Pieces
from ttt_models.sets.lawn.dimensions import Dimensions

CROSS, BAR = "grid-cross", "grid-bar"


class Joint(NamedTuple):
    """Two segments seen from their joint's middle: the first lies toward -x, the second toward +x."""

    first: Piece
    second: Piece


def grid(size: Dimensions) -> Pieces:
    """Four equal quarters: a cross, its two outer arms, and the run to the next cross."""
    pieces = []
    for quarter in range(4):
        hub = at(turn=90 * quarter) @ at(size.pitch / 2, size.pitch / 2)
        pieces.append(Piece(CROSS, "grid", hub))
        if size.bar:
            middles = [size.cross.arms[0] + (2 * index + 1) * size.bar.arms[0] for index in range(size.bars)]
            pieces += [Piece(BAR, "grid", hub @ at(turn=turn) @ at(x)) for turn in (0, 90, 180) for x in middles]
    return tuple(pieces)


def _ends(size: Dimensions, piece: Piece) -> Iterator[Pose]:
    arms = size.bar.arms if size.bar and piece.part == BAR else size.cross.arms
    return (piece.pose @ at(turn=360 * index / len(arms)) @ at(arm) for index, arm in enumerate(arms))


def joints(size: Dimensions) -> list[Joint]:
    """Every different way in which two ends meet in the grid."""
    ends = [(piece, end, (end.x[3], end.y[3])) for piece in grid(size) for end in _ends(size, piece)]
    found = {}
    for (first, end, here), (second, _, there) in combinations(ends, 2):
        if math.dist(here, there) > 0.01:
            continue
        pair = [piece._replace(pose=end.inverse() @ piece.pose) for piece in (first, second)]
        found[tuple((piece.part, *(tidy(v, 4) for row in piece.pose for v in row)) for piece in pair)] = Joint(*pair)
    return list(found.values())


def played(size: Dimensions, rows: tuple[str, str, str]) -> Pieces:
    """Tokens on the grid, from three rows such as "x.o", the far one first."""
    colors = {"x": "player1", "o": "player2"}
    return tuple(
        Piece(mark, colors[mark], at((column - 1) * size.pitch, (1 - row) * size.pitch))
        for row, marks in enumerate(rows)
        for column, mark in enumerate(marks)
        if mark in colors
    )
