"""Where each piece goes."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

from ttt_models.description.scene import Piece, Pieces
from ttt_models.geometry.pose import Pose, at
from ttt_models.sets.tic_tac_three.players import Player, players
from ttt_models.sets.tic_tac_three.settings import INLAY
from ttt_models.sets.tic_tac_three.sizes import holder
from ttt_models.sets.tic_tac_three.sizes.whole import Case, Sizes

BESIDE = 6.0  # between the board and the cones that wait their turn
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
        first, second = self.players
        alike = all(first.cone(size).part == second.cone(size).part for size in range(len(self.size.cones)))
        return (first,) if alike else (first, second)

    def played(self, player: Player, *, size: int, column: int, row: int) -> Piece:
        """A cone in its seat, with the centre cell at 0, 0."""
        board = self.size.board
        return player.cone(size)._replace(pose=at(column * board.pitch, row * board.pitch, board.seat(size)))

    def full_board(self, player: Player) -> Pieces:
        largest = len(self.size.cones) - 1
        return tuple(self.played(player, size=largest, column=c, row=r) for c, r in product((-1, 0, 1), repeat=2))

    @property
    def stack_sizes(self) -> tuple[tuple[int, ...], ...]:
        return holder.stacks(self.size.settings)

    def stacks(self, player: Player) -> list[Pieces]:
        """On the table, in a row at that player's side of the board."""
        board, stacks = self.size.board, []
        for place, sizes in enumerate(self.stack_sizes):
            spot = at(turn=180 * self.players.index(player)) @ at(
                -board.outside - board.pitch / 2 - BESIDE, (1 - place) * board.pitch
            )
            stacks.append(tuple(player.cone(size)._replace(pose=spot) for size in sizes))
        return stacks

    @property
    def laid_out(self) -> Pieces:
        return (BOARD, *(cone for player in self.players for stack in self.stacks(player) for cone in stack))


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

    def holder(self, player: Player) -> Piece:
        return Piece("cone-case", "case", at(z=self.size.board.deck, turn=180 * (1 - self.players.index(player))))

    def stacks(self, player: Player) -> list[Pieces]:
        """On that player's holder."""
        tray, stacks = self.case.holder, []
        for post, sizes in zip(tray.posts, self.stack_sizes, strict=True):
            seat = self.holder(player).pose @ at(post.x, tray.row, tray.plate + post.pedestal)
            stacks.append(tuple(player.cone(size)._replace(pose=seat) for size in sizes))
        return stacks

    def loaded(self, player: Player) -> Pieces:
        return (self.holder(player), *(cone for stack in self.stacks(player) for cone in stack))

    @cached_property
    def contents(self) -> Pieces:
        return tuple(piece for player in self.players for piece in self.loaded(player))

    @cached_property
    def packed(self) -> Pieces:
        return (BOARD, *self.lid, *self.contents)

    @property
    def latches(self) -> list[Pose]:
        """On the table under the middle of each sprung wall's face, with x looking out and y along it."""
        return [at(turn=turn) @ at(self.size.board.outside) for turn in (90, 270)]
