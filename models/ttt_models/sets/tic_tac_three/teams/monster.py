"""One, two or three eyes, over a grin with fangs."""

from __future__ import annotations

from ttt_models.geometry import cq
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.sketch import Drawing, box, disc, on_face, oval, pair, polygon, together
from ttt_models.sets.tic_tac_three.carving.tools import striped, sunk

EYES = (  # for each size: where each eye is, and its radius
    ((0, 7.3, 2.5),),
    ((-1.95, 6.9, 1.6), (1.95, 6.9, 1.6)),
    ((-1.7, 5.7, 1.3), (1.7, 5.7, 1.3), (0, 8.5, 1.25)),
)
LIPS = (3.8, 3.9, 3.5)  # the height of the grin


def _eye(x: float, y: float, radius: float) -> Drawing:
    return disc(x, y, radius) - disc(x, y - 0.06 * radius, 0.46 * radius)


def build(cone: Blank) -> cq.Workplane:
    size = min(cone.size, len(EYES)) - 1
    lip = LIPS[size]
    grin = oval(0, lip, wide=2.5 * lip, tall=1.9 * lip) & box(0, 0, wide=20, tall=2 * lip)
    fangs = pair(polygon((0.25 * lip, lip + 0.1), (0.85 * lip, lip + 0.1), (0.55 * lip, 0.5 * lip)))
    face = together(*(_eye(*eye) for eye in EYES[size]), grin - fangs)
    return sunk(cone, striped(cone), on_face(cone, face))
