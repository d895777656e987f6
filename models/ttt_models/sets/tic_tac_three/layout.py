"""Where each piece goes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from ttt_models.description.scene import Piece, Pieces
from ttt_models.geometry.pose import Pose, at
from ttt_models.sets.tic_tac_three.players import Player, players
from ttt_models.sets.tic_tac_three.settings import INLAY
from ttt_models.sets.tic_tac_three.sizes import holder
from ttt_models.sets.tic_tac_three.sizes.whole import Case, Sizes

BESIDE = 6.0  # between the board and the cones that wait their turn
SIDES = {1: 0, 2: 180, 3: 270}  # degrees round from the board's left, at which each player sits
BOARD = Piece("case-bottom", "case")


@dataclass(frozen=True)
class Table:
    """A game on the board, which is centred on the origin."""

    size: Sizes

    @property
    def players(self) -> tuple[Player, ...]:
        return players(self.size.settings)

    @property
    def distinct(self) -> tuple[Player, ...]:
        """One player for each set of cones. Whatever is checked of a cone is checked for each of these."""
        kinds = [[player.cone(size).part for size in range(len(self.size.cones))] for player in self.players]
        return tuple(self.players[index] for index, kind in enumerate(kinds) if kind not in kinds[:index])

    def played(self, player: Player, *, size: int, column: int, row: int) -> Piece:
        """A cone in its seat, with the centre cell at 0, 0."""
        board = self.size.board
        return player.cone(size)._replace(pose=at(column * board.pitch, row * board.pitch, board.seat(size)))

    def full_board(self, player: Player) -> Pieces:
        largest = len(self.size.cones) - 1
        return tuple(self.played(player, size=largest, column=c, row=r) for c, r in product((-1, 0, 1), repeat=2))

    @property
    def stack_sizes(self) -> tuple[tuple[int, ...], ...]:
        """Of one player."""
        return holder.hand(self.size.settings)

    def stacks(self, player: Player) -> list[Pieces]:
        """On the table, in a row at that player's side of the board."""
        board, stacks = self.size.board, []
        for place, sizes in enumerate(self.stack_sizes):
            spot = at(turn=SIDES[player.number]) @ at(
                -board.outside - board.pitch / 2 - BESIDE, (1 - place) * board.pitch
            )
            stacks.append(tuple(player.cone(size)._replace(pose=spot) for size in sizes))
        return stacks

    @property
    def laid_out(self) -> Pieces:
        return (BOARD, *(cone for player in self.players for stack in self.stacks(player) for cone in stack))


class Tray(NamedTuple):
    """A holder in the case, and the stack on each of its posts."""

    holder: Piece
    stacks: tuple[Pieces, ...]

    @property
    def loaded(self) -> Pieces:
        return (self.holder, *(cone for stack in self.stacks for cone in stack))


@dataclass(frozen=True)
class ShutCase(Table):
    """The same board, packed and covered."""

    case: Case

    @property
    def cover(self) -> Piece:
        return Piece("case-top", "case", at(z=self.case.cover.top, flip=True))

    @property
    def letters(self) -> Pieces:
        """The cover's inlay, if it has one."""
        inlaid = self.size.settings[INLAY] and self.case.cover.labels
        return (Piece("case-text", "player1", self.cover.pose),) if inlaid else ()

    @property
    def x(self) -> Piece:
        """Resting on its hooks."""
        return Piece("case-x", "player1", at(z=self.case.cover.ceiling - self.case.x.frame.depth - self.case.x.slack))

    @property
    def lid(self) -> Pieces:
        """The cover, and all that comes off with it."""
        return (self.cover, self.x, *self.letters)

    @property
    def post_sizes(self) -> tuple[tuple[int, ...], ...]:
        """Of the stack on each post of a holder."""
        return holder.stacks(self.size.settings)

    def _tray(self, side: int, owners: Sequence[Player]) -> Tray:
        size, pose = self.case.holder, at(z=self.size.board.deck, turn=180 * (1 - side))
        seats = (pose @ at(post.x, size.row, size.plate + post.pedestal) for post in size.posts)
        stacks = (
            tuple(owner.cone(each)._replace(pose=seat) for each in sizes)
            for owner, seat, sizes in zip(owners, seats, self.post_sizes, strict=True)
        )
        return Tray(Piece("cone-case", "case", pose), tuple(stacks))

    @cached_property
    def trays(self) -> tuple[Tray, ...]:
        """As they are packed: the players' stacks, one after another, fill the posts."""
        owners, posts = [player for player in self.players for _ in self.stack_sizes], len(self.post_sizes)
        return tuple(self._tray(side, owners[side * posts : (side + 1) * posts]) for side in range(holder.HOLDERS))

    def filled_by(self, player: Player) -> Tray:
        """With that player's cones on every post, as any of them may be."""
        return self._tray((player.number - 1) % holder.HOLDERS, [player] * len(self.post_sizes))

    @cached_property
    def contents(self) -> Pieces:
        return tuple(piece for tray in self.trays for piece in tray.loaded)

    @cached_property
    def packed(self) -> Pieces:
        return (BOARD, *self.lid, *self.contents)

    @property
    def latches(self) -> list[Pose]:
        """On the table under the middle of each sprung wall's face, with x looking out and y along it."""
        return [at(turn=turn) @ at(self.size.board.outside) for turn in (90, 270)]
