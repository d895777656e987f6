"""Files written by released versions must keep opening. Add to tests/stored; never regenerate what is there."""

import io
import json
import zipfile
from pathlib import Path

import pytest
import trimesh

from support import ROOT, contents, resolved
from ttt_gen.system import archive
from ttt_models.description.requirements import FACETING

STORED = ROOT / "tests" / "stored"


@pytest.mark.parametrize("name", sorted(path.name for path in STORED.glob("*.zip")))
@pytest.mark.extended
def test_a_stored_set_still_passes_check(run, name):
    assert run("check", STORED / name).status == 0


def repacked(name, change, rename=lambda name: name):
    with zipfile.ZipFile(STORED / name) as stored:
        files = {name: stored.read(name) for name in stored.namelist()}
    change(files)
    Path("again.zip").write_bytes(archive.pack({rename(name): data for name, data in files.items()}))
    return "again.zip"


def remeshed(name, edit):
    def change(files):
        files[name] = edit(trimesh.load(io.BytesIO(files[name]), "stl")).export(file_type="stl")

    return change


@pytest.mark.parametrize(
    ("name", "file", "scale"),
    [
        *(
            ("format-1-four-sizes.zip", f"stl/tic-tac-three_{part}.stl", 1.02)
            for part in ("cone1", "case-x", "cone-case")
        ),
        *(("format-1-mini.zip", f"stl/tic-tac-three_{part}.stl", 0.995) for part in ("case-top", "case-bottom")),
        ("format-1-lawn.zip", "stl/giant-tic-tac-toe_grid-bar.stl", 1.005),
    ],
)
@pytest.mark.extended
def test_a_damaged_part_of_a_stored_set_fails(run, name, file, scale):
    assert run("check", repacked(name, remeshed(file, lambda mesh: mesh.apply_scale((scale, scale, 1))))).status == 1


@pytest.mark.extended
def test_a_moved_part_of_a_stored_set_passes(run):
    move = remeshed("stl/tic-tac-three_cone-case.stl", lambda mesh: mesh.apply_translation((90, 90, 0)))
    ran = run("check", repacked("format-1-mini.zip", move), "--json")
    assert (ran.status, json.loads(ran.out)["moved"]) == (0, ["cone-case"])


@pytest.mark.extended
def test_a_stored_print_list_with_half_the_bars_fails(run):
    def halve(files):
        manifest = json.loads(files["manifest.json"])
        next(part for part in manifest["parts"] if part["name"] == "grid-bar")["copies"]["grid"] //= 2
        files["manifest.json"] = json.dumps(manifest).encode()

    assert "missing or extra" in run("check", repacked("format-1-lawn.zip", halve)).err


@pytest.mark.extended
def test_a_release_zipped_again_on_windows_still_has_its_coupon_measured(run):
    damage = remeshed("coupon/coupon_peg.stl", lambda mesh: mesh.apply_scale((1.02, 1.02, 1)))
    path = repacked("format-1-release.zip", damage, lambda name: "My prints\\" + name.replace("/", "\\"))
    sets = json.loads(run("check", path, "--json").out)["sets"]
    assert {name: found["passed"] for name, found in sets.items()} == {
        "tight": True,
        "standard": True,
        "loose": True,
        "coupon": False,
    }


def test_a_stored_config_and_printer_file_keep_their_meaning():
    settings = resolved(str(STORED / "version-1-config.yaml"), printer=str(STORED / "version-1-printer.yaml")).settings
    assert (settings.values["cones.diameters"], settings.values["lid.text"], settings.values["card.paper"]) == (
        (14, 19, 24),
        "Zoë",
        "letter",
    )
    assert (settings.clearance, settings.values["fits.lid"], settings.bed.exclude[0][2]) == (0.25, 0.05, (18, 28))


@pytest.mark.parametrize(
    ("name", "joints"),
    [("format-2-mini.zip", {"lid", "x"}), ("format-2-buttons.zip", {"lid", "x"}), ("format-2-lawn.zip", {"grid"})],
)
@pytest.mark.extended
def test_a_retired_mechanism_is_measured_but_its_forces_and_margin_are_left_out_aloud(run, name, joints):
    def figures(report):
        worst_last = sorted(
            report["checks"], key=lambda found: (found["measured"] or 0) * (1 if found["bound"] == "max" else -1)
        )
        return {(found["id"], found["subject"]): max(found["measured"] or 0, 0) for found in worst_last}

    stored, again = (
        json.loads(contents(STORED / name)["manifest.json"]),
        json.loads(run("check", STORED / name, "--json").out),
    )
    assert {each["joint"] for each in stored["margins"]} - {each["joint"] for each in again["margins"]} == joints
    same = [key for key in figures(again) if "fall onto stone" not in key[1]]  # that estimate has another method
    by_profile = {"nest": FACETING, "path": FACETING, "board": FACETING, "margin": FACETING, "no-jam": 0.2}
    for key in same:
        assert figures(again)[key] == pytest.approx(figures(stored)[key], 1e-3, by_profile.get(key[0], 1e-3)), key
    left_out = [subject for _, subject in figures(stored).keys() - figures(again).keys()]
    merged = ("slide of risen", "reach to the board")  # of one measure of the same parts, only the worst is given
    assert all(any(what in each for what in (*again["not_estimated"], "wall error", *merged)) for each in left_out)


@pytest.mark.extended
def test_the_summary_says_which_forces_were_not_estimated(run):
    assert "Not estimated again: the forces of the latch" in run("check", STORED / "format-1-mini.zip").out
