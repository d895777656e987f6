"""The estimates, against a solve of the exported parts that shares none of their arithmetic."""

import json
import math
import random
from itertools import product

import numpy as np
import pytest
from tools.solves import finite_elements, strengths

import solved_catches
from support import extended, program
from tools import fit
from ttt_gen.checks import spring_forces
from ttt_gen.checks.meshes import Meshes
from ttt_models.description.requirements import Catch, Click, Dovetail, Span
from ttt_models.physics import springs
from ttt_models.sets.lawn.sizes import joint

MESH_ERROR = 1.03
WIDEST_BOUND = 2.0


@pytest.fixture(autouse=True)
def solvers():
    program("ccx")
    pytest.importorskip("gmsh", reason="gmsh has no build for Linux on ARM", exc_type=ModuleNotFoundError)


def test_each_fitted_figure_is_on_the_safe_side_of_its_stored_solves_and_near_them():
    for name, (used, bound) in fit.compared().items():
        spare = used / bound if fit.FITS[name].more_is_safer else bound / used
        assert 1 <= spare <= 1.3, name


@pytest.mark.extended
@pytest.mark.parametrize("stored", json.loads(fit.RESULTS.read_bytes())[:3], ids=lambda stored: stored["config"][0])
def test_the_stored_bounds_are_those_of_today_s_formulas(checked, stored):
    """If a formula or a part has changed, run tools/fit.py again."""
    found = fit.boldest(checked(*stored["config"]), stored["newtons"])
    assert {name: bound or 0 for name, bound in found.items()} == pytest.approx(
        {name: stored[name] or 0 for name in found}, rel=0.03
    )


def seeded(seed):
    """Settings that no constant was chosen on."""
    pick = random.Random(seed)
    return (
        pick.choice(["default", "mini", "large"]),
        f"scale={pick.uniform(1, 1.3):.2f}",
        f"printer.nozzle={pick.choice([0.4, 0.5, 0.6])}",
        f"printer.clearance={pick.uniform(0.1, 0.4):.2f}",
        f"printer.material={pick.choice(['pla', 'petg', 'asa'])}",
        "printer.bed=300x300x300",
    )


SEEDED = [seeded(1), extended(seeded(2))]


def test_the_solver_gives_a_cantilever_its_known_deflection(tmp_path):
    import cadquery as cq

    cq.Solid.makeBox(32, 3, 3).exportStep(str(tmp_path / "beam.step"))
    step, load = (tmp_path / "beam.step").read_bytes(), [((30, 0, 0), (0, 1, 0)), ((30, 3, 3), (0, 1, 0))]
    (found,) = finite_elements.solve(step, [load], clamped=lambda nodes: nodes[:, 0] < 1e-6)
    assert found.along(*load[0]) == pytest.approx(len(load) * 4 * 30**3 / 3**4, rel=0.04)


@pytest.mark.parametrize("settings", [*SEEDED, ("lawn", "printer.material=petg")], ids=" ".join)
@pytest.mark.extended
def test_each_force_errs_on_the_safe_side_and_by_less_than_double(checked, modeller, settings):
    good = checked(*settings)
    printer, material = good.design.printer, good.design.printer.material
    required = list(
        {
            requirement.id: requirement
            for requirement in good.design.requirements
            if isinstance(requirement, Catch | Click)
        }.values()
    )
    assert required
    for requirement in required:
        forces = spring_forces.measured(requirement, Meshes(good.design, good.load))
        solved, spring = solved_catches.solved(requirement, good, modeller), forces.each[0]
        pushes = len(requirement.beams) * solved.push
        press_in = pushes * material.stiff * math.tan(spring.lead + math.atan(springs.FRICTION))
        assert 1 / MESH_ERROR <= forces.closing() / press_in <= WIDEST_BOUND

        if isinstance(
            requirement, Catch
        ):  # the solve is of solid plastic, so the allowance for infill is taken off again
            hold = pushes * material.soft * math.tan(spring.release + math.atan(springs.FRICTION))
            assert forces.hold() / hold <= MESH_ERROR
            assert forces.hold() / hold / springs.solid_share(spring.thickness, printer.nozzle) >= 1 / WIDEST_BOUND
        if solved.button_compliance:
            button = material.stiff * (solved.engagement + forces.play) / solved.button_compliance
            assert 1 / MESH_ERROR <= forces.firmest_press() / button <= WIDEST_BOUND


def quoted(good, subject):
    return min(found.measured for found in good.report.results if subject in found.subject)


def is_safe_and_near(estimate, solved):
    """A solve is of solid plastic, and an estimate allows for infill."""
    return 1 / 2.5 <= estimate / solved <= MESH_ERROR


@pytest.mark.parametrize("settings", SEEDED, ids=" ".join)
@pytest.mark.extended
def test_the_knob_breaks_no_sooner_than_is_quoted(checked, modeller, settings):
    good = checked(*settings)
    assert is_safe_and_near(quoted(good, "breaks the knob"), strengths.knob(good, modeller))


@pytest.mark.parametrize("settings", [("default",), *SEEDED], ids=" ".join)
@pytest.mark.extended
def test_the_latch_holds_what_is_quoted_with_half_of_each_catch_engaged(checked, modeller, settings):
    good = checked(*settings)
    breaks, engaged = strengths.latch(good, modeller, pull=50)
    assert is_safe_and_near(quoted(good, "hold of the latch"), breaks) and engaged >= 0.5


@pytest.mark.parametrize("settings", SEEDED, ids=" ".join)
@pytest.mark.extended
def test_the_emblem_holds_what_is_quoted(checked, modeller, settings):
    good = checked(*settings)
    assert is_safe_and_near(quoted(good, "hold of the X"), strengths.emblem(good, modeller))


@pytest.mark.extended
def test_a_lawn_bar_breaks_no_sooner_than_is_quoted(checked, modeller):
    """It is bent about its middle by the moment of a load in the middle of the hollow."""
    good = checked("lawn")
    requirement = next(
        requirement
        for requirement in good.design.requirements
        if isinstance(requirement, Span) and requirement.piece.part == "grid-bar"
    )
    size, step = strengths.part("grid-bar", good, modeller)
    lever = size.arms[0].length / 2
    load = [((lever, 0, joint.HEIGHT), (0, 0, -requirement.span / 4 / lever))]
    (solution,) = finite_elements.solve(step, [load], clamped=lambda nodes: nodes[:, 0] < 0, watched=[(0, 0, 7)])
    assert is_safe_and_near(quoted(good, "breaks grid-bar"), solution.breaking(good.design.printer.material))


@pytest.mark.extended
def test_a_lawn_ring_stores_the_fall_that_is_quoted(checked, modeller):
    """It is squeezed across until it breaks. The work of that is what a fall may bring."""
    good = checked("lawn")
    (token, step), material = strengths.part("o", good, modeller), good.design.printer.material
    point, push = (0, token.diameter / 2, token.thickness / 2), np.array([0, -1, 0])
    (solution,) = finite_elements.solve(step, [[(point, push / 2)]], mirrors=(0, 1))
    bruised = product(range(0, 12, 2), np.arange(-10, 1, 2) + point[1], np.linspace(0, token.thickness, 5))
    force = solution.breaking(material, list(bruised))
    work = force**2 * solution.along(point, push) / material.stiff
    weight = good.load("o").solid.volume() * material.density / 1000 * springs.GRAVITY
    assert is_safe_and_near(quoted(good, "stone that o"), work / weight / 1000)


@pytest.mark.extended
def test_the_lawn_joint_s_cheek_breaks_no_sooner_than_is_quoted(checked, modeller):
    """One lug is pulled, as a knock from the side pulls it."""
    good = checked("lawn")
    requirement = next(requirement for requirement in good.design.requirements if isinstance(requirement, Dovetail))
    (socket,), size = requirement.fixed, good.design.parts[0].recipe.sizes.joint
    frame, lug = socket.pose.inverse(), (joint.STEM + joint.HEAD) / 4
    heights = np.linspace(1, joint.HEIGHT - 1, 5)
    pull = [(frame.moved((joint.LUG, lug, z)), np.array(frame.rotated((-1, 0, 0))) / len(heights)) for z in heights]
    middle = np.array(frame.moved((0, 0, joint.HEIGHT / 2)))
    step = strengths.part(socket.part, good, modeller)[1]
    (solution,) = finite_elements.solve(step, [pull], clamped=lambda nodes: np.linalg.norm(nodes - middle, axis=1) > 22)
    pull_that_breaks = solution.breaking(good.design.printer.material, [point for point, _ in pull])
    solved = pull_that_breaks * (lug + size.half - joint.SLOT) / requirement.span
    assert 1 / 2.5 <= quoted(good, "sideways, at") / solved <= 1
