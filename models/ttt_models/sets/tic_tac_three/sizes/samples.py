"""The snap test's pieces: one side of the latch and one of the X, each with a back stop in place of the far side."""

from dataclasses import dataclass

from ttt_models.sets.tic_tac_three.sizes.cover import Cover
from ttt_models.sets.tic_tac_three.sizes.x_lid import XLid

BACKING = 4.5  # the width of the bar behind a spring's slit
KEPT = 0.4  # of the real part, behind that slit
STOP_WIDTH = 12.0
CLIP_ROOF = 2.0
MARK = 0.8  # how far a rib stands out


@dataclass(frozen=True, kw_only=True)
class Sample:
    cover: Cover
    x: XLid
    line: float  # the thickness of a stop, and the width of a mark
    stop_gap: float  # none, once printed
    marks: int = 0

    @property
    def board_back(self) -> float:
        return self.cover.board.field - KEPT - BACKING

    @property
    def x_back(self) -> float:
        return self.x.frame.room - 2 * self.line

    @property
    def clip_top(self) -> float:
        return self.cover.board.height + max(CLIP_ROOF, self.line)

    def mark_spans(self, middle: float = 0.0) -> list[tuple[float, float]]:
        middles = (middle + 2 * self.line * (index - (self.marks - 1) / 2) for index in range(self.marks))
        return [(each - self.line / 2, each + self.line / 2) for each in middles]
