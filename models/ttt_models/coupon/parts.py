"""The coupon's solids. Both stand so that the faces which meet are printed as walls, like the set's."""

from __future__ import annotations

from ttt_models.coupon.sizes import DIGIT_HEIGHT, PEG, PEG_BASE, PEG_HEIGHT, STEPS, THICKNESS, HolePlate
from ttt_models.geometry import cq
from ttt_models.geometry.outline import rectangle
from ttt_models.geometry.solids import extruded, layered, together
from ttt_models.physics.printing import FOOT_RELIEF

EASE = 0.4  # a chamfer
HOLE_CORNER = 0.3
PEG_CORNER = 1.4  # well rounded, so that the blobs a nozzle leaves in corners cannot decide the reading
HANDLE_HEIGHT = 3.0
FOOT = [(0.0, -EASE), (FOOT_RELIEF, 0.0)]
# Each hole flares at the bed, so that elephant foot cannot narrow it, and at the top, to lead the peg in.
HOLE = [(0.0, 0.5), (0.7, 0.0), (THICKNESS - 0.3, 0.0), (THICKNESS, 0.3)]
PEG_TIP = [(PEG_HEIGHT - 0.6, 0.0), (PEG_HEIGHT, -0.5)]


def plate(size: HolePlate) -> cq.Workplane:
    slab = layered(size.outline, [*FOOT, (THICKNESS, 0)])
    holes = (
        layered(rectangle(PEG + 2 * gap, PEG + 2 * gap, HOLE_CORNER).shifted(*size.hole(index)), HOLE)
        for index, gap in enumerate(STEPS)
    )
    glyphs = (glyph for index in range(len(STEPS)) for glyph in size.label(index).glyphs())
    digits = extruded(glyphs, THICKNESS, THICKNESS + DIGIT_HEIGHT)
    return slab.cut(together(holes), clean=False).union(digits, clean=False, glue=True)


def peg(side: float) -> cq.Workplane:
    top = [(HANDLE_HEIGHT - EASE, 0), (HANDLE_HEIGHT, -EASE)]
    handle = layered(rectangle(PEG_BASE, PEG_BASE, 3), [*FOOT, *top])
    return handle.union(layered(rectangle(side, side, PEG_CORNER), [(HANDLE_HEIGHT, 0), *PEG_TIP]))
