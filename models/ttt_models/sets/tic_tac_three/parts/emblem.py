"""The shape that shows on the roof: the cover's window, and the face that fills it."""

from __future__ import annotations

import math

from ttt_models.geometry import cq
from ttt_models.geometry.flat import regions
from ttt_models.geometry.outline import Outline, saltire
from ttt_models.geometry.solids import extruded, layered, prism, together
from ttt_models.physics.printing import FOOT_RELIEF
from ttt_models.sets.tic_tac_three.sizes.emblem import Window
from ttt_models.sets.tic_tac_three.sizes.x_lid import XLid

ARM_SHARE = 0.53  # the width of an arm of the X, of half the window's
ARM_FLAT = 0.1  # at its round end
CROTCH = 2.7  # its radius
EASE = 0.4  # round the top of the face. It clears the elephant foot round the window


def cross(half: float) -> Outline:
    width = ARM_SHARE * half
    length = 2 * math.sqrt(2) * (half - width / 2) + width
    return saltire(length, width, tip_radius=(width - ARM_FLAT) / 2, crotch_radius=CROTCH)


def window(size: Window, bottom: float, top: float) -> cq.Workplane:
    if size.is_x:
        return prism(cross(size.half), bottom, top)

    shape = size.shape
    return extruded(regions(shape.window), bottom, top, curved=True)


def face(x: XLid) -> cq.Workplane:
    """With the solid back that it stands on."""
    back, top = x.frame.depth, x.frame.depth + x.roof
    if x.window.is_x:
        return layered(cross(x.window.half).offset(-x.gap), [(0, 0), (top - FOOT_RELIEF, 0), (top, -EASE)])

    shape = x.window.shape
    # An edge is eased by a step, which prints the same as a chamfer and suits any outline.
    step = top if shape.extra_gap else top - FOOT_RELIEF
    layers = [extruded(regions(shape.face(x.gap)), back, step, curved=True)]
    if step < top:
        layers.append(extruded(regions(shape.cap(x.gap, EASE / 2)), step, top, curved=True))
    return extruded(regions(shape.back), 0, back, curved=True).union(together(layers), clean=False, glue=True)
