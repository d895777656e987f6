import random

import numpy as np
import pytest
import shapely

from ttt_models.geometry import arcs, lettering
from ttt_models.geometry.outline import circle, rectangle, saltire
from ttt_models.geometry.pose import Pose, at
from ttt_models.settings import colors, schema
from ttt_models.settings.printer import Bed


def test_poses_compose_and_invert_like_matrices():
    first, second = at(1, 2, 3, turn=30, flip=True), at(-4, 5, 6, turn=100)
    assert np.allclose((first @ second).matrix(), np.array(first.matrix()) @ second.matrix())
    assert np.allclose(first.inverse() @ first, Pose())
    assert np.linalg.det(first.matrix()) == pytest.approx(1)


@pytest.mark.parametrize("distance", [0.8, -0.8])
@pytest.mark.parametrize("outline", [rectangle(30, 20, 4), saltire(60, 12, tip_radius=3, crotch_radius=2)])
def test_an_offset_outline_is_the_true_offset(outline, distance):
    def polygon(shape):
        return shapely.Polygon([point for arc in shape.arcs(64) for point in arc])

    assert polygon(outline.offset(distance)).hausdorff_distance(polygon(outline).buffer(distance, 64)) < 0.002


CORNER = (((0, 0), (18, 0), (18, 28), (0, 28)),)


@pytest.mark.parametrize(
    ("bed", "footprint", "fits"),
    [
        (Bed(120, 120, 100), rectangle(119, 119, 1).points(), True),
        (Bed(120, 120, 100), rectangle(121, 119, 1).points(), False),
        (Bed(120, 200, 100), rectangle(190, 110, 1).points(), True),
        (Bed(120, 120, 100), rectangle(150, 10, 1).points(), True),
        (Bed(200, 200, 100, True, -100, -100), rectangle(140, 140, 0.2).points(), True),
        (Bed(200, 200, 100, True, -100, -100), rectangle(143, 143, 0.2).points(), False),
        (Bed(256, 256, 100, exclude=CORNER), rectangle(236, 250, 1).points(), True),
        (Bed(256, 256, 100, exclude=CORNER), rectangle(245, 245, 1).points(), False),
        (Bed(256, 256, 100, exclude=CORNER), circle(126), True),
    ],
)
def test_a_bed_knows_what_fits(bed, footprint, fits):
    assert (bed.place(footprint)[0] >= 0) == fits


def test_letters_keep_their_holes_and_accents():
    def rings(text):
        return sorted(len(glyph) for glyph in lettering.Label(text, 10, 0, 0).glyphs())

    assert rings("B") == [3]
    assert rings("ö") == [1, 1, 2]
    assert rings("ç") == [1]
    assert lettering.missing("Zoë Игра 猫") == ["猫"]


def advice(first, second):
    return colors.advice({"player1": first, "player2": second}, [(1, 2)])


def test_the_default_colours_differ_in_grey_and_to_a_dichromat_and_close_ones_get_advice():
    first, second = (field.default for field in schema.PLAYER_COLORS[:2])
    assert colors.contrast("#000000", "#ffffff") == pytest.approx(21)
    assert colors.contrast(first, second) >= 2 and advice(first, second) == []
    assert "same grey (1.0 to 1)" in advice("#e69f00", "#56b4e9")[0]
    assert "colour blindness" in advice("#cc3300", "#558000")[0]


@pytest.mark.parametrize("seed", range(8))
def test_arcs_are_few_and_stay_near_their_polygon(seed):
    chance = random.Random(seed)
    path = shapely.LineString([(chance.uniform(0, 40), chance.uniform(0, 40)) for _ in range(5)])
    ring = path.buffer(chance.uniform(1, 6), 64).exterior
    assert len(list(arcs.fitted(ring.coords[:-1]))) < len(ring.coords) / 8
    drawn = shapely.LinearRing(arcs.smoothed(ring.coords[:-1], arcs.TOLERANCE))
    assert shapely.hausdorff_distance(ring, drawn, densify=0.2) < arcs.TOLERANCE + 2 * arcs.FINE
