"""A visor with a lamp for each size, over a grille."""

from __future__ import annotations

from ttt_models.geometry import cq
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.sketch import box, disc, on_face, together
from ttt_models.sets.tic_tac_three.carving.tools import striped, sunk

PITCH = 2.1  # from one lamp, or one slot of the grille, to the next


def build(cone: Blank) -> cq.Workplane:
    lamps = min(cone.size, 3)
    radius = (1.2, 0.85, 0.65)[lamps - 1]
    visor = box(0, 6.3, wide=6, tall=3 * radius - 0.6).buffer(0.6)
    lit = together(*(disc(3.3 * radius * (place - (lamps - 1) / 2), 6.3, radius) for place in range(lamps)))
    aerial = box(0, 8.2, wide=0.6, tall=2) | disc(0, 9.3, 0.65)
    grille = (box(PITCH * (place - (lamps + 1) / 2), 1.9, wide=1, tall=2.6) for place in range(lamps + 2))
    return sunk(cone, striped(cone), on_face(cone, together((visor | aerial) - lit, *grille)))
