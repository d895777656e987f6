"""case-x: the X on its sprung plate, face up."""

from __future__ import annotations

import math

from ttt_models.geometry import cq
from ttt_models.geometry.outline import rectangle
from ttt_models.geometry.solids import around, layered, prism, together, turned
from ttt_models.sets.tic_tac_three.parts import emblem
from ttt_models.sets.tic_tac_three.sizes.x_lid import XLid

INSIDE_CORNER = 0.5
STEEPER = 1.08  # than 45 degrees, so that the facets of its corners print too
LEAST_STEEPER = 0.05  # mm, for a shallow chamfer, whose facets stray more


def plate(x: XLid) -> cq.Workplane:
    """A shallow tray. The chamfer under its rim is the catch, and lies on the hooks' own whatever the fit."""
    frame, spring = x.frame, x.frame.spring
    half = frame.tip + x.hook
    outline, chamfer = rectangle(2 * half, 2 * half, spring.thickness + INSIDE_CORNER), x.hook + x.slack
    rise = max(STEEPER * chamfer, chamfer + LEAST_STEEPER)
    block = layered(outline, [(0, -chamfer), (rise, 0), (spring.height, 0)])
    well = prism(outline.offset(-spring.thickness), frame.plate, spring.height)
    middle = half - spring.thickness - frame.slit / 2
    slit = cq.Workplane(origin=(0, middle, 0)).slot2D(frame.span + frame.slit, frame.slit).extrude(frame.plate)
    return block.cut(together([well, around(slit, 4)]))


def build(x: XLid) -> cq.Workplane:
    frame = x.frame
    diagonal = 2 * math.sqrt(2) * (frame.tip + x.hook - frame.spring.thickness)
    strut = turned(prism(rectangle(diagonal, frame.strut, 0), frame.plate, frame.spring.height), 45)
    return emblem.with_face(x, plate(x).union(together([strut, turned(strut, 90)]), clean=False))
