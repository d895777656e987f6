"""case-x: the X on its struts and fingers, face up."""

from __future__ import annotations

from ttt_models.geometry import cq
from ttt_models.geometry.outline import rectangle
from ttt_models.geometry.solids import around, prism, rotated, together
from ttt_models.sets.tic_tac_three.parts import emblem
from ttt_models.sets.tic_tac_three.sizes.x_lid import CATCH_DEPTH, NOSE_CORNER, XLid


def fingers(x: XLid) -> cq.Workplane:
    """The two on the far side."""
    frame, tip, top = x.frame, x.frame.finger_tip, x.frame.spring.height
    end = frame.depth + x.slack - CATCH_DEPTH  # the height at which its catch ends
    right = [(tip - end, 0), (tip, end), (tip, top)]
    side = cq.Workplane("XZ", origin=(0, frame.tip + x.engagement, 0))
    return (
        side.polyline([*right, *((-along, z) for along, z in reversed(right))]).close().extrude(frame.spring.thickness)
    )


def struts(x: XLid) -> cq.Workplane:
    """The two that run front to back."""
    frame = x.frame
    return prism(rectangle(2 * frame.strut, 2 * (frame.half + x.nose), NOSE_CORNER), 0, frame.depth)


def build(x: XLid) -> cq.Workplane:
    cross = together([struts(x), rotated(struts(x), 90)])
    return emblem.face(x).union(together([cross, around(fingers(x), 4)]))
