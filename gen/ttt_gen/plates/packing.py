"""Packing outlines into an area, on a grid of cells."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import shapely
from scipy import fft
from shapely import affinity

from ttt_models.description.scene import Piece, Pieces
from ttt_models.geometry.pose import Pose, at

SPACING = 3.0  # between pieces, at least
CELLS = 192  # along the bed's longer side
TURNS = (0, 90, 180, 45)


def posed(outline: shapely.Geometry, pose: Pose) -> shapely.Geometry:
    return affinity.affine_transform(outline, [*pose.x[:2], *pose.y[:2], pose.x[3], pose.y[3]])


@dataclass(frozen=True)
class _Stamp:
    """The cells that a turned piece and its share of the spacing cover."""

    pose: Pose  # puts the piece on the stamp, whose corner is the origin
    cells: np.ndarray
    spectrum: np.ndarray


class Packer:
    def __init__(self, bounds: Sequence[float], outline: Callable[[str], shapely.Geometry]) -> None:
        self._left, self._front, right, back = bounds
        self._outline, self._cell = outline, max(right - self._left, back - self._front) / CELLS
        self._stamps: dict[str, list[_Stamp]] = {}
        self._within = cache(self._cells_within)

    def _cells(self, shape: shapely.Geometry, left: float, front: float, columns: int, rows: int) -> np.ndarray:
        y, x = (np.mgrid[:rows, :columns] + 0.5) * self._cell
        shapely.prepare(shape)
        return shapely.contains_xy(shape, x + left, y + front)

    def _cells_within(self, area: shapely.Geometry) -> np.ndarray:
        return self._cells(area.buffer(SPACING / 2, join_style="mitre"), self._left, self._front, CELLS, CELLS)

    def _stamps_of(self, part: str) -> list[_Stamp]:
        if part not in self._stamps:
            found = self._stamps[part] = list[_Stamp]()
            for turn in TURNS:
                shape = posed(self._outline(part), at(turn=turn)).buffer(SPACING / 2 + 0.75 * self._cell, quad_segs=4)
                left, front, right, back = shape.bounds
                columns, rows = round((right - left) / self._cell), round((back - front) / self._cell)
                left, front = (left + right - columns * self._cell) / 2, (front + back - rows * self._cell) / 2
                cells = self._cells(shape, left, front, columns, rows)
                if max(rows, columns) <= CELLS and not any(np.array_equal(cells, other.cells) for other in found):
                    spectrum = fft.rfft2(cells.astype(np.float32), (CELLS, CELLS)).conj()
                    found.append(_Stamp(at(-left, -front, turn=turn), cells, spectrum))
        return self._stamps[part]

    def _fit(
        self, part: str, taken: np.ndarray, first: np.ndarray | None, by_rows: bool
    ) -> tuple[Pose, np.ndarray] | None:
        """Take the free place that reaches least far up the bed, or across it. Also gives its box of cells."""
        spectrum, places = fft.rfft2(taken.astype(np.float32)), list[tuple[list[int], int, list[int]]]()
        for index, stamp in enumerate(self._stamps_of(part)):
            askew = stamp.pose.x[0] * stamp.pose.x[1] != 0
            if askew and places:
                continue  # only if nothing square fits
            size = np.array(stamp.cells.shape)
            free = fft.irfft2(spectrum * stamp.spectrum)[: CELLS - size[0] + 1, : CELLS - size[1] + 1] < 0.5
            if first is not None:
                (top, left), (bottom, right) = np.maximum(first[0] - size + 1, 0), first[1]
                free[top:bottom, left:right] = False
            if free.any():
                spots = free if by_rows else free.T
                corner = np.array(np.unravel_index(spots.argmax(), spots.shape))[:: 1 if by_rows else -1]
                places.append(((corner + size).tolist()[:: 1 if by_rows else -1], index, corner.tolist()))
        if not places:
            return None
        _, index, (row, column) = min(places)
        stamp = self._stamps_of(part)[index]
        box = np.array([(row, column), (row + len(stamp.cells), column + stamp.cells.shape[1])])
        taken[row : box[1, 0], column : box[1, 1]] |= stamp.cells
        return at(self._left + column * self._cell, self._front + row * self._cell) @ stamp.pose, box

    def fill(
        self, pieces: Pieces, area: shapely.Geometry, *, by_rows: bool = True, first_apart: bool = False
    ) -> Pieces:
        """As many of the pieces as fit. With `first_apart`, no other piece's bounding box meets the first one's."""
        taken = ~self._within(area)
        plate, full, first = list[Piece](), set[str](), None
        for piece in pieces:
            if piece.part not in full and (found := self._fit(piece.part, taken, first, by_rows)):
                first = found[1] if first_apart and not plate else first
                plate.append(piece._replace(pose=found[0]))
            else:
                full.add(piece.part)
        return tuple(plate)
