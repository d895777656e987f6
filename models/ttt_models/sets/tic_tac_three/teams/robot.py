"""A visor with a lamp for each size, over a grille."""

from collections.abc import Iterator

from ttt_models.geometry.deferred import Solid
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.sketch import (
    Drawing,
    box,
    clearest,
    disc,
    on_face,
    pair,
    together,
)
from ttt_models.sets.tic_tac_three.carving.team import Team
from ttt_models.sets.tic_tac_three.carving.tools import striped, sunk

LAMPS = (1.15, 0.85, 0.65)  # for each size, their radius


def _grille(slots: int, *, pitch: float, wide: float) -> Drawing:
    return together(*(box(pitch * (place - (slots - 1) / 2), 1.4, wide=wide, tall=2.6) for place in range(slots)))


def faces(cone: Blank) -> Iterator[Drawing]:
    aerial = box(0, 8.2, wide=0.7, tall=2) | disc(0, 9.4, 0.7)
    for lamps in range(min(cone.size, len(LAMPS)), 0, -1):
        radius = LAMPS[lamps - 1]
        visor = box(0, 6.2, wide=6, tall=3.3 * radius - 1).buffer(0.6)
        lit = together(*(disc(3.3 * radius * (place - (lamps - 1) / 2), 6.2, radius) for place in range(lamps)))
        yield on_face(cone, (visor | aerial) - lit | _grille(lamps + 2, pitch=2.4, wide=1.1))
    eyes = pair(box(2.5, 7.0, wide=2.6, tall=2.8))
    yield on_face(cone, eyes | _grille(3, pitch=4.0, wide=1.7))
    yield on_face(cone, eyes | box(0, 1.4, wide=8, tall=2))


def build(cone: Blank) -> Solid:
    return sunk(cone, striped(cone), clearest(cone, faces))


TEAM = Team(build=build, faces=faces)
