"""Which pieces share a plate, and where they lie.

Slicers move a plate's bounding box to the middle of the bed as they open it. So each plate is written there already,
as a compact group with room round it for a skirt.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice, product

import numpy as np
import shapely

from ttt_gen.checks.ornaments import needs_supports
from ttt_gen.checks.parts import footprint
from ttt_gen.measure.body import Body, Load
from ttt_gen.measure.remembering import remembered
from ttt_gen.plates import filaments, timing
from ttt_gen.plates.account import Second
from ttt_gen.plates.packing import SPACING, Packer, posed
from ttt_models.description.design import Design, Stage
from ttt_models.description.scene import Piece, Pieces, moved
from ttt_models.description.specification import one_set
from ttt_models.geometry.pose import at
from ttt_models.settings.printer import ALL_TURNS, SKIRT_ROOM

SHAPES = ((1.0, 1.0), (1.0, 0.6), (0.6, 1.0))  # of the rectangles that are tried, as shares of the bed's sides
TOWER_STRIP = 49.0  # a prime tower's depth, its brim, and room for a skirt
# All that the prime tower of Prusa's stock profiles may cover, with its brim. It starts at 170, 125, or 180, 140.
PRUSA_TOWER = shapely.box(166, 121, 244, 190)
DIAGONALS = ((0, 2), (1, 3))  # of a box, by its corners
OFF_THE_EDGE = 0.05  # mm, so that a piece in a corner is plainly inside it
SEAM_TO_THE_BACK = 90  # degrees: Cura reads no painted seam, but can put one there
SAME_PLACE = 0.002  # mm, within which PrusaSlicer takes two boxes to share a side


@dataclass(frozen=True, kw_only=True)
class Plate:
    color: str
    number: int = 0  # among those of its colour, once all are in order
    pieces: Pieces
    tight: bool = False  # its one piece leaves no room for a skirt
    off_centre: bool = False  # and fits only where it is written, not where a slicer will move it
    tower: bool = False  # it prints from two slots, so the slicer adds a prime tower
    supports: bool = False  # it has a maker's own ornament, which cannot print without them
    first_set: bool = False  # of a batch, which prints one whole set before the rest
    folder: str = ""  # of a set, that its plates/ is in

    @property
    def name(self) -> str:
        return f"{self.color}-{self.number}"

    @property
    def file(self) -> str:
        return f"{self.folder}plates/{self.name}.3mf"


@remembered(16)
def silhouette(body: Body) -> shapely.Polygon:
    """Its shadow on the bed, with any holes filled."""
    rings = map(shapely.Polygon, body.solid.project().simplify(0.01).to_polygons())
    return max(rings, key=lambda ring: ring.area)


class _Arranger:
    def __init__(self, design: Design, load: Load, clear: Sequence[shapely.Geometry] = ()) -> None:
        """It keeps off the places that are to stay `clear`."""
        self.bed, self.load, self.whole = design.printer.bed, load, design.printer.bed.usable
        self.blank_sided = {part.name for part in design.parts if part.blank_side}
        self.area = self.whole.buffer(-SKIRT_ROOM - 0.02) - shapely.union_all(clear)
        self.is_rectangle = not (self.bed.round or self.bed.exclude or clear)
        shapely.prepare(self.area)
        self.packer = Packer(self._window(1, 1).bounds, lambda part: silhouette(load(part)).simplify(0.05))

    def _outlines(self, plate: Pieces) -> np.ndarray:
        return np.array([posed(silhouette(self.load(piece.part)), piece.pose) for piece in plate])

    def _window(self, width: float, depth: float) -> shapely.Polygon:
        """A rectangle in the middle, as shares of the bed's sides."""
        (x, y), across, back = self.bed.centre, width * self.bed.width / 2, depth * self.bed.depth / 2
        return shapely.box(x - across, y - back, x + across, y + back)

    def _centred(self, plate: Pieces) -> Pieces:
        left, front, right, back = shapely.total_bounds(self._outlines(plate))
        plate = tuple(
            each._replace(pose=at(*each.pose.origin, turn=SEAM_TO_THE_BACK)) if each.part in self.blank_sided else each
            for each in plate
        )
        return moved(plate, at(self.bed.centre[0] - (left + right) / 2, self.bed.centre[1] - (front + back) / 2))

    def _led(self, plate: Pieces) -> Pieces:
        """Led by a piece whose box meets no other's, or PrusaSlicer offers to weld them all. Empty if there is none."""
        boxes = shapely.bounds(self._outlines(plate)).reshape(-1, 2, 2)
        for index in range(len(plate)):
            low, high = boxes[index]
            others = np.delete(boxes, index, axis=0)
            crossed = ((others[:, 0] <= high) & (others[:, 1] >= low)).all(axis=1).any()
            aligned = (np.minimum(np.abs(others[:, 0] - high), np.abs(others[:, 1] - low)) < SAME_PLACE).any()
            if not crossed and not aligned:
                return (plate[index], *plate[:index], *plate[index + 1 :])
        return ()

    def _filled(self, pieces: Pieces, area: shapely.Geometry, *, by_rows: bool, first_apart: bool) -> Pieces:
        return self.packer.fill(pieces, area, by_rows=by_rows, first_apart=first_apart)

    def _is_clear(self, plate: Pieces) -> bool:
        return bool(self.area.contains(self._outlines(plate)).all())

    def _packed(self, pieces: Pieces, window: shapely.Geometry, by_rows: bool) -> Pieces:
        """Empty unless it is sound where a slicer will put it."""
        for first_apart in (False, True):
            plate = self._filled(pieces, self.area & window, by_rows=by_rows, first_apart=first_apart)
            plate = plate and self._led(self._centred(plate))
            if plate and self._is_clear(plate):
                return plate
        return ()

    def _windows(self) -> Iterator[shapely.Geometry]:
        """The whole bed, then the largest rectangles that lie clear in its middle, within which centring is safe."""
        yield self._window(1, 1)
        if self.is_rectangle:
            return
        for width, depth in SHAPES:
            for share in np.linspace(1, 0.3, 36):
                if self.area.contains(window := self._window(share * width, share * depth)):
                    yield window
                    break

    def _fullest(self, pieces: Pieces) -> Pieces:
        best: Pieces = ()
        for window, by_rows in product(self._windows(), (True, False)):
            plate = self._packed(pieces, window, by_rows)
            best = max(best, plate, key=lambda each: round(sum(silhouette(self.load(p.part)).area for p in each)))
            if len(best) == len(pieces):
                break
        return best

    def _compact(self, plate: Pieces) -> Pieces:
        """The same pieces, in the smallest square that takes them."""
        pieces = tuple(sorted(plate, key=lambda piece: -silhouette(self.load(piece.part)).convex_hull.area))
        left, front, right, back = shapely.total_bounds(self._outlines(plate))
        too_small, enough = shapely.area(self._outlines(plate)).sum() ** 0.5, max(right - left, back - front)
        while len(plate) > 1 and enough - too_small > 0.06 * enough:
            side = (too_small + enough) / 2
            trial = self._packed(pieces, self._window(side / self.bed.width, side / self.bed.depth), True)
            too_small, enough, plate = (too_small, side, trial) if len(trial) == len(plate) else (side, enough, plate)
        return plate

    def alone(self, piece: Piece) -> Plate:
        """A piece that has no company or little room: turned to have the most, in the middle if it can be."""
        trials = [self._centred((piece._replace(pose=at(turn=turn)),)) for turn in ALL_TURNS]
        outlines = np.array([self._outlines(trial)[0] for trial in trials])
        rooms = np.where(self.whole.contains(outlines), self.whole.boundary.distance(outlines), -1).round(2)
        if rooms.max() < 0:
            aside = piece._replace(pose=self.bed.place(footprint(self.load(piece.part)))[1])
            return Plate(color=piece.color, pieces=(aside,), tight=True, off_centre=True)
        best = trials[np.minimum(rooms, SKIRT_ROOM + 0.01).argmax()]
        return Plate(color=piece.color, pieces=best, tight=bool(rooms.max() <= SKIRT_ROOM))

    def plates(self, pieces: list[Piece]) -> Iterator[Plate]:
        """A plate is repeated for as long as there are the pieces, so that there are few different ones."""
        left = Counter(sorted(pieces, key=lambda piece: -round(silhouette(self.load(piece.part)).convex_hull.area)))
        while left.total():
            waiting = tuple(left.elements())
            found = self._fullest(waiting)
            plate = Plate(color=waiting[0].color, pieces=self._compact(found)) if found else self.alone(waiting[0])
            used = Counter(Piece(piece.part, piece.color) for piece in plate.pieces)
            while used <= left:
                left -= used
                yield plate


class _RoundPrusasTower(_Arranger):
    """A piece stands in each of two opposite corners, so that a slicer which centres the plate moves nothing."""

    def _in_corner(self, piece: Piece, window: shapely.Polygon, corner: int) -> Piece:
        own = shapely.envelope(silhouette(self.load(piece.part)))
        there, here = (shapely.get_coordinates(box)[corner] for box in (window, own))
        return piece._replace(pose=at(*(there - here).tolist()))

    def _is_clear(self, plate: Pieces) -> bool:
        return super()._is_clear(plate) and not PRUSA_TOWER.intersects(self._outlines(plate)).any()

    def _filled(self, pieces: Pieces, area: shapely.Geometry, *, by_rows: bool, first_apart: bool) -> Pieces:
        window = shapely.envelope(area.buffer(-OFF_THE_EDGE))
        for corners in DIAGONALS if len(pieces) > 1 and not window.is_empty else ():
            ends = tuple(map(self._in_corner, pieces, (window, window), corners))
            first, second = shapely.envelope(self._outlines(ends))
            if self._is_clear(ends) and first.distance(second) >= SPACING:
                taken = PRUSA_TOWER | (first | second).buffer(SPACING, join_style="mitre")
                rest = self.packer.fill(pieces[2:], area & window - taken, by_rows=by_rows, first_apart=first_apart)
                return ends + rest
        return ()


def _beside_a_tower(pieces: list[Piece], design: Design, load: Load) -> list[Plate]:
    """Clear of where each slicer puts its tower, unless that takes more plates: each wastes as much in changes."""
    bed = design.printer.bed
    # Bambu Studio's is at the back. Slicers centre a plate, so a strip is left in front too.
    edges = (bed.front, bed.front + bed.depth - TOWER_STRIP) if bed.depth > 3 * TOWER_STRIP else ()
    strips = [shapely.box(bed.left, front, bed.left + bed.width, front + TOWER_STRIP) for front in edges]
    fewest = list(_Arranger(design, load, strips).plates(pieces))
    outlines = [posed(silhouette(load(piece.part)), piece.pose) for plate in fewest for piece in plate.pieces]
    if not PRUSA_TOWER.intersects(outlines).any():
        return fewest
    for clear in (strips, []):
        plates = list(islice(_RoundPrusasTower(design, load, clear).plates(pieces), len(fewest) + 1))
        if len(plates) <= len(fewest):
            return plates
    return fewest


def _by_colour(design: Design, load: Load, wanted: Counter[Piece]) -> list[Plate]:
    """A plate's pieces all have the same colours."""
    arranger, plates = _Arranger(design, load), list[Plate]()
    ornaments = {part.name for part in design.parts if part.accessory}
    for colors, pieces in filaments.grouped(wanted.elements(), design).items():
        if colors.second is Second.LETTERS:
            plates += (replace(arranger.alone(piece), tower=True) for piece in pieces)
        elif colors.second and filaments.account(pieces, design, load).has_tower:
            plates += (replace(plate, tower=True) for plate in _beside_a_tower(pieces, design, load))
        else:
            propped = [piece for piece in pieces if piece.part in ornaments and needs_supports(load(piece.part))]
            plates += arranger.plates([piece for piece in pieces if piece not in propped])
            plates += (replace(plate, supports=True) for plate in arranger.plates(propped))
    return sorted(plates, key=lambda plate: design.roles.index(plate.color))


def stage(plate: Plate, design: Design) -> Stage:
    names = {piece.part for piece in plate.pieces}
    return min(part.stage for part in design.parts if part.name in names)


def seconds(plate: Plate, design: Design, load: Load) -> int:
    return timing.seconds(filaments.parts(plate.pieces, design), load, design.settings)


def _soonest_trouble_first(design: Design, load: Load, wanted: Counter[Piece]) -> list[Plate]:
    """Of two plates that are as likely to show a bad fit, the shorter comes first."""
    plates = _by_colour(design, load, wanted)
    return sorted(plates, key=lambda plate: (stage(plate, design), seconds(plate, design, load)))


def arrange(design: Design, load: Load, wanted: Counter[Piece] | None = None) -> list[Plate]:
    """In the order to print them, in which each colour's are numbered."""
    one = one_set(design)
    if wanted and wanted >= one + one:
        plates = [replace(plate, first_set=True) for plate in _soonest_trouble_first(design, load, one)]
        plates += _by_colour(design, load, wanted - one)
    else:
        plates = _soonest_trouble_first(design, load, wanted or one)
    numbers = {role: count(1) for role in design.roles}
    return [replace(plate, number=next(numbers[plate.color])) for plate in plates]
