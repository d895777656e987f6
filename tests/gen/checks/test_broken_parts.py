"""Every check, shown failing on a part that is broken in just the way that it looks for."""

import re
from dataclasses import replace

import numpy as np
import pytest
import trimesh
from manifold3d import CrossSection, Manifold

from support import block, body, resolved
from ttt_gen.checks.run import check
from ttt_gen.measure.body import Body
from ttt_models import coupon
from ttt_models.geometry.pose import at
from ttt_models.scene import moved


def solid(edit):
    """A break made on the part's mesh as a solid."""
    return lambda original, part, workshop: body(edit(original.solid))


def triangles(edit):
    def broken(original, part, workshop):
        corners = edit(original.triangles.copy()).reshape(-1, 3)
        mesh = trimesh.Trimesh(corners, np.arange(len(corners)).reshape(-1, 3), process=False)
        return Body("broken", mesh.export(file_type="stl"))

    return broken


def reshaped(**changes):
    """A break made by modelling the part from wrong dimensions."""

    def broken(original, part, workshop):
        recipe = replace(part.recipe, shape=replace(part.recipe.shape, **changes))
        return Body("broken", workshop.kernel.submit("stl", recipe).result())

    return broken


def scaled(x, y=None, z=1.0):
    return solid(lambda part: part.scale((x, y or x, z)))


def plus(low, high):
    return solid(lambda part: part + block(low, high))


def minus(low, high):
    return solid(lambda part: part - block(low, high))


def cone(radius, height, segments=128):
    return Manifold.cylinder(height, radius, 0, segments)


def skinned(cover):
    """The cover with a lining that stiffens its walls and shortens their free height."""
    return cover + (block((-56, -56, 12), (56, 56, 26)) - block((-52, -52, 0), (52, 52, 50)))


def ring(outer, inner, low, high):
    return (
        (CrossSection.circle(outer, 128) - CrossSection.circle(inner, 128)).extrude(high - low).translate((0, 0, low))
    )


CONES = [
    ("cone1", triangles(lambda t: t[1:]), "mesh: cone1: .*not watertight", "nest: cone2 over cone1: not measured"),
    ("cone1", triangles(lambda t: np.concatenate([t[:1, ::-1], t[1:]])), "mesh: cone1: .*not wound consistently"),
    ("cone1", triangles(lambda t: t[:, ::-1]), "mesh: cone1: .*inside out"),
    ("cone1", triangles(lambda t: np.concatenate([t, t[:1, [0, 0, 1]]])), "mesh: cone1: .*1 zero-area"),
    ("cone1", plus((-1, -1, 0), (1, 1, 2)), "mesh: cone1: .*2 separate bodies"),
    ("cone1", solid(lambda p: p.translate((0, 0, 0.2))), "mesh: cone1: .*z = 0.200", "pack: air under a piece"),
    ("cone1", solid(lambda _: cone(10, 22, 16) - cone(8.3, 19, 16)), "mesh: chord error of cone1"),
    ("cone1", scaled(1.03), r"nest: cone2 over cone1: 0\.[45]\d mm.*fits.nest"),
    ("cone1", scaled(1.15), "nest: .*overlap by", "pack: overlap .*cone1 and cone2", "margin: .* nest"),
    ("cone2", reshaped(mouth=10.85, apex=27), "no-jam: flanks of cone1 pushed into cone2"),
    (
        "cone2",
        solid(lambda p: p + ring(7.5, 5, 12, 13)),
        "nest: cone2 over cone1",
        "path: in the way of cone2 over cone1",
    ),
    ("cone2", scaled(0.6, z=0.6), "nest-order: cone1 stays off the floor over cone2"),
    ("cone3", reshaped(mouth=15.3), "wall: rim of cone3", "wall: thinnest wall of cone3"),
    ("cone3", solid(lambda p: p - Manifold.sphere(6, 48).translate((0, 0, 27))), "overhang: unsupported area of cone3"),
    ("cone3", scaled(1.08), "board: cone3 clear of the ribs", "board: overlap in the full board"),
    ("cone3", scaled(1, z=0.9), r"captive: rise of cone1\+cone2\+cone3: 5\.3"),
    ("cone3", scaled(1, z=1.25), "pack: sticking out of the closed case"),
]
CASE = [
    ("case-bottom", scaled(2), "bed: room round case-bottom"),
    ("case-bottom", scaled(1, z=20), "bed: height of case-bottom"),
    (
        "case-bottom",
        minus((-17, -17, 0.6), (17, 17, 2)),
        "board: air under a piece",
        "wall: thinnest wall of case-bottom",
    ),
    ("case-bottom", minus((-7, -60, -1), (7, 60, 0.4)), "overhang: longest bridge of case-bottom: 14"),
    ("case-bottom", plus((-5, 52.5, 11.5), (5, 54, 12.5)), "path: in the way of loaded cone-case"),
    ("case-bottom", plus((25, 55, 12), (30, 55.8, 12.6)), "path: gap of case-top on case-bottom"),
    ("case-top", plus((25, 55.4, 39), (30, 56.5, 40)), "path: in the way of case-top onto the packed case"),
    (
        "case-top",
        minus((-11, -55.93, 30), (11, 55.93, 42)),
        "latch: shallowest hook .*: 0.00",
        "latch: lift of .*nothing stops it",
    ),
    ("case-top", reshaped(hook=0.02), "latch: estimated hold", "margin: .* lid|latch: shallowest hook"),
    ("case-top", reshaped(hook=0.8), "path: deepest hook of case-top"),
    ("case-top", reshaped(lift=1.3), "latch: lift of case-top: 1.30"),
    ("case-top", solid(skinned), "latch: estimated strain", "latch: estimated opening force"),
    ("case-top", minus((-50, 28, -1), (50, 44, 9)), "captive: rise of a loaded cone-case"),
    ("case-top", minus((-40, -40, -1), (40, 40, 3)), "x-held: case-x pushed in"),
    (
        "case-x",
        minus((-50, -50, 2.5), (50, 50, 9)),
        "x-held: shallowest barb",
        "x-held: case-x pulled out",
        "margin: .* x ",
    ),
    ("case-x", reshaped(hook=0.4), "path: deepest barb of case-x"),
    ("case-x", reshaped(gap=0.1), "path: gap of case-x in case-top"),
    ("case-x", plus((-1, 9, 1), (1, 14, 3.5)), "path: in the way of case-x into case-top"),
    ("case-x", plus((-2, -2, -0.6), (2, 2, 1)), "x-held: step from case-x to case-top"),
    ("cone-case", reshaped(gap=0.05), "path: gap round cone-case in case-bottom", "margin: .* holder"),
    ("cone-case", minus((25, 25, 3.5), (50, 50, 30)), r"captive: slide of risen cone1\+cone2\+cone3"),
    (
        "cone-case",
        plus((38.5, 35, 9), (43, 37, 12)),
        "path: gap round the post",
        "path: in the way of .* onto its post",
    ),
    ("cone-case", plus((-5, 0.2, 1), (5, 3, 20)), "card: in the way of the folded rules card"),
]
LAWN = [
    ("grid-bar", scaled(1.01, 1), "grid: error in the size", "grid: overlap in the assembled grid"),
    ("grid-bar", scaled(1, 1.1), "grid: difference between the nine cells", "path: gap of grid-bar in grid-cross"),
    (
        "grid-bar",
        minus((58, -20, -1), (90, 20, 9)),
        "lock: slack of grid-bar in grid-bar",
        "lock: dovetails",
        "margin: .* grid",
    ),
    ("grid-cross", plus((0, -13, 6.9), (30, 13, 9)), "path: in the way of .*, from above"),
    ("grid-cross", solid(lambda p: p.translate((0, 0, 1))), "grid: air under a piece"),
    ("o", scaled(1.55), "grid: room round o in a cell", "bed: room round o"),
    ("x", scaled(1, z=0.5), "toss: difference in the estimated weights"),
]
CASES = [("default", *case) for case in CONES + CASE] + [("lawn", *case) for case in LAWN]


def failures(design, load, name, broken):
    return "\n".join(
        found.failure() for found in check(design, lambda part: broken if part == name else load(part)).failures
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[1]} {case[3][:40]}")
def test_a_broken_part_fails_its_check(checked, workshop, case):
    preset, name, damage, *expected = case
    good = checked(preset)
    part = next(part for part in good.design.parts if part.name == name)
    found = failures(good.design, good.load, name, damage(good.load(name), part, workshop))
    for pattern in expected:
        assert re.search(pattern, found), found


@pytest.mark.parametrize("preset", ["default", "lawn"])
def test_every_check_has_a_broken_part_above(checked, preset):
    covered = {pattern.partition(":")[0] for case in CASES for pattern in case[3:]}
    assert set(checked(preset).report.by_id) - covered == {"small-parts"}  # advice, which has its own tests


def test_a_scene_with_a_piece_missing_or_adrift_fails(checked):
    good = checked()
    packed = good.design.scenes["packed"]
    for scene, expected in (
        (packed[:-1], "missing or extra in the closed case"),
        ((*packed[:-1], *moved(packed[-1:], at(z=0.5))), "air under a piece in the closed case"),
    ):
        report = check(replace(good.design, scenes={**good.design.scenes, "packed": scene}), good.load)
        assert [found.subject for found in report.failures] == [expected]


@pytest.mark.parametrize(
    ("name", "damage", "expected"),
    [
        ("peg", scaled(1.01), "step: gap at 0.20"),
        ("peg", scaled(0.99), "step: play at 0.20"),
        ("peg", plus((-4, -1, 10.3), (4, 1, 11)), "path: in the way of peg"),
        ("plate", scaled(1, z=6), "weight: estimated weight of the coupon"),
    ],
)
def test_a_broken_coupon_fails(workshop, name, damage, expected):
    design = coupon.design(resolved().settings)
    load = workshop.model(design)
    assert expected in failures(design, load, name, damage(load(name), None, workshop))


def test_margins_are_half_of_what_a_gap_or_hook_has_to_spare(checked):
    lid = next(m for m in checked(None, "fits.lid=-0.1", "fits.latch=0.1").report.margins if m.joint == "lid")
    assert (lid.thin, lid.fat) == pytest.approx((-(0.4 + 0.1 - 0.1) / 2, (0.22 - 0.1) / 2), abs=0.002)
