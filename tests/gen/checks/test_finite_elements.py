"""The snaps' estimates, against a solve of the exported parts that shares none of their arithmetic."""

import math

import numpy as np
import pytest

import finite_elements
from ttt_gen.checks import joints
from ttt_gen.checks.format2 import snaps
from ttt_gen.checks.meshes import Meshes
from ttt_models.description.requirements import Snap
from ttt_models.physics import printing, springs

BIG_BED = "printer.bed=500x500x500"
SETS = [
    ("default",),
    ("mini",),
    ("large",),
    ("default", "cones.diameters=12.5,17.5"),
    ("default", "scale=3.5", BIG_BED),
    ("default", "printer.nozzle=0.2", "printer.layer_height=0.1", "printer.material=petg"),
    ("default", "printer.nozzle=1.2", "scale=1.3"),
    ("lawn",),
    ("lawn", "lawn.size=1500", "printer.nozzle=1.2"),
]


def test_the_solver_gives_a_cantilever_its_known_deflection(tmp_path):
    import cadquery as cq

    cq.Solid.makeBox(32, 3, 3).exportStep(str(tmp_path / "beam.step"))
    step, load = (tmp_path / "beam.step").read_bytes(), [((30, 0, 0), (0, 1, 0)), ((30, 3, 3), (0, 1, 0))]
    found = finite_elements.give(step, load, clamped=lambda nodes: nodes[:, 0] < 1e-6)
    assert found == pytest.approx(len(load) * 4 * 30**3 / 3**4, rel=0.04)


def solved(need, piece, good, modeller):
    """The give of one side of a snap, with every hook loaded as the other side loads it."""
    recipe = next(part.recipe for part in good.design.parts if part.name == piece.part)
    step, loads = modeller.kernel.submit("step", "part", recipe).result(), []
    hooks = joints.catches(need, Meshes(good.design, good.load), need.direction, need.zones)
    for zone, hook in zip(need.zones, hooks, strict=True):
        frame, sprung = piece.pose.inverse() @ zone.pose, piece == need.sprung
        # The barb is pushed at its crest, and its mate at the edge that the crest must pass.
        point = frame.moved((hook[1, 0], 0, 0) if sprung else (hook[0, 0], 0, 0))
        loads.append((point, frame.turned((-1 if sprung else 1, 0, 0))))
    if len(loads) > 2:
        return finite_elements.give(step, [load for load in loads if min(load[0][:2]) > 0], mirrors=(0, 1))
    middle = np.mean([point for point, _ in loads], axis=0)
    return finite_elements.give(step, loads, clamped=lambda nodes: np.linalg.norm(nodes - middle, axis=1) > 45)


@pytest.mark.parametrize("settings", SETS, ids=" ".join)
def test_every_force_is_within_a_quarter_of_the_solve(checked, modeller, settings):
    good = checked(*settings)
    printer, needs = (
        good.design.printer,
        {need.subject: need for need in good.design.requirements if isinstance(need, Snap)},
    )
    assert needs
    for need in list(needs.values())[:2]:
        estimate = snaps.measured(need, Meshes(good.design, good.load))[0]
        give = sum(solved(need, piece, good, modeller) for piece in (*need.moving, *need.fixed))
        for spring in estimate.springs:
            assert spring.push(printer.material.stiff) == pytest.approx(
                printer.material.stiff * spring.hook / give, rel=0.25
            )

        # What the build reports is that push, on each barb's 45 degree face.
        hook = np.ptp(joints.catches(need, Meshes(good.design, good.load), need.direction, need.zones)[0][:, 0])
        pull = len(need.zones) * (hook + printing.swell(printer.clearance)) / give * printer.material.stiff
        pull *= math.tan(math.radians(45) + math.atan(springs.FRICTION))
        reported = (
            f"estimated {'opening force of' if need.opens == 'pull' else 'straight pull that opens'} {need.subject}"
        )
        assert next(r.measured for r in good.report.results if r.subject == reported) == pytest.approx(pull, rel=0.25)


def test_a_hand_on_the_crown_does_not_tighten_the_latch(checked, modeller):
    """By reciprocity, from the gives of the ridge and the crown, alone and together."""
    good = checked()
    recipe = next(part.recipe for part in good.design.parts if part.name == "case-top")
    step, cover = modeller.kernel.submit("step", "part", recipe).result(), recipe.shape
    ridge = ((cover.ridge.along, cover.neck.face - cover.ridge.hook, cover.height - 1), (0, -1, 0))

    alone = finite_elements.give(step, [ridge], mirrors=(0, 1))

    def drawn_in(*squeeze):
        both, other = (finite_elements.give(step, loads, mirrors=(0, 1)) for loads in ([ridge, squeeze], [squeeze]))
        return (2 * both - alone - other) / 2 * 10 / good.design.printer.material.soft  # under a grip of 20 N a side

    face, riser = cover.neck.face, 3.5 * cover.step
    assert drawn_in((face, 4, riser), (-1, 0, 0)) < 0
    # The control: the wrong walls tighten it, though far less by the crown than lower down.
    assert 0 < drawn_in((4, face, riser), (0, -1, 0)) < drawn_in((4, face, cover.height - 12), (0, -1, 0)) / 3
