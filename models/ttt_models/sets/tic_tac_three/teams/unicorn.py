"""A horse's head with a long horn, and a mane in locks."""

from collections.abc import Iterator

from ttt_models.geometry.deferred import Solid
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.sketch import (
    Drawing,
    box,
    clearest,
    disc,
    limb,
    on_face,
    polygon,
    together,
)
from ttt_models.sets.tic_tac_three.carving.team import Team
from ttt_models.sets.tic_tac_three.carving.tools import striped, sunk

LOCKS = ((3.6, 7.4), (3.9, 5.0), (4.5, 2.5))  # where each starts


def faces(cone: Blank) -> Iterator[Drawing]:
    head = limb((-0.2, 5.3, 2.1), (-3.9, 3.1, 1.3))
    neck = limb((0.3, 4.9, 1.8), (1.1, 0.4, 2.3)) & box(0, 5, wide=20, tall=10)
    ear, horn = polygon((0.2, 6.9), (1.7, 6.0), (1.7, 8.8)), polygon((-2.0, 6.2), (-0.4, 7.2), (-3.3, 10.8))
    horse = together(head, neck, ear, horn)
    mane = together(*(limb((x, y, 0.5), (x + 1, y - 0.4, 0.5), (x + 1.7, y - 1.3, 0.35)) for x, y in LOCKS))
    yield on_face(cone, horse - disc(-0.7, 5.4, 0.58) - disc(-4.0, 3.2, 0.42) | mane)
    yield on_face(cone, horse - disc(-0.5, 5.3, 0.7) | mane)
    horse |= together(*(limb((x - 2.5, y - 1.2, 0.9), (x + 0.6, y - 1.6, 0.5)) for x, y in LOCKS))  # joined to its neck
    yield on_face(cone, horse - disc(-0.5, 5.3, 0.7))
    yield on_face(cone, horse - disc(-0.3, 5.1, 0.95))
    yield on_face(cone, horse)


def build(cone: Blank) -> Solid:
    return sunk(cone, striped(cone), clearest(cone, faces))


TEAM = Team(build=build, faces=faces)
