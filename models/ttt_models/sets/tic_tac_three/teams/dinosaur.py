"""A long neck and a curled tail, with plates along the back."""

from collections.abc import Iterator

from ttt_models.geometry.deferred import Solid
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.sketch import (
    Drawing,
    clearest,
    disc,
    limb,
    on_face,
    polygon,
    together,
)
from ttt_models.sets.tic_tac_three.carving.team import Team
from ttt_models.sets.tic_tac_three.carving.tools import striped, sunk

PLATES = (((0.7, 5.6), (-1.3, 5.7), (-0.5, 7.7)), ((-1.5, 5.5), (-3.2, 4.6), (-3.1, 6.9)))


def faces(cone: Blank) -> Iterator[Drawing]:
    trunk = limb((0.8, 3.8, 2.1), (-1.0, 3.8, 2.0), (-4.2, 2.7, 0.8), (-5.6, 3.2, 0.55), (-6.0, 4.3, 0.4))
    head = limb((1.8, 4.4, 1.2), (2.3, 8.2, 0.9)) | limb((2.2, 8.5, 1.55), (3.8, 8.1, 1.05))
    legs = (limb((x, 3.0, 0.9), (x, 0.85, 0.85)) for x in (-1.8, 1.6))
    body = together(trunk, head, *legs, *(polygon(*plate) for plate in PLATES))
    spots = together(disc(-1.4, 3.8, 0.5), disc(0.1, 4.6, 0.5), disc(0.9, 3.2, 0.5))
    yield on_face(cone, body - disc(2.3, 8.7, 0.55) - spots)
    yield on_face(cone, body - disc(2.3, 8.5, 0.68))
    yield on_face(cone, body)


def build(cone: Blank) -> Solid:
    return sunk(cone, striped(cone), clearest(cone, faces))


TEAM = Team(build=build, faces=faces)
