"""A printer, and whether a footprint fits on its bed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import shapely
from shapely import affinity

from ttt_models.geometry.outline import circle
from ttt_models.geometry.polygons import Polygon
from ttt_models.geometry.pose import Point, Pose, at
from ttt_models.physics.materials import Material

SQUARE_TURNS = (0, 90)
ALL_TURNS = (0, 90, 45, 30, 60, 15, 75)
SKIRT_ROOM = 6.0  # that a slicer's skirt wants round a plate
AT_A_CORNER = 1.5  # times its margin, that a skirt may reach: a little over the square root of 2
KEEP_OFF = 0.01  # from an excluded area


@dataclass(frozen=True)
class Bed:
    width: float
    depth: float
    height: float
    round: bool = False
    left: float = 0.0
    front: float = 0.0
    exclude: tuple[tuple[Point, ...], ...] = ()

    def __str__(self) -> str:
        size = f"round {self.width:g}" if self.round else f"{self.width:g} x {self.depth:g}"
        return f"{size} mm bed" + (" less its excluded areas" if self.exclude else "")

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.front + self.depth / 2

    def outline(self, radius: float = 1.0) -> list[tuple[float, float]]:
        """Its corners. Those of a round bed lie at this share of its radius."""
        unit = circle(radius) if self.round else ((-1, -1), (1, -1), (1, 1), (-1, 1))
        return [(self.centre[0] + u * self.width / 2, self.centre[1] + v * self.depth / 2) for u, v in unit]

    @cached_property
    def _whole(self) -> shapely.Geometry:
        if self.round:
            return shapely.Point(self.centre).buffer(self.width / 2, quad_segs=32)
        return shapely.box(self.left, self.front, self.left + self.width, self.front + self.depth)

    @cached_property
    def _excluded(self) -> shapely.Geometry:
        return shapely.union_all([shapely.make_valid(shapely.Polygon(area)) for area in self.exclude])

    @property
    def usable(self) -> shapely.Geometry:
        return self._whole - self._excluded

    def room(self, footprint: shapely.Geometry) -> float:
        """The least distance from a placed footprint to the bed's edge; negative if it sticks out."""
        if self.round:
            return self.width / 2 - shapely.Point(self.centre).hausdorff_distance(footprint.boundary)
        left, front, right, back = footprint.bounds
        return min(left - self.left, front - self.front, self.left + self.width - right, self.front + self.depth - back)

    def place(self, footprint: Polygon) -> tuple[float, Pose]:
        """A place for one part, and its room. It fits if the room is not negative."""
        misses = []
        for turn in ALL_TURNS:
            rotated = affinity.rotate(shapely.Polygon(footprint), turn, origin=(0, 0))
            for x, y in self._spots(rotated):
                room = self.room(placed := affinity.translate(rotated, x, y))
                if room < 0:
                    misses.append((room, at(x, y, turn=turn)))
                elif not placed.intersects(self._excluded):
                    return room, at(x, y, turn=turn)
        return max(misses, key=lambda miss: miss[0], default=(-KEEP_OFF, Pose()))

    def suits(self, footprint: Polygon, margin: float, turns: Sequence[int] = SQUARE_TURNS) -> bool:
        """Whether a part keeps `margin` all round where a slicer puts it, which is in the middle."""
        for turn in turns:
            rotated = affinity.rotate(shapely.Polygon(footprint), turn, origin=(0, 0))
            placed = affinity.translate(rotated, *self._spots(rotated)[0])
            if self.room(placed) >= margin and not placed.dwithin(self._excluded, AT_A_CORNER * margin):
                return True
        return False

    def _spots(self, footprint: shapely.Geometry) -> list[Point]:
        """Shifts worth trying: to the centre, and to the middle of the room beside each excluded corner."""
        left, front, right, back = footprint.bounds
        axes = []
        for axis, (start, size, low, high) in enumerate(
            ((self.left, self.width, left, right), (self.front, self.depth, front, back))
        ):
            cuts = sorted({point[axis] for zone in self.exclude for point in zone})
            cuts = cuts[:: len(cuts) // 8 + 1]
            spans = [(start, start + size), *((cut, start + size) for cut in cuts), *((start, cut) for cut in cuts)]
            middles = [(a + b) / 2 for a, b in spans if b - a >= high - low + 2 * KEEP_OFF] or [start + size / 2]
            axes.append([middle - (low + high) / 2 for middle in sorted(set(middles), key=middles.index)])
        return list(product(axes[0], axes[1]))


@dataclass(frozen=True, kw_only=True)
class Printer:
    bed: Bed
    nozzle: float
    layer_height: float
    clearance: float
    material: Material

    @property
    def possible(self) -> bool:
        sizes: tuple[float, ...] = (self.bed.width, self.bed.depth, self.bed.height, self.nozzle, self.layer_height)
        sizes += (self.material.density, self.material.soft, self.material.stiff)
        return min(sizes) >= 0.01 and max(self.nozzle, self.layer_height) <= 5 and 0 <= self.clearance <= 1
