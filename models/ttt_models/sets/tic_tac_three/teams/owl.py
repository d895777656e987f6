"""Two great eyes, a beak, and a row of feathers for each size."""

from __future__ import annotations

from ttt_models.geometry import cq
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.sketch import disc, line, on_face, pair, polygon, together
from ttt_models.sets.tic_tac_three.carving.tools import striped, sunk

EYES = ((6.8, 2.4), (7.4, 1.95), (7.7, 1.7))  # for each size: their height and radius
FEATHERS = ((2,), (4, 3), (5, 4, 3))  # in each row
ROW = 1.4  # from one to the next


def build(cone: Blank) -> cq.Workplane:
    size = min(cone.size, len(EYES)) - 1
    y, radius = EYES[size]
    eyes = pair(disc(0.88 * radius, y, radius)) - pair(disc(0.88 * radius, y, 0.46 * radius))
    beak = pair(polygon((0, y - 0.45 * radius), (0.42 * radius, y - 1.05 * radius), (0, y - 1.7 * radius)))
    face = (eyes | beak.buffer(0.26 * radius, join_style="mitre", mitre_limit=1.5)) - beak

    wing, pitch = 0.3 * radius, 1.25 * radius
    feathers = (
        line(
            (x - wing, low + wing),
            (x, low),
            (x + wing, low + wing),
            width=max(0.7 * wing, cone.groove * 16 / cone.brow),
        )
        for row, count in enumerate(FEATHERS[size])
        for low in [0.7 * wing + row * ROW * radius / 1.7]
        for x in (pitch * (place - (count - 1) / 2) for place in range(count))
    )
    return sunk(cone, striped(cone), on_face(cone, together(face, *feathers)))
