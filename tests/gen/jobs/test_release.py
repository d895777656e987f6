import io
import json
import os
import subprocess
from contextlib import nullcontext
from pathlib import Path

import pytest
import trimesh
from PIL import Image

from support import COMMAND, ROOT, body, contents, resolved
from ttt_gen import cli
from ttt_gen.cli import summary
from ttt_gen.jobs import compare
from ttt_gen.stored.opening import open_sets
from ttt_gen.system import about, archive
from ttt_gen.system.progress import Progress
from ttt_models import spare_parts

pytestmark = pytest.mark.extended
NAME = f"tic-tac-three-{about.version()}.zip"


@pytest.fixture(scope="module")
def released(modeller, tmp_path_factory):
    """With every spare of the standard fit, and the first of each other fit."""
    folder, wanted = tmp_path_factory.mktemp("released"), spare_parts.spares
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ttt_gen.cad.modeller.Modeller", lambda **_: nullcontext(modeller))
        patch.setattr(spare_parts, "spares", lambda game, fit: wanted(game, fit)[: None if fit.clearance == 0.2 else 1])
        assert cli.run(["release", "--out", str(folder), "--tag", f"v{about.version()}"]) == 0
    return folder


def test_a_release_holds_three_whole_fits_and_passes_check(run, released):
    assert (released / "SHA256SUMS").read_text(
        encoding="utf-8"
    ) == f"{about.digest((released / NAME).read_bytes())}  {NAME}\n"
    files = contents(released / NAME)
    for fit, clearance in (("tight", 0.1), ("standard", 0.2), ("loose", 0.3)):
        kinds = [Path(name).suffix for name in files if name.startswith(f"{fit}/") and "/coupon/" not in name]
        assert files[f"{fit}/coupon/coupon.3mf"] == files["coupon/coupon.3mf"]
        assert [kinds.count(kind) for kind in (".stl", ".step", ".3mf", ".html", ".pdf")] == [7 + 3, 11, 4, 1, 1]
        assert json.loads(files[f"{fit}/manifest.json"])["settings"]["printer"]["clearance"] == clearance
        assert f"up to {clearance:.2f}   print {fit}".encode() in files["README.txt"]
    assert "coupon/coupon.3mf" in files
    ran = run("check", released / NAME, "--json")
    assert ran.status == 0 and json.loads(ran.out)["sets"].keys() == {
        "tight",
        "standard",
        "loose",
        "coupon",
        "snap-test",
    }


def test_the_step_assembly_opens_with_every_piece_in_its_colour(released, tmp_path):
    import cadquery as cq

    path = tmp_path / "assembly.step"
    path.write_bytes(contents(released / NAME)["standard/step/tic-tac-three_assembly.step"])
    whole = cq.Assembly.importStep(str(path))
    assert len(whole.toCompound().Solids()) == 21
    assert whole.toCompound().BoundingBox().zlen == pytest.approx(resolved().design().sizes["case"][2], abs=0.01)
    colors = [bytes(round(255 * value) for value in child.color.toTuple()[:3]).hex() for child in whole.children]
    assert [colors.count(color) for color in ("ebe6da", "f28c18", "1f4296")] == [4, 9, 8]


def test_another_process_gives_the_same_bytes_and_says_what_changed_since_an_earlier_release(run, tmp_path):
    environment = os.environ | {"TZ": "Asia/Kathmandu", "PYTHONHASHSEED": "3"}
    two_fits = ("release", "quick", "--clearance", "0.05", "--set", "cones.counts=1,1,1")
    subprocess.run([COMMAND, *two_fits, "--out", "first"], env=environment, check=True)
    old = contents(f"first/{NAME}")
    for name, scale in (("standard/stl/tic-tac-three_cone1.stl", 1.01), ("loose/stl/tic-tac-three_cone2.stl", 1.15)):
        (tmp_path / "old.stl").write_bytes(old[name])
        old[name] = trimesh.load(tmp_path / "old.stl").apply_scale((scale, scale, 1)).export(file_type="stl")
    Path("new").mkdir()
    Path(f"new/{NAME}").write_bytes(earlier := archive.pack(old))

    said = json.loads(run(*two_fits, "--out", "new", "--previous", f"new/{NAME}", "--json").out)
    assert Path(said["kept"]).read_bytes() == earlier
    first, second = contents(f"first/{NAME}"), contents(f"new/{NAME}")
    assert {name for name in first | second if first.get(name) != second.get(name)} == {"README.txt"}
    changes = {(change["fit"], change["part"]): change for change in said["changes"]}
    assert changes.keys() == {("standard", "cone1"), ("loose", "cone2")}
    assert changes["standard", "cone1"]["old_in_new"] == changes["loose", "cone2"]["new_in_old"] == []
    assert "cone3 over cone2" in "".join(changes["loose", "cone2"]["old_in_new"])


def test_the_lawn_set_releases_beside_another_with_each_fit_once(run):
    Path("SHA256SUMS").write_text(f"{'0' * 64}  {NAME}\n")
    assert (
        "each fit: tight, standard.\n"
        in run("release", "lawn", "--clearance", "0.5", "--label", "big", "--out", ".").out
    )
    name = f"giant-tic-tac-toe-big-{about.version()}.zip"
    assert [line[66:] for line in Path("SHA256SUMS").read_text(encoding="utf-8").splitlines()] == [NAME, name]
    assert run("check", name).status == 0


def test_a_release_holds_a_listing_and_the_licence(released):
    files = contents(released / NAME)
    words = files["listing/description.md"].decode()
    assert Image.open(io.BytesIO(files["listing/cover.jpg"])).size == (1600, 1200)
    assert sum(name.startswith("listing/") and name.endswith(".jpg") for name in files) == 5
    assert all(
        said in words for said in ("- Small cone: 3 in orange, 3 in blue\n", "g of PLA", "Choking", "not test-printed")
    )
    assert all(said in files["LICENSE.txt"] for said in (b"CC BY 4.0", b"the ttt-models authors", b"Roboto"))


def test_the_cones_of_a_stored_release_nest_with_todays_and_its_case_does_not_fit(checked, capsys):
    old = compare.paired(open_sets(ROOT / "tests/stored/format-1-release.zip"), "tic-tac-three", ["standard"])
    changes = {change.part: change for change in compare.changes(old, {"standard": checked()}, Progress(quiet=True))}
    assert {part for part, change in changes.items() if not change.old_in_new + change.new_in_old} == {
        "cone1",
        "cone2",
        "cone3",
    }
    summary.changes(list(changes.values()))
    said = capsys.readouterr().out
    assert "cone1 changed\n    the old one in the new set: fits\n" in said
    assert "case-top changed\n    the old one in the new set: DOES NOT FIT (" in said


def test_what_mixes_with_a_case_of_0_3_0(checked):
    old = compare.paired(open_sets(ROOT / "tests/stored/0.3.0-case.zip"), "tic-tac-three", ["standard"])
    changes = {change.part: change for change in compare.changes(old, {"standard": checked()}, Progress(quiet=True))}
    assert changes["cone-case"].new_in_old == changes["case-bottom"].old_in_new == []
    assert changes["case-x"].new_in_old and changes["case-x"].old_in_new


def test_a_piece_is_no_misfit_because_the_whole_grid_comes_out_a_little_off(checked, built):
    old = open_sets(built("lawn"))[""]
    longer = old.bodies["grid-end"].solid.warp(lambda p: (p[0] - 0.15 * (p[0] < 0), p[1], p[2]))
    old.bodies["grid-end"] = body(longer)
    (change,) = compare.changes({"standard": old}, {"standard": checked("lawn")}, Progress(quiet=True))
    assert (change.part, change.old_in_new, change.new_in_old) == ("grid-end", [], [])


@pytest.mark.parametrize(
    "flags", [("--previous", ROOT / "tests/stored/format-1-lawn.zip"), ("--out", f"{__file__}/below")]
)
def test_a_bad_previous_or_out_is_refused_before_any_modelling(run, modeller, monkeypatch, flags):
    monkeypatch.setattr(modeller, "model", lambda *_: pytest.fail("it began to model"))
    assert run("release", *flags).status == 2
