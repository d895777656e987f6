"""The shape that shows on the roof: the cover's window, and the face that fills it."""

from __future__ import annotations

import math

from ttt_models.geometry import cq
from ttt_models.geometry.outline import Outline, saltire
from ttt_models.geometry.solids import layered, prism
from ttt_models.physics.printing import FOOT_RELIEF
from ttt_models.sets.tic_tac_three.sizes.cover import Cover
from ttt_models.sets.tic_tac_three.sizes.x_lid import XLid

ARM_SHARE = 0.53  # the width of an arm, of half the window's
CROTCH = 2.7  # its radius
EASE = 0.4  # round the face. It also clears the elephant foot round the window


def _cross(half: float) -> Outline:
    width = ARM_SHARE * half
    length = 2 * math.sqrt(2) * (half - width / 2) + width
    return saltire(length, width, tip_radius=width / 2 - 0.05, crotch_radius=CROTCH)


def window(cover: Cover) -> cq.Workplane:
    return prism(_cross(cover.window), cover.ceiling, cover.top)


def face(x: XLid) -> cq.Workplane:
    top = x.frame.spring.height + x.roof
    return layered(_cross(x.window).offset(-x.gap), [(x.frame.plate, 0), (top - FOOT_RELIEF, 0), (top, -EASE)])
