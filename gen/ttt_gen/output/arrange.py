"""Arranging pieces on as few plates as the real bed allows, by their true outlines on a grid of cells."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from shapely import affinity

from ttt_gen.checks.parts import footprint
from ttt_gen.measure.body import Body
from ttt_models.bed import Bed
from ttt_models.design import Design
from ttt_models.geometry.pose import Pose, at
from ttt_models.scene import Piece, Pieces, moved

SPACING = 3.0  # between pieces, at least
EDGE = 2.0  # from the bed's edge, unless a piece fits no other way
CELLS = 256  # along the bed's longer side
TURNS = (0, 90, 180, 45)


@dataclass(frozen=True)
class Plate:
    color: str
    number: int
    pieces: Pieces

    @property
    def file(self) -> str:
        return f"plates/{self.color}-{self.number}.3mf"


@lru_cache(maxsize=16)
def silhouette(body: Body) -> shapely.Polygon:
    """Its shadow on the bed, with any holes filled."""
    rings = map(shapely.Polygon, body.solid.project().simplify(0.01).to_polygons())
    return max(rings, key=lambda ring: ring.area)


def placed(body: Body, pose: Pose) -> shapely.Polygon:
    return affinity.affine_transform(silhouette(body), [*pose.x[:2], *pose.y[:2], pose.x[3], pose.y[3]])


def usable(bed: Bed) -> shapely.Geometry:
    shape = shapely.box(bed.left, bed.front, bed.left + bed.width, bed.front + bed.depth)
    if bed.round:
        shape = shapely.Point(bed.centre).buffer(bed.width / 2, quad_segs=32)
    return shape.difference(shapely.union_all([shapely.make_valid(shapely.Polygon(area)) for area in bed.exclude]))


@dataclass(frozen=True)
class _Stamp:
    """The cells that a turned piece and its share of the spacing cover."""

    pose: Pose  # puts the piece on the stamp, whose corner is the origin
    cells: np.ndarray
    spectrum: np.ndarray


class _Packer:
    def __init__(self, bed: Bed, load: Callable[[str], Body]) -> None:
        self.bed, self.load, self.cell = bed, load, max(bed.width, bed.depth) / CELLS
        self.area = usable(bed)
        self.blocked = ~self._cells(self.area.buffer(SPACING / 2 - EDGE), bed.left, bed.front, CELLS, CELLS)
        self._stamps: dict[str, list[_Stamp]] = {}

    def _cells(self, shape: shapely.Geometry, left: float, front: float, columns: int, rows: int) -> np.ndarray:
        y, x = (np.mgrid[:rows, :columns] + 0.5) * self.cell
        shapely.prepare(shape)
        return shapely.contains_xy(shape, x + left, y + front)

    def stamps(self, part: str) -> list[_Stamp]:
        if part not in self._stamps:
            found: list[_Stamp] = []
            for turn in TURNS:
                shape = placed(self.load(part), at(turn=turn)).simplify(0.05).buffer(SPACING / 2 + 0.75 * self.cell)
                left, front, right, back = shape.bounds
                columns, rows = round((right - left) / self.cell), round((back - front) / self.cell)
                left, front = (left + right - columns * self.cell) / 2, (front + back - rows * self.cell) / 2
                cells = self._cells(shape, left, front, columns, rows)
                if max(rows, columns) <= CELLS and not any(np.array_equal(cells, other.cells) for other in found):
                    spectrum = np.fft.rfft2(cells, (CELLS, CELLS)).conj()
                    found.append(_Stamp(at(-left, -front, turn=turn), cells, spectrum))
            self._stamps[part] = found
        return self._stamps[part]

    def _fit(self, part: str, taken: np.ndarray, by_rows: bool) -> Pose | None:
        """Take the free place that reaches least far up the bed, or across it."""
        spectrum, places = np.fft.rfft2(taken), []
        for index, stamp in enumerate(self.stamps(part)):
            rows, columns = stamp.cells.shape
            free = np.fft.irfft2(spectrum * stamp.spectrum)[: CELLS - rows + 1, : CELLS - columns + 1] < 0.5
            if free.any():
                first = np.unravel_index((free if by_rows else free.T).argmax(), (free if by_rows else free.T).shape)
                row, column = map(int, first if by_rows else first[::-1])
                reach = (row + rows, column + columns)
                askew = stamp.pose.x[0] * stamp.pose.x[1] != 0  # only if nothing square fits
                places.append((askew, reach if by_rows else reach[::-1], index, row, column))
        if not places:
            return None
        *_, index, row, column = min(places)
        stamp = self.stamps(part)[index]
        taken[row : row + len(stamp.cells), column : column + stamp.cells.shape[1]] |= stamp.cells
        return at(self.bed.left + column * self.cell, self.bed.front + row * self.cell) @ stamp.pose

    def pack(self, pieces: list[Piece], by_rows: bool) -> list[Pieces]:
        plates: list[Pieces] = []
        while pieces:
            taken, plate, left, full = self.blocked.copy(), [], [], set()
            for piece in pieces:
                if piece.part not in full and (pose := self._fit(piece.part, taken, by_rows)):
                    plate.append(piece._replace(pose=pose))
                else:
                    full.add(piece.part)
                    left.append(piece)
            if not plate:  # so near the bed's own size that it goes alone, where the bed check put it
                piece = left.pop(0)
                plate = [piece._replace(pose=self.bed.place(footprint(self.load(piece.part)))[1])]
            plates.append(tuple(plate))
            pieces = left
        return plates

    def centred(self, plate: Pieces) -> Pieces:
        group = shapely.union_all([placed(self.load(piece.part), piece.pose) for piece in plate])
        (left, front, right, back), (x, y) = group.bounds, self.bed.centre
        dx, dy = round(x - (left + right) / 2, 3), round(y - (front + back) / 2, 3)
        fits = self.area.buffer(-EDGE / 2).contains(affinity.translate(group, dx, dy))
        return moved(plate, at(dx, dy)) if fits else plate


def arrange(design: Design, load: Callable[[str], Body]) -> list[Plate]:
    packer, plates = _Packer(design.settings.bed, load), []
    for role in design.roles:
        pieces = [Piece(part.name, role) for part in design.parts for _ in range(part.copies.get(role, 0))]
        pieces.sort(key=lambda piece: -round(silhouette(load(piece.part)).convex_hull.area))
        best = packer.pack(pieces, by_rows=True)
        if len(best) > math.ceil(sum(silhouette(load(piece.part)).area for piece in pieces) / packer.area.area):
            best = min(best, packer.pack(pieces, by_rows=False), key=len)
        plates += [Plate(role, number, packer.centred(plate)) for number, plate in enumerate(best, 1)]
    return plates
