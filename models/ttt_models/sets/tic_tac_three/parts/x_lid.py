"""case-x: the X that snaps into the cover's window, face down."""

import math

import cadquery as cq

from ttt_models.geometry.solids import around, layered, rail
from ttt_models.physics.printing import FOOT_RELIEF
from ttt_models.sets.tic_tac_three.shapes import FACET, ROOF, XLid

CORNER_RELIEF = 0.6


def _barb(x: XLid) -> cq.Solid:
    """One short barb at the end of each arm: a barb all round would be too stiff to press in."""
    crest = x.window.length / 2 + x.hook
    reach = x.hook + x.gap + 0.1  # to a root just inside the arm
    root, back = x.barb_crest - reach / math.tan(ROOF), crest - reach - max(2.5, x.window.roof)
    profile = [
        (back, 1.0),
        (crest - reach, 1.0),
        (crest - reach, root),
        (crest, x.barb_crest),
        (crest, x.barb_crest + 0.3),
        (crest - reach, x.height),
        (back, x.height),
    ]
    return rail(profile, x.barb_width)


def build(x: XLid) -> cq.Shape:
    seat_end = x.window.seat - x.sink
    widest = (seat_end - FOOT_RELIEF) * math.tan(FACET)
    levels = [(0.0, widest - 0.35), (FOOT_RELIEF, widest), (seat_end, 0.0), (seat_end + 0.05, -x.gap)]
    body = layered(x.window.outline(CORNER_RELIEF), [*levels, (x.window.roof - x.sink + 0.2, -x.gap)])
    return body.fuse(*around(_barb(x), (45, 135, 225, 315)))
