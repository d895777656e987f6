"""Where each piece goes."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from ttt_models.design import PAPER_SIZES
from ttt_models.geometry.pose import at
from ttt_models.scene import Piece, Pieces, Zone, moved
from ttt_models.sets.tic_tac_three.dimensions import Dimensions
from ttt_models.sets.tic_tac_three.shapes import FACET

PLAYERS = ("player1", "player2")
PANELS = (1, 2, 3, 4, 6, 8)  # that a sheet folds into by halves and thirds
FOLDED_SHEET = 0.13  # mm a layer: office paper is 0.1, and folds trap air


def cone_name(size: int) -> str:
    return f"cone{size + 1}"


@dataclass(frozen=True)
class Layout:
    """The closed case, board down, centred on the origin."""

    size: Dimensions

    @property
    def board(self) -> Piece:
        return Piece("case-bottom", "case")

    @property
    def cover(self) -> Piece:
        return Piece("case-top", "case", at(z=self.size.height, flip=True))

    @property
    def x(self) -> Piece:
        return Piece("case-x", "player1", at(z=self.size.height - self.size.x.sink, flip=True))

    def holder(self, player: int) -> Piece:
        return Piece("cone-case", "case", at(z=self.size.board.deck, turn=180 * (1 - player)))

    def stacks(self, player: int) -> list[Pieces]:
        holder, stacks = self.size.holder, []
        for post, sizes in zip(holder.posts, self.size.stacks, strict=True):
            seat = self.holder(player).pose @ at(post.x, holder.board.pitch, holder.wall + post.pedestal)
            stacks.append(tuple(Piece(cone_name(size), PLAYERS[player], seat) for size in sizes))
        return stacks

    def loaded(self, player: int) -> Pieces:
        return (self.holder(player), *(cone for stack in self.stacks(player) for cone in stack))

    @cached_property
    def contents(self) -> Pieces:
        return (*self.loaded(0), *self.loaded(1))

    @cached_property
    def packed(self) -> Pieces:
        return (self.board, self.cover, self.x, *self.contents)

    def played(self, moves: Iterable[tuple[int, int, int, int]]) -> Pieces:
        """Cones on the board, from (player, size, column, row) with the centre cell at 0, 0."""
        pitch, floor = self.size.board.pitch, self.size.board.floor
        return tuple(
            Piece(cone_name(size), PLAYERS[player], at(column * pitch, row * pitch, floor))
            for player, size, column, row in moves
        )

    @property
    def full_board(self) -> Pieces:
        cells = product((-1, 0, 1), repeat=2)
        return self.played(((column + row) % 2, len(self.size.cones) - 1, column, row) for column, row in cells)

    def closed(self, x: float = 0.0, y: float = 0.0, turn: float = 0.0) -> Pieces:
        return moved((self.board, self.cover, self.x), at(x, y, turn=turn))

    def card(self, paper: str) -> tuple[tuple[int, int], Zone] | None:
        """The fewest panels, across and down, in which the rules card stands between the two grips."""
        size, (width, height) = self.size, PAPER_SIZES[paper]
        floor = size.board.deck + size.holder.wall
        slot = 2 * size.holder.grip_y - size.holder.grip_thickness - 0.2
        for across, down in sorted(product(PANELS, repeat=2), key=math.prod):
            short, long = sorted((width / across, height / down))
            thick, headroom = across * down * FOLDED_SHEET, size.height - floor - short
            bevel = max(0.0, size.cover.fold - headroom) * math.tan(FACET)
            room = min(size.board.inside, size.board.neck_size - 2 * bevel) - 1
            if long <= room and headroom >= size.cover.window.roof + 1 and thick <= slot:
                return (across, down), Zone((long, thick, short), at(z=floor + short / 2 + 0.01))
        return None
