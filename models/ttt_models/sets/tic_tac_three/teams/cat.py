"""Pricked ears, round eyes and whiskers."""

from collections.abc import Iterator

from ttt_models.geometry.deferred import Solid
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.sketch import (
    Drawing,
    clearest,
    disc,
    limb,
    on_face,
    oval,
    pair,
    polygon,
    together,
)
from ttt_models.sets.tic_tac_three.carving.team import Team
from ttt_models.sets.tic_tac_three.carving.tools import striped, sunk


def faces(cone: Blank) -> Iterator[Drawing]:
    ears = pair(polygon((1.1, 8.5), (4.6, 7.7), (4.1, 10.6)))
    eyes, pupils = pair(oval(2.6, 5.3, wide=3.2, tall=3.0)), pair(oval(2.6, 5.3, wide=1.0, tall=1.7))
    nose = pair(polygon((0, 3.3), (1.0, 3.3), (0, 2.0)))
    smile = pair(limb((0, 2.4, 0.3), (0, 1.4, 0.3), (0.9, 0.6, 0.3), (1.9, 1.1, 0.3)))
    whiskers = pair(limb((3.3, 2.5, 0.3), (6.4, 3.0, 0.3)) | limb((3.5, 1.0, 0.3), (6.7, 0.3, 0.3)))
    yield on_face(cone, together(ears, eyes - pupils, nose, smile, whiskers))
    eyes, nose = pair(oval(2.3, 5.3, wide=2.0, tall=2.4)), pair(polygon((0, 3.0), (1.3, 3.0), (0, 1.0)))
    whiskers = pair(limb((3.2, 2.4, 0.38), (6.2, 3.0, 0.38)) | limb((2.8, 0.5, 0.38), (6.4, 0.4, 0.38)))
    yield on_face(cone, together(ears, eyes, nose, whiskers))
    ears, eyes = pair(polygon((1.2, 8.0), (4.8, 7.2), (4.2, 10.8))), pair(disc(2.4, 4.2, 1.05))
    yield on_face(cone, together(ears, eyes, disc(0, 1.1, 1.0), pair(limb((3.8, 0.7, 0.6), (6.4, 0.7, 0.6)))))


def build(cone: Blank) -> Solid:
    return sunk(cone, striped(cone), clearest(cone, faces))


TEAM = Team(build=build, faces=faces)
