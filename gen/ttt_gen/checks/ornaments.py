"""A maker's added part is hers to judge. These say how it prints, and refuse nothing."""

import math

import numpy as np
from manifold3d import CrossSection, Manifold

from ttt_gen.measure.body import Body
from ttt_gen.measure.remembering import remembered

LAYER, MOST_LAYERS = 0.4, 150
STEEPEST = math.radians(55)  # from the vertical. It prints a little rough, but it prints
LEDGE = 1.2  # mm: a layer can stand this much further out than the last, as under a rounded edge
BRIDGE = 10.0  # mm
SPECK = 0.5  # mm2
ROUGHLY = 0.05  # mm


def unsupported(solid: Manifold) -> float:
    """The area, in mm2, that would be laid on air. A short bridge or a narrow ledge is none."""
    low, high = solid.bounding_box()[2::3]
    step, area = max(LAYER, (high - low) / MOST_LAYERS), 0.0
    held: CrossSection | None = None
    for z in np.arange(low + step / 2, high, step):
        layer = solid.slice(z).simplify(ROUGHLY)
        if held is None:
            held = layer
            continue
        bridged = held.offset(BRIDGE / 2).offset(-BRIDGE / 2)
        loose = layer - bridged.offset(LEDGE)
        islands = (each.area() for each in layer.decompose() if (each ^ bridged).is_empty())
        area += max(loose.area(), sum(islands))
        # A ledge bears nothing further out than itself, so a long shallow slope is not taken for many short ledges.
        held = (layer ^ bridged.offset(step * math.tan(STEEPEST)).simplify(ROUGHLY)) + loose
    return area if area > SPECK else 0.0


@remembered(16)
def needs_supports(body: Body) -> bool:
    return bool(unsupported(body.solid))
