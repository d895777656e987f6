"""Where each piece goes."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

from ttt_models.description.scene import Piece, Pieces
from ttt_models.geometry.pose import Pose, at
from ttt_models.sets.tic_tac_three.settings import INLAY, TACTILE
from ttt_models.sets.tic_tac_three.sizes import holder
from ttt_models.sets.tic_tac_three.sizes.whole import Case, Sizes

PLAYERS = ("player1", "player2")
BESIDE = 6.0  # between the board and the cones that wait their turn
BOARD = Piece("case-bottom", "case")


@dataclass(frozen=True)
class Table:
    """A game on the board, which is centred on the origin."""

    size: Sizes

    def cone(self, player: int, size: int) -> Piece:
        fluted = self.size.settings[TACTILE] and player == 1
        return Piece(f"cone{size + 1}{'-fluted' if fluted else ''}", PLAYERS[player])

    def played(self, *, player: int, size: int, column: int, row: int) -> Piece:
        """A cone in its seat, with the centre cell at 0, 0."""
        board = self.size.board
        return self.cone(player, size)._replace(pose=at(column * board.pitch, row * board.pitch, board.seat(size)))

    @property
    def full_board(self) -> Pieces:
        largest = len(self.size.cones) - 1
        return tuple(self.played(player=0, size=largest, column=c, row=r) for c, r in product((-1, 0, 1), repeat=2))

    @property
    def stack_sizes(self) -> tuple[tuple[int, ...], ...]:
        return holder.stacks(self.size.settings)

    def stacks(self, player: int) -> list[Pieces]:
        """On the table, in a row at that player's side of the board."""
        board, stacks = self.size.board, []
        for place, sizes in enumerate(self.stack_sizes):
            spot = at(turn=180 * player) @ at(-board.face - board.pitch / 2 - BESIDE, (1 - place) * board.pitch)
            stacks.append(tuple(self.cone(player, size)._replace(pose=spot) for size in sizes))
        return stacks

    @property
    def laid_out(self) -> Pieces:
        return (BOARD, *(cone for player in (0, 1) for stack in self.stacks(player) for cone in stack))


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
        x = self.case.x
        return Piece("case-x", "player1", at(z=self.case.cover.ceiling - x.frame.spring.height - x.slack))

    @property
    def lid(self) -> Pieces:
        """The cover, and all that comes off with it."""
        return (self.cover, self.x, *self.letters)

    def holder(self, player: int) -> Piece:
        return Piece("cone-case", "case", at(z=self.size.board.deck, turn=180 * (1 - player)))

    def stacks(self, player: int) -> list[Pieces]:
        """On that player's holder."""
        tray, stacks = self.case.holder, []
        for post, sizes in zip(tray.posts, self.stack_sizes, strict=True):
            seat = self.holder(player).pose @ at(post.x, tray.row, tray.plate + post.pedestal)
            stacks.append(tuple(self.cone(player, size)._replace(pose=seat) for size in sizes))
        return stacks

    def loaded(self, player: int) -> Pieces:
        return (self.holder(player), *(cone for stack in self.stacks(player) for cone in stack))

    @cached_property
    def contents(self) -> Pieces:
        return (*self.loaded(0), *self.loaded(1))

    @cached_property
    def packed(self) -> Pieces:
        return (BOARD, *self.lid, *self.contents)

    @property
    def latches(self) -> list[Pose]:
        """On the table under the middle of each sprung wall's face, with x looking out and y along it."""
        return [at(turn=turn) @ at(self.size.board.face) for turn in (90, 270)]
