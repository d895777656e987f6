"""The coupon's dimensions."""

from dataclasses import dataclass

from ttt_models.geometry.lettering import Label
from ttt_models.geometry.outline import Outline, rectangle
from ttt_models.geometry.pose import Point

STEPS = tuple(round(0.05 * step, 2) for step in range(1, 11))  # the gap on each side of the peg
COLUMNS = 5
THICKNESS = 3.2
DIGIT_HEIGHT = 0.6
PEG = 6.0  # square
PEG_BASE = 14.0
PEG_HEIGHT = 11.0


@dataclass(frozen=True)
class HolePlate:
    """Two rows of holes down the middle, each with its number on the outer side."""

    text_size: float
    wall: float

    @property
    def pitch(self) -> float:
        return max(PEG + 2 * STEPS[-1] + self.wall + 1, 1.45 * self.text_size + 2.2)

    @property
    def row(self) -> float:
        return PEG / 2 + STEPS[-1] + self.wall / 2 + 0.2

    @property
    def width(self) -> float:
        return COLUMNS * self.pitch + 3

    @property
    def depth(self) -> float:
        return 2 * (self.row + PEG / 2 + STEPS[-1] + 0.75 * self.text_size + 2.6)

    @property
    def outline(self) -> Outline:
        return rectangle(self.width, self.depth, 3)

    def hole(self, index: int) -> Point:
        return (index % COLUMNS - (COLUMNS - 1) / 2) * self.pitch, self.row if index < COLUMNS else -self.row

    def label(self, index: int) -> Label:
        x, y = self.hole(index)
        beyond = self.row + PEG / 2 + STEPS[-1] + 1.3 + 0.375 * self.text_size
        return Label(f"{STEPS[index]:.2f}"[1:], self.text_size, x, beyond if y > 0 else -beyond)
