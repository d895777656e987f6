"""Answers from a cone's profile, against those from whole meshes."""

import random
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from manifold3d import Manifold

from support import block, body, resolved
from tools import survey
from ttt_gen.checks import run
from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.measure import pairs, profiles
from ttt_gen.measure.body import Placed
from ttt_models.description.requirements import CHORD_ERROR, AnyTurn, Assembly, Gap, Path, PushedHome
from ttt_models.description.scene import band
from ttt_models.geometry.pose import DOWN, UP, at
from ttt_models.reading.entries import ConfigError
from ttt_models.reading.resolve import from_values


def cup(radius):
    """A pointed cone, with a wall of 2 measured level."""
    return Manifold.cylinder(2 * radius, radius, 0, 96) - Manifold.cylinder(2 * radius - 4, radius - 2, 0, 96)


def forget():
    for remembering in (pairs._gap, pairs._overlap, pairs._sweep):
        remembering.cache_clear()


@pytest.fixture
def by_whole_meshes(monkeypatch):
    monkeypatch.setattr(pairs, "WIDE", np.inf)  # so that even a wide gap is exact

    def answer(question):
        forget()
        with monkeypatch.context() as patch:
            patch.setattr(profiles, "of", lambda _: None)
            found = question()
        forget()
        return found

    return answer


def test_a_facet_s_nearest_point_is_the_one_that_a_fine_grid_over_it_finds():
    chance = np.random.default_rng(1)
    facets = chance.uniform(-5, 5, (300, 3, 3))
    facets[:30, :, 2], facets[30:60, 1, :2], facets[60:90, 0, :2] = (
        1,
        facets[30:60, 0, :2],
        0,
    )  # level, upright, on the axis
    lines = profiles.Lines(profiles._FAN, np.zeros(len(profiles._FAN)))
    shares = np.array([(a, b, 120 - a - b) for a in range(121) for b in range(121 - a)]) / 120
    sampled = np.column_stack([lines.past(shares @ facet).min(axis=1) for facet in facets])
    below = sampled - lines.least_past(facets)
    assert below.min() > -1e-6 and below.max() < 0.08


@pytest.mark.parametrize("seed", range(40))
def test_a_block_anywhere_about_a_cone_is_never_clearer_than_whole_meshes_find(by_whole_meshes, seed):
    chance = random.Random(seed)
    corner = np.array([chance.uniform(-11, 8), chance.uniform(-11, 8), chance.uniform(-4, 20)])
    other = Placed(body(block(corner, corner + [chance.uniform(0.5, 5) for _ in range(3)])))
    cone = Placed(body(cup(10)), at(turn=chance.uniform(0, 360)))

    def volumes():
        sweeps = (pairs.sweep(*pair, way) for pair in ((cone, other), (other, cone)) for way in (UP, DOWN))
        return [solid.volume() for solid in (pairs.overlap(cone, other), *sweeps)]

    assert pairs.gap(cone, other, 0.1) <= by_whole_meshes(lambda: pairs.gap(cone, other, 0.1)) + 1e-6
    assert volumes() == pytest.approx(by_whole_meshes(volumes), abs=1e-3)


def test_a_cone_that_does_not_reach_a_joint_has_no_gap_there():
    cone, post = Placed(body(cup(10).trim_by_plane(UP, 4))), Placed(body(Manifold.cylinder(3, 5, 5, 64)))
    assert pairs.gap(cone, post, within=band(0.5, 2.5)) == np.inf


@pytest.mark.parametrize("top", [22, 19.99998])
def test_a_cone_that_is_buried_in_another_part_is_not_clear_of_it(top):
    cone, rock = Placed(body(cup(10))), Placed(body(block((-12, -12, -2), (12, 12, top))))
    assert pairs.gap(cone, rock) == 0 and pairs.overlap(cone, rock).volume() == pytest.approx(cone.solid.volume())


def test_only_a_round_part_with_a_pointed_hollow_has_a_profile():
    assert profiles.of(body(cup(10)))
    others = (cup(10).scale((1.1, 1, 1)), Manifold.cylinder(20, 10, 0, 96), cup(10).translate((1, 0, 0)))
    assert not any(profiles.of(body(solid)) for solid in others)


def seeded(seed):
    """Those of a survey's sets with teams that are not refused."""
    for config in (survey.with_teams(each) for each in survey.configs(seed, 20) if "set" not in each):
        with suppress(ConfigError):
            yield from_values(config, "").design()


@pytest.mark.parametrize("seed", range(11, 14))
@pytest.mark.extended
def test_each_answer_from_profiles_is_on_the_safe_side_of_that_from_whole_meshes(modeller, by_whole_meshes, seed):
    design = next(seeded(seed))
    meshes = Meshes(design, modeller.model(design))
    assert all(profiles.of(meshes.body(part.name)) for part in design.parts if part.variant_of)
    asked = [each for each in design.requirements if isinstance(each, Gap | Path | PushedHome | Assembly)]

    def margins():
        return np.array([min(found.margin for found in measure(each, meshes)) for each in asked])

    lost = by_whole_meshes(margins) - margins()
    to_the_roof = np.array([isinstance(each, PushedHome) for each in asked])  # a profile counts that as a flank
    assert lost.min() > -1e-4 and 0 < lost[~to_the_roof].max() < 3 * CHORD_ERROR


BROKEN = {
    "a lump on one side": (
        "cone1",
        lambda part, cone: part + block((0, -1, 2), (cone.radius + 0.2, 1, 3)) - hollow(cone),
    ),
    "a slight lump on one side": (
        "cone1",
        lambda part, cone: part + block((cone.mouth, -1, 3), (cone.radius - 0.3, 1, 4)),
    ),
    "an oval cone": ("cone1", lambda part, _: part.scale((1.09, 1, 1))),
    "a slightly oval cone over it": ("cone2", lambda part, _: part.scale((1, 0.92, 1))),
    "a lump in the hollow": (
        "cone2",
        lambda part, cone: part + block((-1, cone.mouth - 3, 3), (1, cone.mouth - 0.5, 4)),
    ),
    "a hollow blocked at its mouth": (
        "cone2",
        lambda part, cone: part + Manifold.cylinder(1, cone.mouth + 0.2, -1, 96),
    ),
    "a hollow blocked half way": (
        "cone2",
        lambda part, _: part + Manifold.cylinder(1, 7.5, -1, 96).translate((0, 0, 12)),
    ),
    "a hair across the hollow": ("cone2", lambda part, _: part + block((-9.5, 2, 6), (9.5, 2.3, 6.3))),
}


def hollow(cone):
    return Manifold.cylinder(cone.apex, cone.mouth, 0, 96)


@pytest.mark.parametrize("fault", BROKEN)
def test_a_cone_that_is_wrong_in_one_place_still_fails_to_nest(modeller, fault):
    design, (name, damage) = resolved("quick").design(), BROKEN[fault]
    load, sizes = modeller.model(design), next(part.recipe.sizes for part in design.parts if part.name == name)
    broken = body(damage(load(name).solid, sizes))
    nesting = replace(design, requirements=tuple(each for each in design.requirements if type(each) in (Gap, AnyTurn)))
    failures = run.check(nesting, lambda part: broken if part == name else load(part)).failures
    assert "cone2 over cone1" in [found.subject for found in failures]
