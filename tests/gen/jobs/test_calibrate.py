import io
from pathlib import Path

import numpy as np
import pytest
import shapely

from support import extended, resolved, snapshot
from ttt_gen.measure.body import Body, Placed
from ttt_gen.system.progress import Progress
from ttt_models.coupon import description as coupon
from ttt_models.geometry.pose import at
from ttt_models.sets.tic_tac_three.sizes.latch import REACH
from ttt_models.sets.tic_tac_three.sizes.whole import sized

pytestmark = pytest.mark.extended
FILE = "my-printer.yaml"


def layer(placed, z, error):
    """One layer as a printer lays it: every wall `error` outside its face."""
    rings = [shapely.Polygon(ring) for ring in placed.solid.slice(z).to_polygons()]
    return shapely.make_valid(shapely.MultiPolygon(rings)).buffer(error)


def read_coupon(folder, error, foot=0.2):
    """The tightest hole, as printed with elephant foot, in which the printed peg has the 0.1 that it needs to slide."""
    plate, peg = (Placed(Body(name, (folder / f"coupon_{name}.stl").read_bytes())) for name in ("plate", "peg"))
    shape = coupon.design(resolved().settings).parts[0].recipe.sizes
    for index, step in enumerate(coupon.STEPS):
        gauge = layer(Placed(peg.body, at(*shape.hole(index))), 7, error)
        layers = [layer(plate, z, error + (foot if z < 0.4 else 0)) for z in (0.1, 0.3, 1.0, 2.0, 3.1)]
        if min(gauge.distance(plastic) for plastic in layers) >= 0.1 - 1e-4:
            return step
    return None


@pytest.mark.parametrize("error", [-0.02, 0.0, 0.05, 0.09, extended(0.13), extended(0.18)])
def test_coupon_to_fitted_set_on_a_simulated_printer(run, modeller, error):
    assert run("coupon", "--out", "coupon").status == 0
    reading = read_coupon(Path("coupon"), error)
    assert 0 <= reading - (0.1 + 2 * error) + 1e-6 < 0.05
    assert run("calibrate", "--slides", reading).status == 0
    checked = modeller.check(resolved(printer=FILE).design(), Progress(quiet=True))
    board, cover, x, holder, *cones = (
        Placed(checked.load(p.part), p.pose) for p in checked.design.scenes["packed"][:7]
    )
    size = sized(checked.design.settings)
    top, ceiling, seat = size.case.cover.top, size.case.cover.ceiling, cones[0].bounds[0, 2]

    # Each joint moves: its printed layers are apart. This owes nothing to the margins that the build reports.
    for first, second, z in (
        (cover, board, 1.0),
        (holder, board, size.board.deck + 0.8),
        (x, cover, top - 0.6),
        (holder, cones[0], seat + 4),
        (*cones[:2], seat + 4),
        (*cones[1:], seat + 4),
    ):
        assert layer(first, z, error).distance(layer(second, z, error)) > 0.1

    # Each hook holds: seen along its way out, the printed hook overlaps its lip by more than 0.1.
    for hooked, heights, lip, z, count in (
        (cover, (0.5, 2), board, size.board.latch.seat + REACH + 0.2, 4),
        (cover, (ceiling - 3.5, ceiling - 2.3), x, ceiling - 1.5, 8),
    ):
        shadow = shapely.union_all([layer(hooked, height, error) for height in np.arange(*heights, 0.1)])
        assert len(shapely.get_parts(shadow.intersection(layer(lip, z, error)).buffer(-0.05))) == count
    for margin in checked.report.margins:
        assert margin.thin < error - (reading - 0.1) / 2 < margin.fat


def test_the_coupon_is_the_same_whatever_the_clearance(run):
    assert "The smallest number" in run("coupon", "--out", "a").out
    run("coupon", "--out", "b", "--clearance", "0.4")
    assert snapshot(Path("a")) == snapshot(Path("b"))
    assert set(snapshot(Path("a"))) == {
        "coupon_plate.stl",
        "coupon_peg.stl",
        "coupon.3mf",
        "coupon.txt",
        "manifest.json",
    }
    assert run("check", "a").status == 0


@pytest.mark.parametrize("nozzle", [0.2, extended(0.6), 0.8])
def test_the_coupon_passes_with_other_nozzles(run, nozzle):
    assert run("coupon", "--set", f"printer.nozzle={nozzle}").status == 0


def test_an_existing_file_keeps_its_comments_values_and_line_endings(run):
    Path(FILE).write_bytes(
        b"# Shed\r\nPrinter:\r\n  bed: 180x180x180  # glass\r\n  Clearance: 0,3 # guess\r\nfits: {x: 0.05}\r\n"
    )
    assert run("calibrate", "--slides", "0,25", "--lid", "tight").status == 0
    saved, settings = Path(FILE).read_bytes(), resolved(printer=FILE).settings
    assert all(kept in saved for kept in (b"# Shed\r\n", b"180x180x180  # glass", b"# guess"))
    assert (settings.clearance, settings.values["fits.x"], settings.values["fits.lid"], settings.bed.width) == (
        0.25,
        0.05,
        0.05,
        180,
    )


def test_a_named_printer_is_saved_with_the_reading(run):
    run("calibrate", "--slides", "0.15", "--printer", "p1s")
    assert resolved(printer=FILE).settings == resolved(None, "printer.clearance=0.15", printer="p1s").settings
    run("calibrate", "--printer", "mk4s")
    assert resolved(printer=FILE).settings == resolved(None, "printer.clearance=0.15", printer="mk4s").settings


@pytest.mark.parametrize(
    ("flag", "complaint", "key", "value", "parts"),
    [
        ("--lid", "tight", "fits.lid", 0.05, "case-top"),
        ("--lid", "loose", "fits.lid", -0.05, "case-top"),
        ("--latch", "stiff", "fits.latch", 0.2, "case-top"),
        ("--latch", "weak", "fits.latch", -0.2, "case-top"),
        ("--x", "tight", "fits.x", 0.1, "case-x"),
        ("--holder", "loose", "fits.holder", -0.05, "cone-case"),
        ("--cones", "tight", "fits.nest", 0.1, "cone2, cone3"),
    ],
)
def test_a_complaint_moves_one_fit_and_names_the_part(run, flag, complaint, key, value, parts):
    assert f"Reprint only: {parts}\n" in run("calibrate", flag, complaint).out
    assert resolved(printer=FILE).settings == resolved().settings.changed({key: value})


def test_complaints_stop_while_the_set_still_builds(run, checked):
    statuses = [run("calibrate", "--lid", "loose").status for _ in range(6)]
    assert statuses == [0, 0, 0, 0, 2, 2]
    assert checked(printer=FILE).report.passed


def test_a_complaint_about_a_set_from_another_printer_file_names_one_part(run):
    run("calibrate", "--slides", ".3", "--out", "a.yaml")
    assert "Reprint only: case-top\n" in run("calibrate", "--printer", "a.yaml", "--lid", "tight").out


def test_it_asks_on_a_terminal(run, monkeypatch):
    typed = io.StringIO("25\n.25\n")
    typed.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", typed)
    assert "did you mean 0.25?" in run("calibrate").err
    assert resolved(printer=FILE).settings.clearance == 0.25


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        ("printer: {nozle: 1}\n", ["--slides", "0.2"], "Did you mean nozzle"),
        ("scale: 2\n", ["--slides", "0.2"], "holds only"),
        ("# mine\n", ["--slides", "0.9"], "out of range"),
        ("# mine\n", ["--lid", "wobbly"], "tight or loose"),
        ("# mine\n", ["--set", "scale=2"], "cannot hold scale"),
        ("# mine\n", [], "--slides"),
    ],
)
def test_a_refusal_leaves_the_file_alone(run, content, arguments, message):
    Path(FILE).write_text(content)
    ran = run("calibrate", *arguments)
    assert (ran.status, Path(FILE).read_text(encoding="utf-8")) == (2, content)
    assert message in ran.err


@pytest.mark.parametrize("comment", [b"# Shed\n---\n", "# Drukarka Pawła\n".encode("cp1250"), "# Dvořák\n".encode()])
def test_a_comment_keeps_its_very_bytes(run, comment):
    Path(FILE).write_bytes(comment + b"printer:\n  clearance: 0.3\n")
    assert run("calibrate", "--slides", "0.25").status == 0
    assert Path(FILE).read_bytes() == comment + b"printer:\n  clearance: 0.25\n"
