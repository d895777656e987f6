"""The coupon's solids. Both stand so that the faces which meet are printed as walls, like the set's."""

import cadquery as cq

from ttt_models.coupon.shapes import PEG, PEG_BASE, PEG_HEIGHT, STEPS, THICKNESS, HolePlate
from ttt_models.geometry.inlay import inlaid
from ttt_models.geometry.outline import rectangle
from ttt_models.geometry.solids import layered, letters


def plate(shape: HolePlate) -> cq.Shape:
    slab = layered(shape.outline, [(0, -0.4), (0.5, 0), (THICKNESS, 0)])
    # Each hole flares at the bed, so that elephant foot cannot narrow it, and at the top, to lead the peg in.
    flared = [(0, 0.5), (0.7, 0), (THICKNESS - 0.3, 0), (THICKNESS, 0.3)]
    holes = [
        layered(rectangle(PEG + 2 * gap, PEG + 2 * gap, 0.3).shifted(*shape.hole(index)), flared)
        for index, gap in enumerate(STEPS)
    ]
    glyphs = [glyph for index in range(len(STEPS)) for glyph in shape.label(index).glyphs()]
    return inlaid(slab, letters(glyphs, THICKNESS, THICKNESS + 0.6), holes)


def peg(side: float) -> cq.Shape:
    """Its corners are well rounded, so that the blobs a nozzle leaves in corners cannot decide the reading."""
    handle = layered(rectangle(PEG_BASE, PEG_BASE, 3), [(0, -0.4), (0.5, 0), (2.6, 0), (3.0, -0.4)])
    return inlaid(handle, [layered(rectangle(side, side, 1.4), [(3.0, 0), (PEG_HEIGHT - 0.6, 0), (PEG_HEIGHT, -0.5)])])
