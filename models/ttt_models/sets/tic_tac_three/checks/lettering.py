"""The text prints, on the cover or under the board."""

from collections.abc import Iterator

from ttt_models.description.requirements import Engraving, Inlay, Requirement
from ttt_models.description.scene import Piece, Zone
from ttt_models.geometry.lettering import Label
from ttt_models.geometry.pose import at
from ttt_models.sets.tic_tac_three.checks.cones import HAIR
from ttt_models.sets.tic_tac_three.layout import BOARD, ShutCase, Table
from ttt_models.sets.tic_tac_three.sizes.board import Board
from ttt_models.sets.tic_tac_three.sizes.text import DEPTH

LEAST_ISLAND = 1.0  # mm2

TITLES = {"text": "The lid text prints"}


def engraved(board: Board, labels: tuple[Label, ...]) -> Zone | None:
    """Where a part has letters, as it prints."""
    return Zone((2 * board.outside, 2 * board.outside, 2 * DEPTH - HAIR / 25), at()) if labels else None


def _zone(*, width: float, depth: float, y: float = 0.0) -> Zone:
    return Zone((width, depth, DEPTH - HAIR / 2), at(y=y, z=DEPTH / 2))


def _engraving(piece: Piece, zone: Zone) -> Engraving:
    return Engraving("text", "lid text", piece=piece, zone=zone, island=LEAST_ISLAND)


def of_board(table: Table) -> Iterator[Requirement]:
    board = table.size.board
    if board.labels:
        yield _engraving(BOARD, _zone(width=1.8 * board.outside, depth=1.4 * board.outside))


def of_cover(shut: ShutCase) -> Iterator[Requirement]:
    strip, labels = shut.case.strip, shut.case.cover.labels
    cover, *letters = (piece._replace(pose=at()) for piece in (shut.cover, *shut.letters))
    used = sorted({1 if label.y > 0 else -1 for label in labels})
    zones = tuple(_zone(width=strip.width + 1, depth=strip.depth + 1, y=side * strip.middle) for side in used)
    yield from (_engraving(cover, zone) for zone in zones)
    for inlay in letters:
        yield Inlay("text", "inlaid letters", inlay=inlay, host=cover, zones=zones)
