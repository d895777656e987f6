import math
from collections import Counter
from dataclasses import replace

import pytest
from manifold3d import Manifold

from support import block, body, resolved
from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.config import bundled
from ttt_models.description.requirements import Landing, Span
from ttt_models.description.scene import Piece, Zone
from ttt_models.geometry.pose import at
from ttt_models.reading.entries import ConfigError

GRID = {"grid-cross": 4, "grid-bar": 16, "grid-end": 8}


@pytest.mark.extended
def test_the_default_is_a_three_foot_grid_with_five_of_each(checked):
    lawn = checked("lawn")
    copies = {part.name: dict(part.copies) for part in lawn.design.parts}
    assert copies == {name: {"grid": count} for name, count in (GRID | {"carrier": 1}).items()} | {
        "x": {"player1": 5},
        "o": {"player2": 5},
    }
    assert Counter(piece.part for piece in lawn.design.scenes["assembled"]) == GRID
    assert set(lawn.report.by_id) >= {"grid", "path", "lock", "toss", "bed", "small-parts", "overhang"}
    assert lawn.report.small_parts == []
    assert lawn.design.sizes["ring_diameter"] == pytest.approx(2 / 3 * lawn.design.sizes["cell"], abs=1)


@pytest.mark.extended
def test_it_builds_on_every_bundled_printer(checked):
    by_parts = {repr(resolved("lawn", printer=name).design().parts): name for name in bundled.printers()}
    assert all(checked("lawn", printer=name).report.passed for name in by_parts.values())


@pytest.mark.parametrize(
    ("size", "printer", "kinds"), [(300, "sovol-sv06", 1), (300, "voron-0.1", 3), (1500, "voron-0.1", 3)]
)
@pytest.mark.extended
def test_the_grid_has_as_few_kinds_of_segment_as_fit(checked, size, printer, kinds):
    assert (
        len({piece.part for piece in checked("lawn", f"lawn.size={size}", printer=printer).design.scenes["assembled"]})
        == kinds
    )


@pytest.mark.extended
def test_a_bar_is_the_same_either_way_up(checked):
    bar = checked("lawn").load("grid-bar").solid
    rotated = bar.rotate((180, 0, 0)).translate((0, 0, bar.bounding_box()[5]))
    assert (bar - rotated).volume() < 0.001 * bar.volume()


CROWDED = ("lawn.cord=10", "printer.nozzle=1.2", "lawn.size=300", "printer.clearance=0.5")  # the largest hubs, closest


@pytest.mark.parametrize("settings", [("lawn.cord=3", "lawn.size=300"), (), CROWDED])
@pytest.mark.extended
def test_a_cord_grid_of_any_cord_passes_and_says_what_to_cut(checked, settings):
    found = checked("lawn", "lawn.grid=cord", *settings)
    length, side = found.design.sizes["cord_length"], found.design.sizes["grid"][0]
    assert side < length < side + 70 * found.design.sizes["bar_width"]
    assert f"{length:.0f} mm each" in resolved("lawn", "lawn.grid=cord", *settings).guide().steps[0].caption


@pytest.mark.extended
def test_a_bed_that_makes_the_pieces_silly_builds_with_a_warning(checked):
    settings = ("lawn", "lawn.size=1500", "printer.bed=70x70x50")
    assert "mm rings for 484 mm cells" in resolved(*settings).warnings[0] and checked(*settings).report.passed


@pytest.mark.extended
def test_the_strength_estimates_agree_with_the_textbook(checked):
    """With a nozzle so wide that the parts print solid."""
    design = checked("lawn").design
    material, ring = design.printer.material, Manifold.cylinder(4, 100, 100, 256) - Manifold.cylinder(4, 96, 96, 256)
    bodies = {"grid-bar": body(block((-99, -2, 0), (99, 2, 4))), "o": body(ring)}
    meshes = Meshes(replace(design, printer=replace(design.printer, nozzle=1.2, layer_height=0.8)), bodies.get)
    span = next(
        requirement
        for requirement in design.requirements
        if isinstance(requirement, Span) and requirement.piece.part == "grid-bar"
    )
    assert next(measure(span, meshes)).measured == pytest.approx(4 * material.strength * (4**3 / 6) / 300)

    # A thin ring squeezed across: M = P R / pi, and it closes by 0.1488 P R^3 / E I.
    landing = Landing("", "", piece=Piece("o", ""), section=Zone((20, 1, 20), at(98)), length=math.tau * 98, least=0)
    load = math.pi * material.strength * (4**3 / 6) / 98
    energy = load**2 * 0.1488 * 98**3 / (material.stiff * 4**4 / 12) / 2
    weight = ring.volume() * material.density * 9.81e-6
    assert next(measure(landing, meshes)).measured == pytest.approx(energy / weight / 1000, rel=0.2)


@pytest.mark.extended
def test_the_joints_follow_the_clearance(checked):
    usual, loose = (
        min(
            found.measured
            for found in checked("lawn", f"printer.clearance={c}").report.results
            if "gap of" in found.subject
        )
        for c in (0.2, 0.4)
    )
    assert loose - usual == pytest.approx(0.2, abs=0.01)


@pytest.mark.parametrize(
    ("typed", "size"), [("3 ft", 914.4), ("36 in", 914.4), ('36"', 914.4), ("1,2 m", 1200), ("90cm", 900)]
)
def test_sizes_in_other_units(typed, size):
    assert resolved("lawn", f"lawn.size={typed}").settings.values["lawn.size"] == size


@pytest.mark.parametrize(
    ("config", "assignment", "message"),
    [
        ("lawn", "lawn.size=2000", "nearest allowed is 1500"),
        ("lawn", "lawn.size=1,200", "thousands or decimals"),
        ("lawn", "printer.bed=50x50x50", r"too large .* set printer.bed to \[\d+, \d+, 50\]"),
        ("lawn", "scale=2", "belongs to the tic-tac-three set"),
        ("lawn", "fits.lid=0.1", "belongs to the tic-tac-three set"),
        ("default", "lawn.size=900", "belongs to the lawn set"),
    ],
)
def test_what_cannot_work_is_refused(config, assignment, message):
    with pytest.raises(ConfigError, match=message):
        resolved(config, assignment)


def test_one_printer_file_serves_both_sets(tmp_path):
    (tmp_path / "p.yaml").write_text("printer: {clearance: 0.3}\nfits: {lid: 0.05, x: 0}\n")
    lawn = resolved("lawn", printer=str(tmp_path / "p.yaml"))
    assert lawn.settings.clearance == 0.3
    assert lawn.warnings == ("The lawn set has no joint for fits.lid in the printer file.",)


def test_layer_height_changes_no_part_of_the_grid():
    usual, fine = (resolved("lawn", f"printer.layer_height={height}").design() for height in (0.3, 0.08))
    assert [part.recipe for part in usual.parts[:3]] == [part.recipe for part in fine.parts[:3]]
