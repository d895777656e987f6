"""The cord grid: four bought cords, woven through a hub at each crossing and an end at each tip.

A cord goes down and up through four holes in a hub. Eight bends grip it once it is taut, and it feeds through when
it is slack, so a hub can be moved. Of two cords that cross, one passes over the hub's middle and one under.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

from ttt_models.description.scene import Cord, Piece, Pieces
from ttt_models.geometry.outline import Outline, rectangle, saltire
from ttt_models.geometry.pose import Vector, at, rotated_point
from ttt_models.physics import printing
from ttt_models.sets.lawn.settings import CORD, SIZE
from ttt_models.sets.lawn.sizes.printed import PEG_HOLE
from ttt_models.settings.chosen import Settings

HUB, END = "cord-hub", "cord-end"
HOLE_PLAY = 0.6  # across a hole, as printed
KNOT = 14.0  # diameters of cord that a stopper knot and its tail take


@dataclass(frozen=True, kw_only=True)
class Fitting:
    """A hub or an end."""

    hole: float
    web: float  # round a hole
    thickness: float

    @property
    def spacing(self) -> float:
        return self.hole + self.web

    @property
    def hub_holes(self) -> tuple[float, ...]:
        """Along each cord, from the hub's centre."""
        near = self.spacing / math.sqrt(2)
        return -near - self.spacing, -near, near, near + self.spacing

    @property
    def width(self) -> float:
        return max(self.hole, PEG_HOLE) + 2 * self.web

    @property
    def hub_reach(self) -> float:
        return self.hub_holes[-1] + self.width / 2

    @property
    def hub(self) -> Outline:
        cross = saltire(2 * self.hub_reach, self.width, tip_radius=self.width / 2 - 0.5, crotch_radius=self.web)
        return cross.rotated(45)

    @property
    def peg(self) -> float:
        """From an end's tip, which is its origin."""
        return -self.width / 2

    @property
    def end_holes(self) -> tuple[float, float]:
        outer = self.peg - (PEG_HOLE + self.hole) / 2 - 2 * self.web  # with room for the knot
        return outer - self.spacing, outer

    @property
    def end(self) -> Outline:
        length = self.width / 2 - self.end_holes[0]
        return rectangle(length, self.width, self.width / 2 - 0.5).shifted(-length / 2, 0)


@dataclass(frozen=True, kw_only=True)
class Grid:
    pitch: float
    cord: float
    fitting: Fitting

    @property
    def hubs(self) -> Pieces:
        return tuple(Piece(HUB, "grid", at(x, y)) for x, y in product((-self.pitch / 2, self.pitch / 2), repeat=2))

    @property
    def pieces(self) -> Pieces:
        ends = product((0, 90, 180, 270), (-self.pitch / 2, self.pitch / 2))
        return (*self.hubs, *(Piece(END, "grid", at(turn=turn) @ at(1.5 * self.pitch, side)) for turn, side in ends))

    @property
    def _holes(self) -> list[float]:
        """That one cord goes through, from the grid's centre."""
        half = [
            *(self.pitch / 2 + x for x in self.fitting.hub_holes),
            *(1.5 * self.pitch + x for x in self.fitting.end_holes),
        ]
        return [*(-x for x in reversed(half)), *half]

    @property
    def cords(self) -> tuple[Cord, ...]:
        clear = self.cord / 2 + 0.05
        over, under = self.fitting.thickness + clear, -clear

        def woven(turn: int, side: float, faces: tuple[float, float]) -> Iterator[Vector]:
            for index, x in enumerate(self._holes):
                for z in faces[:: -1 if index % 2 else 1]:
                    u, v = rotated_point((x, side), turn)
                    yield round(u, 6), round(v, 6), z

        lines = product(((0, (over, under)), (90, (under, over))), (-self.pitch / 2, self.pitch / 2))
        return tuple(Cord(tuple(woven(turn, side, faces)), self.cord, "grid") for (turn, faces), side in lines)

    @property
    def cut_length(self) -> float:
        woven = sum(math.dist(start, end) for start, end in pairwise(self.cords[0].points))
        return 10 * math.ceil((woven + 2 * KNOT * self.cord) / 10)


def sized(settings: Settings) -> Grid:
    cord = settings[CORD]
    fitting = Fitting(
        hole=cord + HOLE_PLAY + printing.overextrusion(settings.clearance),
        web=max(3.0, 0.4 * cord, printing.thinnest(settings.nozzle) + 0.8),
        thickness=max(4.0, 0.5 * cord),
    )
    return Grid(pitch=settings[SIZE] / 3, cord=cord, fitting=fitting)
