"""One, two or three eyes, over a grin with fangs."""

from collections.abc import Iterator

from ttt_models.geometry.deferred import Solid
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.sketch import (
    Drawing,
    box,
    clearest,
    disc,
    on_face,
    oval,
    pair,
    polygon,
    together,
)
from ttt_models.sets.tic_tac_three.carving.team import Team
from ttt_models.sets.tic_tac_three.carving.tools import striped, sunk

EYES = (  # for each size: where each eye is, and its radius
    ((0, 7.5, 2.4),),
    ((-2.0, 7.3, 1.55), (2.0, 7.3, 1.55)),
    ((-1.8, 6.2, 1.25), (1.8, 6.2, 1.25), (0, 8.8, 1.2)),
)
LIP = 3.9  # the height of the grin


def _eye(x: float, y: float, radius: float) -> Drawing:
    return disc(x, y, radius) - disc(x, y - 0.06 * radius, 0.46 * radius)


def faces(cone: Blank) -> Iterator[Drawing]:
    grin = oval(0, LIP, wide=10, tall=7.6) & box(0, 0, wide=20, tall=2 * LIP)
    fangs = pair(polygon((1.5, LIP + 0.1), (3.7, LIP + 0.1), (2.6, 2.0)))
    tooth = box(0, 0, wide=1.0, tall=2.6).buffer(0.4)  # light from above leaves a plain lower lip with no shadow
    for eyes in EYES[: cone.size][::-1]:
        yield on_face(cone, together(*(_eye(*eye) for eye in eyes), grin - fangs - tooth))
    low_grin = oval(0, 2.8, wide=9, tall=5.6) & box(0, 0, wide=20, tall=5.6)
    yield on_face(cone, disc(0, 7.5, 2.6) - disc(0, 7.5, 1.2) | low_grin)
    yield on_face(cone, disc(0, 7.4, 2.0) | low_grin)


def build(cone: Blank) -> Solid:
    return sunk(cone, striped(cone), clearest(cone, faces))


TEAM = Team(build=build, faces=faces)
