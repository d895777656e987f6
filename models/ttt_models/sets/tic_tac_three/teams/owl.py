"""Two great eyes, a beak, and a row of feathers for each size."""

from collections.abc import Iterator

from ttt_models.geometry.deferred import Solid
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.sketch import (
    Drawing,
    clearest,
    disc,
    limb,
    on_face,
    pair,
    polygon,
    together,
)
from ttt_models.sets.tic_tac_three.carving.team import Team
from ttt_models.sets.tic_tac_three.carving.tools import striped, sunk

EYES = ((7.2, 2.3), (7.6, 1.9), (7.9, 1.65))  # for each size: their height and radius
FEATHERS = ((2,), (4, 3), (5, 4, 3))  # in each row


def _face(y: float, radius: float, feathers: tuple[int, ...]) -> Drawing:
    eyes = pair(disc(0.9 * radius, y, radius)) - pair(disc(0.9 * radius, y, 0.46 * radius))
    beak = pair(polygon((0, y - 1.2 * radius), (0.4 * radius, y - 1.5 * radius), (0, y - 2.2 * radius)))
    wing, pitch = 0.28 * radius, (2.9 if feathers == (2,) else 1.45) * radius
    each = (
        limb((x - wing, low + wing, 0.16 * radius), (x, low, 0.16 * radius), (x + wing, low + wing, 0.16 * radius))
        for row, count in enumerate(feathers)
        for low in [0.3 + row * 0.85 * radius]
        for x in (pitch * (place - (count - 1) / 2) for place in range(count))
        if x or low + wing + 1 < y - 2.2 * radius  # the beak has that place
    )
    return together(eyes, beak, *each)


def faces(cone: Blank) -> Iterator[Drawing]:
    for (y, radius), feathers in list(zip(EYES, FEATHERS, strict=True))[: cone.size][::-1]:
        yield on_face(cone, _face(y, radius, feathers))
    beak = pair(polygon((0, 2.7), (1.5, 2.4), (0, -0.2)))
    yield on_face(cone, pair(disc(2.4, 7.2, 2.6)) - pair(disc(2.4, 7.2, 1.2)) | beak)
    yield on_face(cone, pair(disc(3.0, 6.6, 1.8)) | beak)


def build(cone: Blank) -> Solid:
    return sunk(cone, striped(cone), clearest(cone, faces))


TEAM = Team(build=build, faces=faces)
