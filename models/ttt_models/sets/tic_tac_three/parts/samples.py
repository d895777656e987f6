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
    half, cut, back = latch.span / 2 + latch.slit + 2 * sample.line, size.field - KEPT, sample.board_back
    spring = board.build(size).intersect(block(x=(-half, half), y=(cut, FAR), z=(0, FAR)))
    bar = block(x=(-half, half), y=(back, cut), z=(0, size.level))
    rest = block(x=STOP, y=(back, back + sample.line), z=(0, size.height))
    return spring.union(together([bar, rest]))


def clip(sample: Sample) -> cq.Workplane:
    """One hood of the cover, with a roof and a back leg."""
    size, top = sample.cover, sample.clip_top
    half, height, face = size.hood_width / 2, size.board.height, size.board.face
    hood = cover.upright(size).intersect(block(x=(-half, half), y=(face, FAR), z=(0, height)))
    stop = sample.board_back - sample.stop_gap
    back = stop - sample.line
    roof = block(x=(-half, half), y=(back, face + size.hood), z=(height, top))
    leg = block(x=STOP, y=(back, stop), z=(OFF_THE_TABLE, height))
    marks = (block(x=span, y=(back - MARK, back), z=(height / 2, top)) for span in sample.mark_spans())
    return upside_down(hood.union(together([roof, leg, *marks])), top=top)


def arm(sample: Sample) -> cq.Workplane:
    """One spring of the X, on a bar."""
    frame, back = sample.x.frame, sample.x_back
    half, height = frame.tip + sample.x.hook, frame.spring.height
    spring = x_lid.plate(sample.x).intersect(block(x=(-FAR, FAR), y=(sample.x_cut, FAR), z=(0, FAR)))
    bar = block(x=(-half, half), y=(back, sample.x_cut), z=(0, height))
    beside_stop = sample.mark_spans((STOP_WIDTH / 2 + half) / 2)
    return spring.union(together([bar, *(block(x=span, y=(back - MARK, back), z=(0, height)) for span in beside_stop)]))


def window(sample: Sample) -> cq.Workplane:
    """One hook, on a patch of the roof."""
    size, frame = sample.cover, sample.x.frame
    stop = sample.x_back - sample.stop_gap
    back, front = stop - sample.line, frame.end + frame.post + 2 * sample.line
    patch = block(x=STOP, y=(back, front), z=(size.ceiling, size.top))
    leg = block(x=STOP, y=(back, stop), z=(size.ceiling - frame.hook_height, size.ceiling))
    return upside_down(patch.union(together([cover.hook(size), leg])), top=size.top)
