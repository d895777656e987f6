"""The estimates, against a solve of the exported parts that shares none of their arithmetic."""

import math
import random

import numpy as np
import pytest

import finite_elements
import solved_catches
from ttt_gen.checks import spring_forces
from ttt_gen.checks.meshes import Meshes
from ttt_models.description.requirements import Catch, Dovetail
from ttt_models.physics import springs
from ttt_models.sets.lawn.sizes import joint

MESH_ERROR = 1.03
WIDEST_BOUND = 2.0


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


def test_the_solver_gives_a_cantilever_its_known_deflection(tmp_path):
    import cadquery as cq

    cq.Solid.makeBox(32, 3, 3).exportStep(str(tmp_path / "beam.step"))
    step, load = (tmp_path / "beam.step").read_bytes(), [((30, 0, 0), (0, 1, 0)), ((30, 3, 3), (0, 1, 0))]
    (found,) = finite_elements.solve(step, [load], clamped=lambda nodes: nodes[:, 0] < 1e-6)
    assert found.along(*load[0]) == pytest.approx(len(load) * 4 * 30**3 / 3**4, rel=0.04)


@pytest.mark.parametrize("settings", [seeded(1), seeded(2), seeded(3), ("lawn", "printer.material=petg")], ids=" ".join)
def test_each_force_errs_on_the_safe_side_and_by_less_than_double(checked, modeller, settings):
    good = checked(*settings)
    printer, material = good.design.printer, good.design.printer.material
    needs = list({need.id: need for need in good.design.requirements if isinstance(need, Catch)}.values())
    assert needs
    for need in needs:
        forces = spring_forces.measured(need, Meshes(good.design, good.load))
        solved, spring = solved_catches.solved(need, good, modeller), forces.each[0]
        pushes = len(need.beams) * solved.push
        press_in = pushes * material.stiff * math.tan(spring.lead + math.atan(springs.FRICTION))
        assert 1 / MESH_ERROR <= forces.closing() / press_in <= WIDEST_BOUND

        # The solve is of solid plastic, so the estimate's allowance for infill is taken off again.
        hold = pushes * material.soft * math.tan(spring.catch + math.atan(springs.FRICTION))
        assert forces.hold() / hold <= MESH_ERROR
        assert forces.hold() / hold / springs.solid_share(spring.thickness, printer.nozzle) >= 1 / WIDEST_BOUND
        if solved.button_give:
            button = material.stiff * (solved.hook + forces.play) / solved.button_give
            assert 1 / MESH_ERROR <= forces.firmest_press() / button <= WIDEST_BOUND


def test_the_lawn_joint_s_cheek_breaks_no_sooner_than_is_quoted(checked, modeller):
    """One lug is pulled, as a knock from the side pulls it, and the strain is read along its cheek's inner face."""
    good = checked("lawn")
    need = next(need for need in good.design.requirements if isinstance(need, Dovetail))
    (socket,), size = need.fixed, good.design.parts[0].recipe.sizes.joint
    frame, lug, face = socket.pose.inverse(), (joint.STEM + joint.HEAD) / 4, joint.HEAD / 2 + size.gap
    heights = np.linspace(1, joint.HEIGHT - 1, 5)
    pull = [(frame.moved((joint.LUG, lug, z)), np.array(frame.turned((-1, 0, 0))) / len(heights)) for z in heights]
    middle = np.array(frame.moved((0, 0, joint.HEIGHT / 2)))
    step = solved_catches.step_of(socket, good, modeller)
    (solution,) = finite_elements.solve(step, [pull], clamped=lambda nodes: np.linalg.norm(nodes - middle, axis=1) > 22)
    stress = solution.strain(*(frame.moved((x, face, joint.HEIGHT / 2)) for x in (joint.LUG + 1, joint.REACH - 1)))
    solved = good.design.printer.material.strength / stress * (lug + size.half - joint.SLOT) / need.span
    quoted = min(found.measured for found in good.report.by_id["strength"] if "sideways" in found.subject)
    assert 1 / 2.5 <= quoted / solved <= 1  # the solve is of solid plastic, and the quote allows for infill
