"""The parts as a real slicer sees them."""

import json
import re
import subprocess
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import shapely
from manifold3d import Manifold

from support import ROOT, contents, extended, extrusions, program, resolved, stl
from ttt_gen.plates import arrange, slicer, threemf, timing
from ttt_gen.plates.order import Order
from ttt_gen.plates.packing import posed
from ttt_models.errors import UserError
from ttt_models.sets.tic_tac_three.sizes import latch
from ttt_models.sets.tic_tac_three.sizes.whole import sized

SUPPORTS = ("--support-material", "--support-material-threshold=35")
SKIRT = ("--skirts=2", "--skirt-distance=3")
FEWER_CONES = "cone1:3,cone2:2,cone3:2,case-x,case-top,case-bottom,cone-case"  # each takes seconds to slice
SUPPORTED = ";TYPE:Support material"


@pytest.fixture(scope="module")
def sliced(checked):
    """A part's G-code, with supports wherever the slicer wants them."""
    prusa = program("prusa-slicer")

    @cache
    def gcode(name, *settings):
        found = checked(*settings)
        return slicer.gcode(prusa, "part.stl", found.load(name).data, found.design.settings, SUPPORTS)

    return gcode


@cache
def outer_walls(gcode):
    lines = defaultdict(lambda: defaultdict(list))
    for height, kind, width, start, end in extrusions(gcode):
        if kind in ("External perimeter", "Overhang perimeter"):
            lines[round(height, 2)][width].append(np.subtract([start, end], 110))
    return lines


def walls(gcode, z):
    """The plastic of one layer's outer walls, about the part's centre."""
    lines = outer_walls(gcode)[round(z, 2)]
    return shapely.union_all([shapely.MultiLineString(segments).buffer(width / 2) for width, segments in lines.items()])


@pytest.mark.parametrize("preset", ["default", "lawn"])
@pytest.mark.extended
def test_no_part_needs_repair_or_supports_and_the_set_is_light_enough(sliced, checked, built, preset):
    design, grams = checked(preset).design, {}
    for part in design.parts:
        path = built(preset) / f"stl/{design.prefix}_{part.name}.stl"
        info = subprocess.run([program("prusa-slicer"), "--info", path], capture_output=True, text=True).stdout
        assert "manifold = yes" in info and not re.search(
            r"(fixed|removed|reversed|added|backwards_edges|degenerate_facets) = [1-9]", info
        )
        assert SUPPORTED not in sliced(part.name, preset), part.name
        grams[part.name] = slicer.totals(sliced(part.name, preset))["grams"]
    total = sum(grams[part.name] * sum(part.copies.values()) for part in design.parts)
    assert total <= {"default": 147, "lawn": 1000}[preset]
    assert preset != "lawn" or 1 / 1.2 < grams["x"] / grams["o"] < 1.2


@pytest.mark.extended
def test_the_control_a_domed_cavity_does_draw_supports(checked):
    domed = Manifold.cylinder(20, 16, 16, 64) - Manifold.sphere(13, 64)
    assert SUPPORTED in slicer.gcode(
        program("prusa-slicer"), "dome.stl", stl(domed), checked().design.settings, SUPPORTS
    )


@pytest.mark.extended
def test_engraving_is_bridged(checked):
    lid = checked(None, "lid.text=Zoë & Jürgen")
    roof = stl(lid.load("case-top").solid.trim_by_plane((0, 0, -1), -2))
    code = slicer.gcode(program("prusa-slicer"), "lid.stl", roof, lid.design.settings, SUPPORTS)
    assert SUPPORTED not in code and ";TYPE:Bridge infill" in code


@pytest.mark.extended
def test_extruded_cones_keep_their_gap(sliced):
    for small, large in (("cone1", "cone2"), ("cone2", "cone3")):
        for z in (1.0, 4.0, 8.0):
            assert walls(sliced(small, "default"), z).distance(walls(sliced(large, "default"), z)) == pytest.approx(
                1.29, abs=0.08
            )


@pytest.mark.extended
def test_long_walls_slice_as_whole_lines(sliced):
    for name, low, high in (("cone2", 2, 12), ("cone3", 2, 16), ("case-top", 9, 17)):
        kinds = {kind for z, kind, *_ in extrusions(sliced(name, "default")) if low < z < high}
        assert kinds and kinds <= {"Perimeter", "External perimeter"}, name


@pytest.mark.extended
def test_the_extruded_cover_keeps_its_gap_and_its_hook(sliced):
    size, board, cover = sized(resolved().settings), sliced("case-bottom", "default"), sliced("case-top", "default")
    top, sprung = size.case.cover.top, size.board.latch

    def layer(z):
        return round(z * 5) / 5

    plain_wall = walls(board, 4.0).intersection(shapely.box(size.board.inside, -20, 99, 20))
    assert plain_wall.distance(walls(cover, layer(top - 4))) == pytest.approx(0.32, abs=0.05)
    barb = shapely.box(sprung.barb - 0.5, size.board.inside, sprung.barb + 0.5, 99)
    crest = walls(board, layer(sprung.seat + latch.REACH + 0.3)).intersection(barb).bounds[3]
    lip = walls(cover, layer(top - 1.2)).intersection(barb).bounds[1]
    assert crest - lip == pytest.approx(latch.REACH - size.case.cover.lip, abs=0.06)


@pytest.mark.parametrize("shift", [-0.22, 0, 0.22])
@pytest.mark.extended
def test_mated_as_beads_with_sag_the_wings_pass_their_catches_and_those_of_0_4_0_do_not(sliced, checked, shift):
    """Each bead is as tall as its layer, and round at its sides. The walls are as fat as the clearance says."""
    size, found = sized(resolved().settings), checked()
    cover, sprung = size.case.cover, size.board.latch
    old = contents(ROOT / "tests/stored/0.4.0-case.zip")["stl/tic-tac-three_case-top.stl"]
    y = size.board.outside + (cover.lip + latch.REACH) / 2  # half way along the catch

    def section(gcode, *, upside_down=False):
        across = shapely.LineString([(sprung.wing - 0.5, y), (sprung.wing + latch.WING + 0.2, y)])
        beads = []
        for z in np.arange(0.2, cover.top + 0.1, 0.2):
            if (height := cover.top - z + 0.1 if upside_down else z - 0.1) < sprung.seat + 2 * latch.REACH + latch.WING:
                cores = walls(gcode, z).buffer(0.05 - 0.1).intersection(across)
                spans = (line.bounds[::2] for line in shapely.get_parts(cores) if line.length)
                beads += [shapely.LineString([(a, height), (b, height)]).buffer(0.1) for a, b in spans]
        return shapely.union_all(beads)

    wing = shapely.affinity.translate(section(sliced("case-bottom", "default")), shift, -latch.SAG)
    new = section(sliced("case-top", "default"), upside_down=True)
    assert wing.area > 0.5 and 0 < wing.distance(new) < 0.5
    if shift > 0:
        before = slicer.gcode(program("prusa-slicer"), "part.stl", old, found.design.settings)
        assert wing.intersects(section(before, upside_down=True))


@pytest.mark.extended
def test_the_snap_test_is_light_and_needs_no_supports(run, checked):
    assert "--set fits.latch=" in run("snap-test", "--out", ".").out and run("check", ".").status == 0
    plate = Path("snap-test.3mf").read_bytes()
    code = slicer.gcode(program("prusa-slicer"), "test.3mf", plate, checked().design.settings, SUPPORTS)
    assert slicer.totals(code)["grams"] <= 15 and SUPPORTED not in code


def test_installs_off_the_path_are_found_and_what_the_slicer_says_is_reported(tmp_path, monkeypatch):
    fake = tmp_path / "Prusa3D/PrusaSlicer/prusa-slicer-console.exe"
    fake.parent.mkdir(parents=True)
    fake.write_text("#!/bin/sh\necho Nothing to print\n")
    fake.chmod(0o755)
    monkeypatch.delenv(slicer.SETTING, raising=False)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    with pytest.raises(UserError, match="Nothing to print"):
        slicer.gcode(slicer.find(), "a.stl", b"", resolved().settings)


@pytest.mark.parametrize(
    ("preset", "printer", "parts"), [("default", "flsun-v400", FEWER_CONES), extended("lawn-cord", "sovol-sv06", "")]
)
@pytest.mark.extended
def test_plates_slice_in_place_with_every_object_and_near_the_estimate(
    run, checked, monkeypatch, preset, printer, parts
):
    monkeypatch.setenv(slicer.SETTING, program("prusa-slicer"))
    codes, real = {}, slicer.gcode
    monkeypatch.setattr(slicer, "gcode", lambda *arguments: codes.setdefault(arguments[1], real(*arguments[:4], SKIRT)))
    flags = ("--printer", printer, "--parts", parts, "--slice", "--out", "set")
    assert "Sliced by PrusaSlicer" in run("build", preset, *flags).out

    manifest, found = (
        json.loads(Path("set/manifest.json").read_text(encoding="utf-8")),
        checked(preset, printer=printer),
    )
    for color, estimate in manifest["estimated_grams"].items():
        assert estimate == pytest.approx(
            sum(p["sliced"]["grams"] for p in manifest["plates"] if p["color"] == color), rel=0.15
        )
    seconds = sum(plate["sliced"]["seconds"] for plate in manifest["plates"])
    assert manifest["estimated_seconds"] == pytest.approx(seconds, rel=0.2)
    shift = threemf.shift(found.design.printer.bed)
    plates = arrange.arrange(found.design, found.load, Order.of(found.design, 1, parts).pieces(found.design))
    for plate in (plate for plate in plates if plate.file in codes):
        first_layers = codes[plate.file].partition(";Z:0.6")[0]
        skirt = shapely.points(
            [np.subtract(end, shift) for _, kind, *_, end in extrusions(first_layers) if kind.startswith("Skirt")]
        )
        assert len(skirt) and found.design.printer.bed.usable.contains(skirt).all()
        laid = shapely.points(
            [np.subtract(end, shift) for _, kind, *_, end in extrusions(first_layers) if not kind.startswith("Skirt")]
        )
        inside = np.array(
            [
                posed(arrange.silhouette(found.load(piece.part)), piece.pose).buffer(0.2).contains(laid)
                for piece in plate.pieces
            ]
        )
        assert inside.any(axis=0).all() and inside.any(axis=1).all()


@pytest.mark.extended
def test_the_coupon_is_light_and_its_numbers_are_laid_down(run, checked):
    run("coupon", "--out", ".")
    code = slicer.gcode(
        program("prusa-slicer"), "coupon.3mf", Path("coupon.3mf").read_bytes(), checked().design.settings, SUPPORTS
    )
    assert slicer.totals(code)["grams"] <= 10 and SUPPORTED not in code
    assert len(shapely.get_parts(walls(code, 3.6).buffer(0.05))) >= 30  # a point and two digits for each of ten holes


@pytest.mark.parametrize(
    ("speed", "settings"),
    [
        (
            "fast",
            (
                "quick",
                "cones.diameters=17,24,37",
                "cones.counts=2,1,1",
                "printer.nozzle=0.5",
                "printer.layer_height=0.25",
            ),
        ),
        extended("standard", ("lawn", "lawn.size=400")),
    ],
    ids=str,
)
@pytest.mark.extended
def test_print_time_is_within_a_fifth_on_sets_that_it_was_not_fitted_to(checked, settings, speed):
    found = checked(*settings, f"printer.speed={speed}")
    plates, chosen = arrange.arrange(found.design, found.load), found.design.settings
    estimated = real = 0
    for plate in (plate for plate in plates if plate.number == 1 and plate.color != "player2"):
        model = threemf.write(plate, found.design, found.load, "")
        real += slicer.totals(slicer.gcode(program("prusa-slicer"), plate.file, model, chosen))["seconds"]
        estimated += timing.seconds([piece.part for piece in plate.pieces], found.load, chosen)
    assert estimated == pytest.approx(real, rel=0.2)


@pytest.mark.extended
def test_arranged_by_the_slicer_inlaid_letters_print_inside_the_cover_in_the_second_filament(built, tmp_path):
    plate, code = built(None, "lid.text=Hi", "lid.inlay=true") / "plates/case-2.3mf", tmp_path / "plate.gcode"
    options = ["--bed-shape=0x0,180x0,180x180,0x180", "--nozzle-diameter=0.4,0.4", "--skirts=0", f"--output={code}"]
    subprocess.run([program("prusa-slicer"), "-g", *options, plate], check=True, capture_output=True)
    laid = defaultdict(list)
    _, *turns = re.split(r"(?m)^(T\d)$", code.read_text().partition(";Z:1.")[0])
    for tool, moves in zip(turns[::2], turns[1::2], strict=True):
        laid[tool] += [end for *_, end in extrusions(moves)]
    cover, letters = (shapely.MultiPoint(laid[tool]).convex_hull for tool in ("T0", "T1"))
    assert cover.contains(letters) and 20 < letters.area < cover.area / 10
