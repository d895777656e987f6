"""Where each piece goes."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from ttt_models.description.design import PAPER_SIZES
from ttt_models.description.scene import Piece, Pieces, Zone
from ttt_models.geometry.pose import Pose, at
from ttt_models.sets.tic_tac_three.dimensions import HEADROOM, Dimensions
from ttt_models.sets.tic_tac_three.fields import INLAY
from ttt_models.sets.tic_tac_three.mechanisms import cones
from ttt_models.settings.schema import PAPER

PANELS = (1, 2, 3, 4, 6, 8)  # that a sheet folds into by halves and thirds
FOLDED_SHEET = 0.13  # mm a layer: office paper is 0.1, and folds trap air


class Stowage(NamedTuple):
    """How the rules card goes in the case."""

    folds: tuple[int, int]  # panels across and down
    box: Zone
    flat: bool  # it lies on the grid, under the holders; else it stands between their grips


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
    def letters(self) -> Pieces:
        """The cover's inlay, if it has one."""
        inlaid = self.size.settings[INLAY] and self.size.cover.labels
        return (Piece("case-text", "player1", self.cover.pose),) if inlaid else ()

    @property
    def x(self) -> Piece:
        return Piece("case-x", "player1", at(z=self.size.height - self.size.x.sink, flip=True))

    @property
    def lid(self) -> Pieces:
        """The cover, and all that comes off with it."""
        return (self.cover, self.x, *self.letters)

    def holder(self, player: int) -> Piece:
        return Piece("cone-case", "case", at(z=self.size.field.deck, turn=180 * (1 - player)))

    def cone(self, player: int, size: int, pose: Pose) -> Piece:
        return cones.piece(self.size.settings, player, size)._replace(pose=pose)

    def stacks(self, player: int) -> list[Pieces]:
        holder, stacks = self.size.holder, []
        for post, sizes in zip(holder.posts, self.size.stacks, strict=True):
            seat = self.holder(player).pose @ at(post.x, holder.row, holder.plate + post.pedestal)
            stacks.append(tuple(self.cone(player, size, seat) for size in sizes))
        return stacks

    def loaded(self, player: int) -> Pieces:
        return (self.holder(player), *(cone for stack in self.stacks(player) for cone in stack))

    @cached_property
    def contents(self) -> Pieces:
        return (*self.loaded(0), *self.loaded(1))

    @cached_property
    def packed(self) -> Pieces:
        return (self.board, *self.lid, *self.contents)

    def played(self, *, player: int, size: int, column: int, row: int) -> Piece:
        """A cone in its seat, with the centre cell at 0, 0."""
        field = self.size.field
        return self.cone(player, size, at(column * field.pitch, row * field.pitch, field.seat(size)))

    @property
    def full_board(self) -> Pieces:
        largest = len(self.size.cones) - 1
        return tuple(self.played(player=0, size=largest, column=c, row=r) for c, r in product((-1, 0, 1), repeat=2))

    @cached_property
    def card(self) -> Stowage | None:
        """In the fewest panels."""
        size, (width, height) = self.size, PAPER_SIZES[self.size.settings[PAPER]]
        deck, spare = size.field.deck, 0.4
        plate, slot = deck + size.holder.plate, 2 * size.holder.grip_y - size.holder.grip_thickness - 0.2
        for folds in sorted(product(PANELS, PANELS), key=math.prod):
            short, long = sorted((width / folds[0], height / folds[1]))
            thick, bay = math.prod(folds) * FOLDED_SHEET, size.neck.face - size.board.side_wall
            in_bay = long / 2 + spare <= bay and short / 2 + spare <= size.board.bay
            if in_bay and thick + spare <= HEADROOM:
                return Stowage(folds, Zone((long, short, thick), at(z=deck + thick / 2 + 0.01)), flat=True)
            if (
                long + 2 <= 2 * size.field.half
                and plate + short + size.x.height + spare <= size.height
                and thick <= slot
            ):
                return Stowage(folds, Zone((long, thick, short), at(z=plate + short / 2 + 0.01)), flat=False)
        return None
