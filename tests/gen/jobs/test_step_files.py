"""A maker's STEP files, as CAD programs write them, through the command line."""

import json
import re
from pathlib import Path

import cadquery as cq
import numpy as np
import pytest

from support import ROOT, program, resolved
from ttt_gen.cad import tasks
from ttt_gen.checks import parts
from ttt_gen.checks.ornaments import needs_supports
from ttt_gen.checks.run import results_of
from ttt_gen.jobs import release
from ttt_gen.measure import surface
from ttt_gen.measure.body import Body
from ttt_gen.plates import slicer
from ttt_models import tuning
from ttt_models.description import laying
from ttt_models.errors import UserError

pytestmark = pytest.mark.extended
STEPS = ROOT / "tests/steps"
# How tall it stands, whether it is turned, and the advice that it gets.
ADDED = {
    "token-chamfered.step": (4, False, set()),
    "token-rounded-edge.step": (4, False, {"overhang"}),
    "die-round-pips.step": (16, None, {"overhang"}),
    "pawn-ball-head.step": (29.5, None, set()),
    "block-with-side-hole.step": (10, None, set()),
    "token-raised-name.step": (3.6, False, {"wall"}),
    "meeple-drawn-upright.step": (8, True, set()),
    "cup-mouth-down.step": (20, True, set()),
    "peg-on-its-side.step": (20, True, set()),
    "token-tilted.step": (4, True, set()),
    "token-two-bodies.step": (4, False, set()),
    "token-magnet-pocket.step": (6, False, set()),
    "token-closed-surface.step": (4, False, set()),
    "token-gzipped.stpZ": (4, False, set()),
}


def own(file, part="die", more=", color: player1"):
    return f"own=[{{part: {part}, file: {json.dumps(str(file))}{more}}}]"


def written(shape, name="shape.step"):
    cq.exporters.export(shape, name)
    return Path(name).resolve()


def test_every_case_has_its_result():
    assert {path.name for path in STEPS.iterdir()} == {*ADDED, "token-inch-numbers-as-mm.step", "cone3-with-ears.step"}


@pytest.mark.parametrize("name", ADDED)
def test_an_added_part_is_built_the_way_up_that_needs_no_supports(name):
    (height, turned, advice), design = ADDED[name], resolved("quick", own(STEPS / name)).design()
    part = design.parts[-1]
    mesh = Body(name, tasks.stl(part.recipe))
    results = results_of(parts.by_itself(part), design, lambda _: mesh)
    assert all(found.passed for found in results) and not needs_supports(mesh)
    assert {found.id for found in results if not found.within_limit} - {"small-parts"} == advice
    assert mesh.bounds[:, 2] == pytest.approx((0, height), abs=0.05)
    assert turned in (None, "least support" in laying.remark(part.recipe.sizes))


@pytest.mark.parametrize("radius", [1.5, 12, 90])
def test_a_45_degree_chamfer_passes_at_any_size(tmp_path, monkeypatch, radius):
    monkeypatch.chdir(tmp_path)
    token = written(cq.Workplane().circle(radius).extrude(4).edges().chamfer(min(1, radius / 3)))
    mesh = Body("", tasks.stl(resolved("quick", own(token)).design().parts[-1].recipe))
    assert surface.overhang(mesh, 10)[0].value == 0


def test_a_part_that_needs_supports_any_way_up_has_a_plate_of_its_own_and_the_slicer_agrees(run):
    jack = cq.Workplane().box(40, 6, 6).union(cq.Workplane().box(6, 40, 6)).union(cq.Workplane().box(6, 6, 40))
    ends = jack.faces("<X or >X or <Y or >Y or <Z or >Z").each(
        lambda end: cq.Solid.makeBox(14, 14, 14, end.Center() - cq.Vector(7, 7, 7))
    )
    assert run("build", "quick", "--set", own(written(jack.union(ends))), "--out", "set").status == 0
    (plate,) = (each for each in json.loads(Path("set/manifest.json").read_bytes())["plates"] if "supports" in each)
    assert plate["pieces"] == ["die"] and "It needs supports" in Path("set/guide.html").read_text(encoding="utf-8")
    data, flags = Path("set", plate["file"]).read_bytes(), ["--support-material", "--support-material-threshold=35"]
    assert ";TYPE:Support material" in slicer.gcode(program("prusa-slicer"), "a.3mf", data, resolved().settings, flags)


@pytest.mark.parametrize(
    ("shape", "said"),
    [
        (lambda: written(cq.Workplane().pushPoints([(0, 0), (30, 0)]).box(9, 9, 9)), "2 bodies that do not touch"),
        (lambda: written(cq.Workplane(obj=cq.Face.makePlane(20, 20))), "only surfaces"),
        (lambda: STEPS / "token-inch-numbers-as-mm.step", "Check its unit"),
    ],
)
def test_her_mistake_is_not_called_our_bug(run, shape, said):
    ran = run("build", "quick", "--only", "stl", "--set", own(shape()))
    assert ran.status == 2 and ran.err.count(said) == 1 and not re.search("Traceback|report|bug", ran.err)


def test_an_assembly_of_links_is_told_to_be_one_file(tmp_path):
    (file := tmp_path / "a.step").write_text("ISO-10303-21;\n#1=DOCUMENT_FILE('part.step');\nEND-ISO-10303-21;")
    with pytest.raises(UserError, match="Export it as one file"):
        resolved(None, own(file))


@pytest.mark.parametrize(
    ("typed", "part"),
    [
        *(("cover", "case-top"), ("board", "case-bottom"), ("holder", "cone-case"), ("large", "cone3")),
        *(("cone3-space", "cone3"), ("tic-tac-three_cone3.step", "cone3")),
    ],
)
def test_a_word_for_a_part_is_that_part(typed, part):
    design = resolved(None, own(STEPS / "token-tilted.step", typed, "")).design()
    assert [each.name for each in design.parts if each.own] == [part] and len(design.parts) == 7


def test_a_name_that_windows_keeps_is_refused():
    with pytest.raises(UserError, match="Windows keeps the name"):
        resolved(None, own(STEPS / "token-tilted.step", "Aux"))


@pytest.mark.parametrize("hollow", [False, True])
def test_her_cone_gets_our_hollow_for_each_printer_and_so_has_every_fit_and_spare(tmp_path, monkeypatch, hollow):
    monkeypatch.chdir(tmp_path)
    usual = resolved("quick", "fits.nest=0.2").design().parts[-1]
    shape = usual.recipe.solid()
    if not hollow:
        shape = shape.fuse(usual.hollow.solid().intersect(cq.Solid.makeBox(99, 99, 99, (-50, -50, 0)))).clean()
    hers = own(written(shape), "cone3", "")
    for clearance in (0.1, 0.3):
        ours, made = (resolved("quick", f"printer.clearance={clearance}", *more) for more in ((), (hers,)))
        volumes = [Body("", tasks.stl(each.design().parts[-1].recipe)).solid.volume() for each in (ours, made)]
        assert volumes[1] == pytest.approx(volumes[0], rel=0.003)
    assert not release.fits(made).left_out and all(cure.parts for cure in tuning.cures(made.game, made.settings))


def test_a_cone_with_ears_is_hollowed_and_what_still_fails_names_a_place_on_them(run):
    ran = run("build", "--only", "stl", "--set", own(STEPS / "cone3-with-ears.step", "cone3", ""))
    assert not re.search("FAILED (nest|no-jam): .*cone3 over cone[12]", ran.err)
    places = re.findall(r"at x (\S+), y (\S+), z ([\d.]*\d)", ran.err)
    assert ran.status == 0 or (len(set(places)) == len(places) > 0 and np.array(places, float)[:, 2].min() > 15)
