"""Every check, shown failing on a part that is broken in just the way that it looks for."""

import json
import math
import re
from collections import Counter
from dataclasses import replace
from unittest.mock import patch

import msgspec
import numpy as np
import pytest
import trimesh
from manifold3d import Manifold

from support import ROOT, block, body, extended, resolved
from ttt_gen.cad import tasks
from ttt_gen.checks import locks, run, spring_forces
from ttt_gen.checks.meshes import Meshes
from ttt_gen.checks.mixtures import misfits
from ttt_gen.checks.parts import OfPart
from ttt_gen.checks.run import check
from ttt_gen.measure.body import Body
from ttt_gen.stored.opening import open_sets
from ttt_models.coupon import description as coupon
from ttt_models.coupon.sizes import PEG_HEIGHT
from ttt_models.description.requirements import Captive, Click, Engaged, Knob, Lock, Standing
from ttt_models.description.scene import moved
from ttt_models.geometry.pose import at
from ttt_models.sets.lawn.sizes import joint
from ttt_models.sets.tic_tac_three.sizes import holder
from ttt_models.sets.tic_tac_three.sizes.cones import TAPER


def solid(edit):
    """A break made on the part's mesh as a solid. `edit` is also given the dimensions that the part was made from."""
    return lambda original, part, modeller: body(edit(original.solid, part.recipe.sizes))


def triangles(edit):
    def broken(original, part, modeller):
        corners = edit(original.triangles.copy()).reshape(-1, 3)
        mesh = trimesh.Trimesh(corners, np.arange(len(corners)).reshape(-1, 3), process=False)
        return Body("broken", mesh.export(file_type="stl"))

    return broken


def reshaped(**changes):
    """A break made by modelling the part from wrong dimensions. Each is a function of the right one."""

    def broken(original, part, modeller):
        shape = part.recipe.sizes
        wrong = replace(shape, **{name: change(getattr(shape, name)) for name, change in changes.items()})
        return Body("broken", modeller.kernel.submit(tasks.stl, replace(part.recipe, sizes=wrong)).result())

    return broken


def within(**changes):
    return lambda shape: replace(shape, **{name: change(getattr(shape, name)) for name, change in changes.items()})


def by(amount):
    return lambda size: size + amount


def times(factor):
    return lambda size: size * factor


def scaled(x, y=None, z=1.0):
    return solid(lambda part, _: part.scale((x, y or x, z)))


def plus(corners):
    return solid(lambda part, shape: part + block(*corners(shape)))


def minus(corners):
    return solid(lambda part, shape: part - block(*corners(shape)))


def smooth(cone, segments=128):
    """With no bands."""
    cavity = Manifold.cylinder(cone.apex, cone.mouth, 0, segments)
    return Manifold.cylinder(cone.height, cone.radius, cone.radius - cone.height * TAPER, segments) - cavity


def tangled(part):
    """A hollow that runs out through the floor, as a careless `inlaid` would leave."""
    return np.concatenate([part, body(block((-2, -2, -1), (2, 2, 0.5))).triangles[:, ::-1]])


CONES = [
    ("cone1", triangles(lambda t: t[1:]), "mesh: cone1: .*not watertight", "nest: cone2 over cone1: not measured"),
    ("cone1", triangles(lambda t: np.concatenate([t[:1, ::-1], t[1:]])), "mesh: cone1: .*not wound consistently"),
    ("cone1", triangles(lambda t: t[:, ::-1]), "mesh: cone1: .*inside out"),
    ("cone1", triangles(lambda t: np.concatenate([t, t[:1, [0, 0, 1]]])), "mesh: cone1: .*1 zero-area"),
    ("cone1", plus(lambda _: ((-1, -1, 0), (1, 1, 2))), "mesh: cone1: .*2 separate bodies"),
    ("cone1", solid(lambda p, _: p.translate((0, 0, 0.2))), "mesh: cone1: .*z = 0.200", "pack: air under a piece"),
    ("cone1", solid(lambda _, cone: smooth(cone, 16)), "mesh: chord error of cone1"),
    ("cone1", solid(lambda _, cone: smooth(cone)), "grip: share of cone1 that fingers can grip: 0.00"),
    (
        "cone1",
        solid(lambda _, c: Manifold.cylinder(c.radius, c.radius, 0, 64)),
        "wall: thinnest wall of cone1: not measured",
    ),
    ("cone2", reshaped(bands=by(1)), "grip: missing or extra bands on cone2"),
    ("cone1", scaled(1.1), r"nest: cone2 over cone1: 0\.[1-6]\d mm"),
    ("cone1", scaled(1.2), "nest: .*overlap by", "pack: overlap .*cone1 and cone2", "margin: .* nest"),
    (
        "cone2",
        plus(lambda c: ((c.mouth - 1.3, -1, 0), (c.mouth + 0.5, 1, 1))),
        "nest: cone2 over cone1, turned any way",
    ),
    ("cone1", scaled(0.75), "seat: wander of cone1"),
    ("cone1", scaled(1, z=0.85), "sight: share of cone1", "captive: rise of cone1 in cone2"),
    ("cone2", reshaped(mouth=by(-0.5), apex=by(3)), "no-jam: flanks of cone1 pushed into cone2"),
    (
        "cone2",
        solid(
            lambda p, c: p + Manifold.cylinder(1, c.mouth - 0.4 * c.knee * TAPER + 0.2).translate((0, 0, 0.4 * c.knee))
        ),
        "nest: cone2 over cone1",
        "path: in the way of cone2 over cone1",
    ),
    ("cone2", scaled(0.6, z=0.6), "nest-order: cone1 stays off the floor over cone2"),
    ("cone3", reshaped(mouth=by(0.8)), "wall: rim of cone3", "wall: thinnest wall of cone3"),
    (
        "cone3",
        solid(lambda p, c: p - Manifold.sphere(5, 48).translate((0, 0, c.apex - 6))),
        "overhang: unsupported area of cone3",
    ),
    ("cone3", scaled(1.08), "board: room round cone3", "board: overlap in the full board"),
    ("cone3", plus(lambda c: ((12, -1, 8), (c.radius + 2, 1, 9))), "board: reach of cone3 toward the next cell"),
    ("cone3", scaled(1, z=0.9), r"captive: rise of cone1\+cone2\+cone3: 5\.4"),
    ("cone3", plus(lambda c: ((-15, -1, c.height - 9), (15, 1, c.height - 1))), "out-of-reach: gap from a loose stack"),
    ("cone3", scaled(1, z=1.02), "card: room for cones on top of the card"),
    ("cone3", scaled(1, z=1.25), "pack: sticking out of the closed case"),
]
BOARD = [
    (scaled(2), "bed: room round case-bottom"),
    (scaled(1, z=40), "bed: height of case-bottom"),
    (triangles(tangled), "mesh: case-bottom: .*passes through itself"),
    (
        minus(lambda b: ((-b.pitch / 2.05, -b.pitch / 2.05, 0.5), (b.pitch / 2.05, b.pitch / 2.05, 9))),
        "board: air under a piece",
        "wall: thinnest wall of case-bottom",
        "seat: wander of cone1",
    ),
    (minus(lambda b: ((-7, -b.pitch, -1), (7, b.pitch, 0.2))), "overhang: longest bridge of case-bottom: 14"),
    (
        plus(lambda b: ((b.inside - 4, -45, b.height - 1), (b.outside - 0.3, 0, b.height))),
        "path: in the way of loaded cone-case",
    ),
    (plus(lambda b: ((b.inside, 0, 0), (b.outside, 5, b.height + 4))), "sight: share of cone1 that the wall hides"),
    (
        plus(lambda b: ((-5, b.inside - 3, 0), (5, b.inside + 0.5, 1))),  # a slit that has printed shut
        "latch: estimated spare travel",
    ),
    (minus(lambda b: ((18, b.inside - 1, -1), (19, 99, 99))), "latch: springs of the latch: not measured"),
    (plus(lambda b: ((28, b.inside - 3, 0), (40, b.inside + 0.5, 1))), "latch: estimated spare travel"),  # a short slit
    (
        minus(lambda b: ((-b.pitch, b.inside - 1, -1), (b.pitch, b.inside + 0.55, 99))),
        "latch: estimated least opening force",
        "margin: .* lid",
    ),
    (  # with no wings, as a pull slides the barbs back
        solid(
            lambda p, b: (
                p
                - block((b.latch.wing, b.outside, 0), (99, 99, 99))
                - block((-99, b.outside, 0), (-b.latch.wing, 99, 99))
            )
        ),
        "latch: estimated hold.*a catch slips",
    ),
    (minus(lambda b: ((25, b.inside - 1, 3), (30, 99, 99))), "latch: estimated hold.*a spring breaks"),
    (
        minus(lambda b: ((b.latch.free / 2 - 3, b.field - 3, 1), (b.latch.free / 2 + 3, b.field + 0.1, 99))),
        "latch: estimated hold.*the floor tears",
    ),
    (  # a wing that is pared to a blade
        minus(lambda b: ((b.latch.barb - 2, b.outside + 0.01, 0), (b.latch.wing + 1.0, 99, 99))),
        "latch: estimated hold.*a catch breaks off",
    ),
    (
        plus(lambda b: ((b.pitch / 2 - 1, b.pitch / 2 - 1, 0), (b.pitch / 2 + 1, b.pitch / 2 + 1, 7))),
        "standing: .*bottom",
    ),
    (reshaped(button=by(-2)), "hands: reach to a button"),
    (minus(lambda b: ((-20, b.outside + 0.01, -1), (20, 99, 99))), "latch: shallowest hook"),
]
COVER = [
    (reshaped(ring=within(depth=times(0.1))), "captive: lift of the roof that frees"),
    (reshaped(ring=within(radius=by(-3))), "out-of-reach: gap from a loose stack to the roof's rings"),
    (reshaped(wing_catch=by(0.2)), "latch: share of its depth"),
    (reshaped(guide=by(-0.2)), "path: gap round a button"),
    (
        plus(lambda c: ((c.board.outside - 0.2, 20, c.top - 4), (c.board.outside + 1, 25, c.top - 3))),
        "path: in the way of case-top onto",
    ),
    (reshaped(gap=by(-0.15)), "path: gap of case-top on case-bottom"),
    (minus(lambda c: ((-99, -99, c.top - 9), (99, 99, 99))), "latch: sideways play of case-top"),
    (scaled(1.03), "latch: shallowest hook"),
    (reshaped(lip=by(-0.2)), "latch: deepest hook of case-top"),
    (reshaped(lip=by(0.65)), "latch: shallowest hook", "latch: estimated least opening force"),
    (reshaped(wing_catch=by(-0.5)), "latch: depth of the latch's catch under load"),
    (reshaped(slack=by(0.35)), "latch: free lift of case-top: 0.35"),
    (
        plus(lambda c: ((-20, c.board.outside + c.hood, c.top - 12), (20, c.board.outside + c.hood + 2, c.top))),
        "hands: reach to a button",
        "hands: a fingertip's reach under a hood",
        "hands: a fingertip's reach in pressing a button",
    ),
    (
        solid(
            lambda p, c: (
                p
                ^ block((1 - c.board.outside, -99, 0), (c.board.outside - 1, 99, 99))
                + block((-99, -99, 0), (99, 99, c.top - 9))
            )
        ),
        "wrong-way: height of a cover put on a quarter turn out",
    ),
    (minus(lambda c: ((-99, -99, -1), (99, 99, 41))), "captive: rise of a loaded cone-case"),
    (
        reshaped(ceiling=by(6)),  # so that its pockets miss the barbs
        "latch: estimated opening force",
        "latch: estimated strain along",
    ),
    (reshaped(frame=within(post=times(0.1))), "wall: thinnest wall of case-top"),
    (reshaped(frame=within(post=times(0.6))), "x-held: estimated hold.*a hook breaks across its layers"),
    (
        minus(
            lambda c: ((0, c.frame.back + 0.1, c.roof + 0.3), (c.frame.half, c.frame.back + 4, c.roof + 1.3))
        ),  # a nicked hook
        "x-held: estimated strain across the layers",
    ),
]
X = [
    (reshaped(engagement=times(0.3)), "x-held: shallowest hook", "x-held: estimated least press-in"),
    (
        minus(lambda x: ((x.frame.strut + 1, x.frame.room, -1), (x.frame.strut + 3, 99, x.frame.spring.height / 2))),
        "x-held: estimated hold.*a spring breaks",
    ),
    (
        minus(
            lambda x: (
                (-x.frame.strut - 0.1, x.frame.room - 2, -1),
                (x.frame.strut + 0.1, x.frame.room, x.frame.depth - 2),
            )
        ),
        "x-held: estimated hold.*a strut breaks",
    ),
    (reshaped(engagement=by(0.1)), "x-held: deepest hook on case-x"),
    (reshaped(gap=by(-0.2)), "path: gap of case-x in case-top"),
    (reshaped(slack=by(0.45)), "x-held: free drop of case-x"),
    (
        minus(lambda x: ((x.frame.strut, x.frame.half - 0.75, -1), (x.frame.strut + 1, 99, 99))),  # a nicked finger
        "x-held: estimated strain along",
    ),
    (minus(lambda x: ((-99, -99, x.frame.depth - 0.3), (99, 99, 99))), "x-held: case-x pushed through"),
    (reshaped(frame=within(spring=within(thickness=times(0.5)))), "x-held: estimated least press-in", "margin: .* x "),
    (
        plus(lambda x: ((0, x.frame.room, 0), (x.frame.hook_start, x.frame.half - x.frame.spring.thickness - 0.4, 9))),
        "x-held: estimated spare travel",
    ),
    (plus(lambda x: ((-1, 0, 0), (1, x.frame.half, x.frame.depth + 0.5))), "path: in the way of case-x into"),
    (reshaped(roof=by(0.6)), "x-held: step from case-x to case-top"),
]
HOLDER = [
    (plus(lambda h: ((h.row / 2 - 1, h.row - 2, 0), (h.row / 2 + 1, h.row + 2, 12))), "standing: .* of cone-case"),
    (reshaped(corner_radius=by(0.27)), "path: gap round cone-case in case-bottom", "margin: .* holder"),
    (reshaped(posts=lambda posts: tuple(replace(post, height=1.5) for post in posts)), "captive: slide of risen"),
    (
        reshaped(posts=lambda posts: tuple(replace(p, radius=p.radius - 2, height=6) for p in posts)),
        "captive: sideways play of cone1 on its post",
    ),
    (
        reshaped(posts=lambda posts: tuple(replace(post, radius=post.radius + 1) for post in posts)),
        "path: gap round the post",
        "path: in the way of .* onto its post",
    ),
    (plus(lambda h: ((-5, h.knob_y, -0.5), (5, h.row, 1))), "card: in the way of the folded rules card"),
    (plus(lambda h: ((-5, h.row, 0), (5, h.row + h.lobe + 2.2, 1))), "wrong-way: in the way of the springs"),
    (minus(lambda h: ((-9, -1, 6), (9, h.knob_y + 1.5, 8))), "knob: estimated"),
    (minus(lambda h: ((17, 0, -1), (19, 99, 0.6))), "knob: estimated"),  # the plate, far from the knob
    (reshaped(posts=lambda posts: tuple(replace(post, stop=False) for post in posts)), "wrong-way: .*post"),
]
EXTRAS = [
    ("cone2-fluted", lambda _, part, __: body(smooth(part.recipe.less.sizes)), "touch: flutes of cone2-fluted"),
    (
        "case-top",
        reshaped(labels=lambda labels: tuple(replace(label, size=4, spacing=0, web=0, island=0) for label in labels)),
        "text: largest web",
        "text: smallest island",
        "text: gaps and overlap",
    ),
]
LAWN = [
    ("grid-end", scaled(1.01, 1), "grid: error in the size", "grid: overlap in the assembled grid"),
    ("grid-bar", scaled(1, 1.03), "path: gap of grid-bar in grid-cross"),
    ("grid-bar", solid(lambda p, _: p.translate((0, 0.3, 0))), "grid: difference between the cells"),
    (
        "grid-bar",
        minus(lambda s: ((s.arms[0].length + 1, -joint.HEAD / 2 - 1, -1), (999, joint.HEAD / 2 + 1, 99))),
        "lock: shallowest lug",
        "margin: .* grid",
    ),
    ("grid-bar", reshaped(joint=within(gap=by(1), engagement=by(-1))), "lock: slack of grid-bar in grid-bar"),
    (
        "grid-bar",
        reshaped(joint=within(engagement=times(0.3))),
        "lock: free lift",
        "lock: shallowest barb",
        "lock: estimated hold",
    ),
    ("grid-bar", reshaped(joint=within(engagement=times(2.2))), "lock: estimated opening force"),
    ("grid-bar", reshaped(joint=within(finger_length=times(0.6))), "lock: springs of grid-bar"),
    (
        "grid-bar",
        minus(lambda s: ((s.arms[0].length + 0.5, -99, -1), (999, -1, 99))),
        "strength: estimated load that breaks the joint",
    ),
    ("grid-bar", minus(lambda _: ((-4, -99, 3), (4, 99, 99))), "strength: estimated load that breaks grid-bar"),
    ("grid-cross", minus(lambda _: ((-99, -12, 3), (99, -10, 99))), "strength: estimated load that breaks grid-cross"),
    ("grid-end", minus(lambda _: ((-3, -99, 3), (3, 99, 99))), "strength: estimated load that breaks grid-end"),
    (
        "grid-bar",
        minus(lambda s: ((s.arms[0].length + joint.LUG + 1, -6, -1), (s.arms[0].length + joint.REACH + 1, 6, 99))),
        "strength: estimated load that breaks the joint",
    ),
    ("o", minus(lambda _: ((-999, -8, 3), (0, 8, 99))), "strength: estimated fall onto stone that o"),
    (
        "grid-cross",
        plus(lambda s: ((s.joint.half, -6, 13), (s.arms[0].length - 1, 6, 15))),
        "path: in the way of .*, from above",
    ),
    ("grid-cross", solid(lambda p, _: p.translate((0, 0, 1))), "grid: air under a piece"),
    ("grid-cross", plus(lambda _: ((2, -5, 0), (5, 5, 3))), "pegs: width of the peg's hole in grid-cross"),
    ("grid-end", scaled(1, z=0.9), "pegs: height of grid-end"),
    ("o", scaled(1.55), "grid: room round o in a cell", "bed: room round o"),
    ("x", scaled(1, z=0.5), "toss: difference in the estimated weights"),
    (
        "x",
        solid(
            lambda p, t: p - block((t.length / 4 - 5, -t.width, 2), (t.length / 4 + 5, t.width, 99)).rotate((0, 0, 225))
        ),
        "strength: estimated fall onto stone that x",
    ),
    ("carrier", reshaped(shank=times(1.3)), "carry: room for ten pieces"),
    ("carrier", minus(lambda c: ((1, c.shank, -1), (999, c.shank + c.opening / 2, 99))), "carry: slide of x"),
    ("carrier", reshaped(rise=times(2.5)), "carry: in the way of a lifted x"),
]
CORD = [
    ("cord-hub", reshaped(hole=by(-1), web=by(1)), "cord: in the way of the cords"),
    ("cord-hub", minus(lambda f: ((f.hub_holes[-1], -99, -1), (99, 99, 99))), "cord: estimated grip of cord-hub"),
    ("cord-end", reshaped(thickness=times(20)), "weight: estimated weight of the hubs and ends"),
]
DEFAULT = ("default",)
ORNATE = ("default", "cones.tactile=true", "lid.text=Bob & Zoe", "lid.inlay=true")
CORDED = ("lawn", "lawn.grid=cord")
FEW_SMALL = ("default", "cones.diameters=20,26,32", "cones.counts=1,3,2")
WIDE_POSTS = reshaped(posts=lambda posts: tuple(replace(post, radius=post.radius + 0.9) for post in posts))
CASE_PARTS = {"case-bottom": BOARD, "case-top": COVER, "case-x": X, "cone-case": HOLDER}
CASES = [
    *((DEFAULT, *case) for case in CONES),
    *((DEFAULT, name, *case) for name, cases in CASE_PARTS.items() for case in cases),
    (FEW_SMALL, "cone-case", WIDE_POSTS, "wrong-way: in the way of cone1 on too wide a post"),
    *((ORNATE, *case) for case in EXTRAS),
    *((("lawn",), *case) for case in LAWN),
    *((CORDED, *case) for case in CORD),
]


def check_joints(spec, load):
    """Without the checks of each part by itself."""
    measured = run.results_of
    with patch.object(
        run, "results_of", lambda asked, *rest: () if isinstance(asked, OfPart) else measured(asked, *rest)
    ):
        return check(spec, load)


def failures(design, load, name, broken, ids=()):
    """Of the checks with these ids, or of all."""
    required = tuple(
        requirement
        for requirement in design.requirements
        if name in design.involved(requirement) and requirement.id in (ids or [requirement.id])
    )
    of_parts = not ids or {"mesh", "bed", "wall", "overhang"} & set(ids)
    report = (check if of_parts else check_joints)(
        replace(design, requirements=required),
        lambda part: broken if part == name else load(part),
    )
    as_json = json.loads(json.dumps(report.to_json(), allow_nan=False))  # what `check --json` prints
    assert as_json["passed"] is report.passed
    return "\n".join(found.failure() for found in report.failures)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[1]} {case[3][:40]}")
def test_a_broken_part_fails_its_check(checked, modeller, case):
    preset, name, damage, *expected = case
    good = checked(*preset)
    part = next(part for part in good.design.parts if part.name == name)
    ids = [pattern.partition(":")[0] for pattern in expected]
    found = failures(
        good.design, good.load, name, damage(good.load(name), part, modeller), () if "margin" in ids else ids
    )
    for pattern in expected:
        assert re.search(pattern, found), found


@pytest.mark.parametrize("preset", [ORNATE, ("lawn",), CORDED])
def test_every_check_has_a_broken_part_above(checked, preset):
    covered = {pattern.partition(":")[0] for case in CASES for pattern in case[3:]}
    assert set(checked(*preset).report.by_id) - covered == {"small-parts"}  # advice, which has its own tests


def shaved(part, x):
    """Every finger, from behind, to a third of its thickness."""
    front, thickness = x.frame.tip + x.engagement, x.frame.spring.thickness
    behind = block(
        (x.frame.strut, front - thickness - 0.01, -1), (x.frame.hook_start - 1, front - thickness / 3, x.frame.depth)
    )
    for turn in range(4):
        part -= (behind + behind.mirror((1, 0, 0))).rotate((0, 0, 90 * turn))
    return part


def slit(part, x):
    """Across one arm of the X's face, from its back nearly to its top."""
    return part - block((-7, 14, -1), (7, 21, x.frame.depth + x.roof - 0.8)).rotate((0, 0, 45))


@pytest.mark.parametrize(
    ("link", "damage"),
    [
        ("a spring buckles", solid(shaved)),
        ("the face breaks", solid(slit)),
    ],
)
def test_each_way_for_the_x_to_give_way_is_seen(checked, modeller, link, damage):
    good = checked()
    part = next(part for part in good.design.parts if part.name == "case-x")
    lock = next(each for each in good.design.requirements if isinstance(each, Lock) and each.face)

    def bears(x):
        meshes = Meshes(good.design, lambda name: x if name == "case-x" else good.load(name))
        return min(each.bears(0.0) for each in locks.chain(lock, meshes)[0] if each.name == link)

    assert bears(damage(good.load("case-x"), part, modeller)) < lock.least_hold < bears(good.load("case-x"))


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
        ("peg", plus(lambda side: ((-side, -1, PEG_HEIGHT - 0.7), (side, 1, PEG_HEIGHT))), "path: in the way of peg"),
        ("plate", scaled(1, z=6), "weight: estimated weight of the coupon"),
    ],
)
def test_a_broken_coupon_fails(modeller, name, damage, expected):
    design = coupon.design(resolved().settings)
    load = modeller.model(design)
    assert expected in failures(
        design, load, name, damage(load(name), next(p for p in design.parts if p.name == name), modeller)
    )


def test_a_print_list_with_half_the_bars_fails(checked):
    good = checked("lawn")
    halved = tuple(replace(part, copies={"grid": 8}) if part.name == "grid-bar" else part for part in good.design.parts)
    (failure,) = check(replace(good.design, parts=halved), good.load).failures
    assert (failure.subject, failure.measured) == ("missing or extra in the assembled grid", 8)


def test_a_holder_that_is_designed_with_far_too_much_room_fails(modeller, monkeypatch):
    sized = holder.sized
    monkeypatch.setattr(holder, "sized", lambda *given: within(gap=by(2), corner_radius=by(-2))(sized(*given)))
    design = resolved(None, "lid.text=Roomy").design()  # settings that no other test has had sized
    assert "sideways play of cone-case" in [found.subject for found in check(design, modeller.model(design)).failures]


def test_a_margin_ends_where_a_gap_closes_or_a_force_leaves_its_limit(checked):
    good = checked(None, "fits.lid=-0.1")
    lid = next(margin for margin in good.report.margins if margin.joint == "lid")
    assert lid.fat == pytest.approx((0.22 - 0.1) / 2, abs=0.01)
    click = next(
        requirement
        for requirement in good.design.requirements
        if isinstance(requirement, Click) and requirement.joint == "x"
    )
    x = next(margin for margin in good.report.margins if margin.joint == "x")
    fat = spring_forces.measured(click, Meshes(good.design, good.load)).fattened(x.fat)
    used = (fat.closing() / click.closing[1], fat.strain_along() / good.design.printer.material.strain_along)
    assert max(used) == pytest.approx(1, abs=0.01)


@pytest.fixture(scope="module")
def old():
    """The case as 0.3.0 made it."""
    (stored,) = open_sets(ROOT / "tests/stored/0.3.0-case.zip").values()
    return stored


def failed_figure(spec, requirement, load):
    """Of the one strength that is asked for, and where it is."""
    return check_joints(replace(spec, requirements=(requirement,)), load).failures[0]


@pytest.mark.parametrize(("part", "id", "by_hand"), [("cone-case", "knob", (6, 14)), ("case-bottom", "latch", (9, 18))])
def test_the_knob_and_the_latch_of_0_3_0_fail_at_about_what_a_hand_calculation_gives(checked, old, part, id, by_hand):
    good = checked()
    requirement = next(
        requirement
        for requirement in good.design.requirements
        if isinstance(requirement, Knob | Lock) and requirement.id == id
    )
    found = failed_figure(good.design, requirement, lambda name: old.bodies[name] if name == part else good.load(name))
    assert by_hand[0] < found.measured < by_hand[1]


def test_the_x_of_0_3_0_falls_in_under_a_push_on_one_arm(checked, old):
    record = next(each for each in old.record["requirements"] if (each["kind"], each["id"]) == ("Catch", "x-held"))
    today = next(
        requirement
        for requirement in checked().design.requirements
        if isinstance(requirement, Lock) and requirement.face
    )
    requirement = replace(msgspec.convert(record, Lock), least_hold=today.least_hold, face=today.face)
    found = failed_figure(old.spec, requirement, old.bodies.__getitem__)
    assert 3 < found.measured < 10 and "a catch slips" in found.note


@pytest.fixture(scope="module")
def last():
    """The case as 0.4.0 made it."""
    (stored,) = open_sets(ROOT / "tests/stored/0.4.0-case.zip").values()
    return stored.bodies


def with_old(good, last, kind, *parts):
    """The results of one kind of requirement, with these parts as they were."""
    asked = replace(good.design, requirements=tuple(each for each in good.design.requirements if type(each) is kind))
    report = check_joints(asked, lambda name: last[name] if name in parts else good.load(name))
    return [found for found in report.results if found.kind is kind]


def test_the_latch_of_0_4_0_can_half_shut(checked, last):
    (found,) = with_old(checked(), last, Engaged, "case-top")
    assert not found.passed and found.measured < 40


def test_the_stacks_of_0_4_0_tip_off_about_where_a_rigid_body_simulation_had_them(checked, last):
    lifts = {len(each.requirement.moving): each.measured for each in with_old(checked(), last, Captive, *last)}
    assert lifts[2] < 0.7 + 0.2 and lifts[2] < lifts[3] < 1.5 + 0.2  # it gave 0.7 and 1.5, with no error in the walls


def test_the_stop_of_0_4_0_is_found_and_breaks_at_about_what_a_hand_calculation_gives(checked, last):
    found, _ = with_old(checked(), last, Standing, "cone-case")
    assert 15 < found.measured < 26 and math.dist(found.where[:2], (0, 20)) < 2


@pytest.mark.parametrize("part", ["case-top", "cone-case", "case-x"])
def test_each_new_part_works_among_those_of_0_4_0(checked, part):
    (stored,) = open_sets(ROOT / "tests/stored/0.4.0-case.zip").values()
    assert misfits(stored.spec, stored.bodies.__getitem__, part, checked().load(part)) == []


def test_the_board_and_the_plain_cones_are_those_of_0_4_0(checked, last):
    assert all(checked().load(name).data == last[name].data for name in ("case-bottom", "cone1", "cone2", "cone3"))


@pytest.mark.parametrize("preset", ["default", extended("mini"), extended("large")])
def test_every_limit_of_every_joint_holds_with_walls_a_tenth_fat_or_thin(checked, preset):
    report = checked(preset).report
    assert all(margin.least >= 0.0995 for margin in report.margins), report.margins
    assert all(found.joint for found in report.results if found.kind in (Click, Engaged))


@pytest.mark.parametrize("preset", ["default", "quick"])
def test_both_players_cones_are_checked_alike(preset):
    design = resolved(preset, "cones.tactile=true").design()
    for name in ("cone1", "cone2", "cone3"):
        plain, fluted = (
            Counter(
                (requirement.id, type(requirement))
                for requirement in design.requirements
                if each in design.involved(requirement)
            )
            for each in (name, f"{name}-fluted")
        )
        assert plain == fluted


def test_a_flange_on_the_second_player_s_cone_fails_on_the_board(checked):
    good = checked("quick", "cones.tactile=true")
    flange = Manifold.cylinder(1, 21, 21, 64) - Manifold.cylinder(1, 15, 15, 64)
    found = failures(good.design, good.load, "cone3-fluted", body(good.load("cone3-fluted").solid + flange))
    assert "room round cone3-fluted in its seat" in found and "overlap in the full board" in found
