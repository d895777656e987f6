"""The snap test's pieces. Each is cut from the back of the real part, and prints the same way up."""

from __future__ import annotations

from ttt_models.geometry import cq
from ttt_models.geometry.solids import block, together, upside_down
from ttt_models.sets.tic_tac_three.parts import board, cover, x_lid
from ttt_models.sets.tic_tac_three.sizes.cover import OFF_THE_TABLE
from ttt_models.sets.tic_tac_three.sizes.samples import KEPT, MARK, STOP_WIDTH, Sample

FAR = 2000.0
STOP = (-STOP_WIDTH / 2, STOP_WIDTH / 2)


def wall(sample: Sample) -> cq.Workplane:
    """One spring of the board, on a bar."""
    size, latch = sample.cover.board, sample.cover.latch
    half, cut, back = latch.free / 2 + latch.slit + 2 * sample.line, size.field - KEPT, sample.board_back
    spring = board.build(size).intersect(block(x=(-half, half), y=(cut, FAR), z=(0, FAR)))
    bar = block(x=(-half, half), y=(back, cut), z=(0, size.level))
    rest = block(x=STOP, y=(back, back + sample.line), z=(0, size.height))
    return spring.union(together([bar, rest]))


def clip(sample: Sample) -> cq.Workplane:
    """One hood of the cover, with a roof and a back leg."""
    size, top = sample.cover, sample.clip_top
    half, height, outside = size.hood_width / 2, size.board.height, size.board.outside
    hood = cover.upright(size).intersect(block(x=(-half, half), y=(outside, FAR), z=(0, height)))
    stop = sample.board_back - sample.stop_gap
    back = stop - sample.line
    roof = block(x=(-half, half), y=(back, outside + size.hood), z=(height, top))
    leg = block(x=STOP, y=(back, stop), z=(OFF_THE_TABLE, height))
    marks = (block(x=span, y=(back - MARK, back), z=(height / 2, top)) for span in sample.mark_spans())
    return upside_down(hood.union(together([roof, leg, *marks])), top=top)


def arm(sample: Sample) -> cq.Workplane:
    """Two fingers of the X, on the end of their strut and a bar."""
    x, back = sample.x, sample.x_back
    strut = x_lid.struts(x).intersect(block(x=(-FAR, FAR), y=(back, FAR), z=(0, FAR)))
    half, height = STOP_WIDTH / 2 + 7 * sample.line, x.frame.spring.height / 2
    bar = block(x=(-half, half), y=(back, back + 2 * sample.line), z=(0, height))
    marks = (block(x=span, y=(back - MARK, back), z=(0, height)) for span in sample.mark_spans(half - 3 * sample.line))
    return strut.union(together([x_lid.fingers(x), bar, *marks]))


def window(sample: Sample) -> cq.Workplane:
    """Two hooks, on a patch of the roof."""
    size, frame = sample.cover, sample.x.frame
    stop = sample.x_back - sample.stop_gap
    back, front = stop - 2 * sample.line, frame.back + frame.post + sample.line
    half = frame.hook_end + sample.line
    patch = block(x=(-half, half), y=(back, front), z=(size.ceiling, size.top))
    leg = block(x=STOP, y=(back, stop), z=(size.ceiling - frame.hook_height, size.ceiling))
    return upside_down(patch.union(together([cover.hooks(size), leg])), top=size.top)
