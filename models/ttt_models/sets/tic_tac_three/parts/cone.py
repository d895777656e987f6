"""A playing piece, mouth down."""

import math

import cadquery as cq

from ttt_models.geometry.solids import revolved
from ttt_models.sets.tic_tac_three.shapes import FLANK, TIP_RADIUS, Cone


def build(cone: Cone) -> cq.Shape:
    def on_tip(latitude: float) -> tuple[float, float]:
        return TIP_RADIUS * math.cos(latitude), cone.tip_centre + TIP_RADIUS * math.sin(latitude)

    # The rim has no chamfer: it needs all its width to stick to the bed.
    tip, knee = (0.0, cone.height), (cone.mouth - cone.knee * math.tan(FLANK), cone.knee)
    profile = [(cone.mouth, 0.0), (cone.radius, 0.0), on_tip(FLANK), tip, (0.0, cone.apex), knee]
    return revolved(profile, arcs={tip: on_tip(math.radians(55))})
