"""Each primitive against shapes whose answers are known."""

import gc
import math
import random
import weakref

import pytest
from manifold3d import CrossSection, Manifold

from support import block, body
from ttt_gen.measure import choking, pairs, surface
from ttt_gen.measure.body import Placed
from ttt_models.description.scene import Zone
from ttt_models.geometry.pose import DOWN, UP, at

CUBE = body(block((0, 0, 0), (10, 10, 10)))
CUP = body(block((-3, -3, -2), (13, 13, 8)) - block((-0.5, -1, 0), (10.7, 11, 9)))
ALONG = (1.0, 0.0, 0.0)


def test_gap():
    assert pairs.gap(Placed(CUBE, at(13, 14, 0)), Placed(CUBE)) == pytest.approx(5)
    assert pairs.gap(Placed(CUBE, at(9, 0, 0)), Placed(CUBE)) == 0
    assert pairs.gap(Placed(CUBE), Placed(CUP)) == 0  # it stands on the floor
    assert pairs.gap(Placed(CUBE), Placed(CUP), within=Zone((99, 99, 4), at(z=4))) == pytest.approx(0.5)


def test_overlap_and_gap_see_one_body_inside_another():
    inner = Placed(body(block((4, 4, 4), (6, 6, 6))))
    assert pairs.overlap(inner, Placed(CUBE)).volume() == pytest.approx(8)
    assert pairs.gap(inner, Placed(CUBE)) == 0
    assert pairs.overlap(Placed(CUBE, at(8, 0, 0)), Placed(CUBE)).volume() == pytest.approx(200)
    assert pairs.overlap(Placed(CUBE, at(10, 0, 0)), Placed(CUBE)).volume() < pairs.TOUCHING


def test_travel():
    assert pairs.travel(Placed(CUBE, at(z=1)), Placed(CUP), ALONG) == pytest.approx(0.7, abs=1e-5)
    assert pairs.travel(Placed(CUBE, at(z=1)), Placed(CUP), DOWN) == pytest.approx(1)
    assert pairs.travel(Placed(CUBE), Placed(CUP), DOWN) == pytest.approx(0, abs=1e-6)
    assert pairs.travel(Placed(CUBE), Placed(CUP), UP) == math.inf


def test_travel_finds_two_edges_that_cross_where_no_corner_meets_a_face():
    blade = body(Manifold.cube((40, 2, 2), True).rotate((45, 0, 0)))
    assert pairs.travel(Placed(blade), Placed(blade, at(z=10, turn=90)), UP) == pytest.approx(10 - 2 * math.sqrt(2))


@pytest.mark.parametrize("seed", range(12))
def test_travel_and_sweep_agree_with_booleans_on_random_lumps(seed):
    chance = random.Random(seed)

    def lump():
        hulls = [Manifold.hull_points([[chance.uniform(-8, 8) for _ in "xyz"] for _ in range(6)]) for _ in range(3)]
        return hulls, body(hulls[0] + hulls[1] + hulls[2])

    (hulls, moving), fixed = lump(), Placed(lump()[1], at(z=30, turn=chance.uniform(0, 90)))
    distance = pairs.travel(Placed(moving), fixed, UP)
    assert pairs.overlap(Placed(moving, at(z=distance - 0.01)), fixed).is_empty()
    assert not pairs.overlap(Placed(moving, at(z=distance + 0.01)), fixed).is_empty()
    swept = sum(((hull + hull.translate((0, 0, 99))).hull() for hull in hulls), Manifold())
    assert pairs.sweep(Placed(moving), fixed, UP).volume() == pytest.approx((swept ^ fixed.solid).volume(), rel=1e-4)

    over = at(5, -7, 3, turn=chance.uniform(0, 360), flip=True)  # the same scene, upside down
    struck = pairs.sweep(Placed(moving, over), Placed(fixed.body, over @ fixed.pose), DOWN)
    assert (struck ^ (swept ^ fixed.solid).transform(over)).volume() == pytest.approx(struck.volume(), rel=1e-3)
    assert struck.volume() == pytest.approx((swept ^ fixed.solid).volume(), rel=1e-3)


def test_a_remembered_measurement_does_not_keep_its_mesh_alive():
    pebble = body(block((1, 1, 20), (2, 2, 21)))
    assert pairs.gap(Placed(pebble), Placed(CUBE)) == pytest.approx(10)
    assert pairs.travel(Placed(pebble), Placed(CUBE), DOWN) == pytest.approx(10)
    assert pairs.sweep(Placed(pebble), Placed(CUBE), DOWN).volume() == pytest.approx(10)
    watched = weakref.ref(pebble)
    del pebble
    gc.collect()
    assert watched() is None


def test_a_sweep_meets_a_film_that_sampling_would_miss_and_keeps_a_cavity_empty():
    film = Placed(body(block((9, 0, 77.7), (20, 10, 77.71))))
    assert pairs.sweep(Placed(CUBE), film, UP).volume() == pytest.approx(0.1, rel=0.01)
    assert pairs.sweep(Placed(CUP), Placed(CUBE), DOWN).volume() == pytest.approx(0, abs=1e-6)
    assert pairs.sweep(Placed(CUP), Placed(CUBE), UP).volume() == pytest.approx(1000)


def test_thickness_finds_the_thin_wall_and_ignores_sharp_edges():
    assert surface.thickness(
        body(block((0, 0, 0), (20, 20, 9)) - block((1.2, 3, 3), (17, 17, 10)))
    ).value == pytest.approx(1.2)
    assert surface.thickness(CUBE).value == pytest.approx(10)
    house = CrossSection([(0, 0), (10, 0), (10, 8), (5, 13), (0, 8)]).extrude(30)
    assert surface.thickness(body(house)).value > 7


def test_thickness_finds_a_tiny_fin_however_fine_its_facets():
    fin = block((0, 0, 10), (0.05, 0.2, 10.2)).refine_to_length(0.01)
    assert surface.thickness(body(block((-5, -5, 0), (5, 5, 10)) + fin)).value == pytest.approx(0.05, abs=1e-4)


@pytest.mark.parametrize(("degrees", "fails"), [(40, False), (45, False), (50, True), (80, True)])
def test_overhang_angles(degrees, fails):
    reach = 10 * math.tan(math.radians(degrees))
    leaning = CrossSection([(0, 0), (5, 0), (5 + reach, 10), (0, 10)]).extrude(10).rotate((90, 0, 0))
    assert surface.overhang(body(leaning), 10)[0].value == pytest.approx(10 * math.hypot(reach, 10) if fails else 0)


def test_a_bridge_needs_both_ends():
    slab = block((0, 0, 0), (30, 20, 10))
    loose, bridge = surface.overhang(body(slab - block((5, -1, -1), (13, 21, 5))), 10)
    assert (loose.value, bridge.value) == (0, pytest.approx(8))
    assert surface.overhang(body(slab - block((26, -1, -1), (31, 21, 5))), 10)[0].value == pytest.approx(80)


def test_roundness_and_rims():
    tube = body(Manifold.cylinder(5, 10, 10, 24) - Manifold.cylinder(5, 8, 8, 24))
    assert surface.chord_error(tube, (0, 0), 1, 20) == pytest.approx(10 * (1 - math.cos(math.pi / 24)), abs=1e-5)
    assert surface.rim_width(tube) == pytest.approx(2 * math.cos(math.pi / 24), abs=1e-5)


def test_a_thin_plate_weighs_as_if_solid_and_a_block_does_not():
    assert surface.plastic(body(block((0, 0, 0), (100, 100, 1))), 0.4, 0.2) == pytest.approx(10, rel=0.01)
    skin = 50**3 - 48.29**2 * 48.4
    assert surface.plastic(body(block((0, 0, 0), (50, 50, 50))), 0.4, 0.2) == pytest.approx(
        1e-3 * (skin + 0.15 * (50**3 - skin)), rel=0.03
    )


@pytest.mark.parametrize(
    ("solid", "fits"),
    [
        (Manifold.sphere(15.5, 48), True),
        (Manifold.sphere(16.2, 48), False),
        (Manifold.cylinder(50, 2, 2, 24).rotate((37, 61, 0)), True),  # only end on, against the deep wall
        (Manifold.cylinder(64, 3, 3, 24), False),
        (Manifold.cylinder(24, 15.5, 15.5, 48), True),
        (Manifold.cylinder(34, 15.5, 15.5, 48), False),  # narrow enough, but the floor slopes
        (Manifold.cylinder(2, 16.5, 16.5, 48), False),
    ],
)
def test_the_choking_cylinder(solid, fits):
    assert (choking.excess(body(solid)) <= 0) == fits


def test_a_film_of_rounding_is_no_overlap_and_hides_none():
    slab = block((0, 0, 0), (100, 100, 1))
    resting = Placed(body(slab), at(z=1 - 2e-5))  # 0.2 mm3
    assert pairs.overlap(resting, Placed(body(slab))).is_empty()
    assert pairs.overlap(Placed(body(slab), at(z=1 - 1e-4)), Placed(body(slab))).volume() == pytest.approx(1)
    pricked = slab + block((0, -2, 0), (1, 0, 1)) + block((0, -2, 0), (1, -1, 3)) + block((0, -2, 1.5), (1, 0.2, 3))
    assert pairs.overlap(resting, Placed(body(pricked))).volume() == pytest.approx(0.1, rel=0.01)
