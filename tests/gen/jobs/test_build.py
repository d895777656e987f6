import json
import multiprocessing
import os
import signal
import subprocess
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil
import pytest
from PIL import Image

from support import COMMAND, ROOT, snapshot
from ttt_gen.cad.modeller import Modeller
from ttt_gen.system import about
from ttt_models.reading.resolve import Resolved

STLS = {
    f"stl/tic-tac-three_{part}.stl"
    for part in ("case-bottom", "case-top", "cone-case", "case-x", "cone1", "cone2", "cone3")
}
FOUR_SIZES = ("--set", "cones.diameters=14,20,26,32", "--set", "cones.counts=1,3,3,2")


@pytest.fixture
def wide_cone(monkeypatch, copy):
    """A fault in the models: the smallest cone comes out too wide for the next. `copy` is built before it."""
    design = Resolved.design

    def faulty(self):
        good = design(self)
        parts = [
            replace(part, recipe=replace(part.recipe, sizes=replace(part.recipe.sizes, radius=10.3)))
            if part.name == "cone1"
            else part
            for part in good.parts
        ]
        return replace(good, parts=tuple(parts))

    monkeypatch.setattr(Resolved, "design", faulty)


def test_a_build_writes_the_documented_folder(run):
    ran, files = run("build"), snapshot(Path("out/default"))
    plates = {f"plates/{name}.3mf" for name in ("case-1", "case-2", "player1-1", "player2-1")}
    coupon = {
        f"coupon/{name}" for name in ("coupon.3mf", "coupon.txt", "coupon_peg.stl", "coupon_plate.stl", "manifest.json")
    }
    assert set(files) == STLS | plates | coupon | {
        "manifest.json",
        "config.yaml",
        "preview.png",
        "guide.html",
        "rules-card.pdf",
    }
    assert all(
        said in ran.out
        for said in ("115 x 119 x 47 mm", "Estimated at", "checks passed", "under 3 years", "Tightest joint")
    )
    manifest = json.loads(files["manifest.json"])
    assert manifest["format"] == 2 and [len(scene) for scene in manifest["scenes"].values()] == [21, 10]
    assert all(part["sha256"] == about.digest(files[part["file"]]) for part in manifest["parts"])
    assert all(found.keys() >= {"id", "subject", "measured", "limit", "unit", "passed"} for found in manifest["checks"])
    assert not [name for name, data in files.items() if str(ROOT).encode() in data or str(Path.cwd()).encode() in data]


@pytest.mark.extended
def test_another_process_builds_the_same_bytes_from_the_written_config(built, tmp_path):
    first = built(None, "lid.text=Zoë & Jürgen")
    environment = os.environ | {"TZ": "Pacific/Auckland", "PYTHONHASHSEED": "7", "LC_ALL": "C"}
    done = subprocess.run(
        [COMMAND, "build", first / "config.yaml", "--out", "é b", "--json"],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
    )
    assert json.loads(done.stdout)["passed"] and not done.stderr
    assert snapshot(tmp_path / "é b") == snapshot(first)


def test_an_unchanged_build_does_no_work_and_a_changed_one_only_its_share(run, copy, modeller, monkeypatch):
    asked, mesh = [], modeller._mesh
    monkeypatch.setattr(modeller, "_mesh", lambda recipe: asked.append(recipe) or mesh(recipe))
    assert "up to date" in run("build", "--out", copy).out and not asked
    assert "Changed since the last build: case-x.\n" in run("build", "--out", copy, "--set", "fits.x=0.05").out
    assert len(set(asked)) == 1
    asked.clear()
    monkeypatch.setattr(about, "program", lambda: "other code or libraries")
    assert "No part changed" in run("build", "--out", copy, "--set", "fits.x=0.05").out
    assert len(set(asked)) == 7 + 2  # and the coupon


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("stl/tic-tac-three_cone2.stl", lambda data: b"junk"),
        ("config.yaml", lambda data: data + b"# my note"),
        ("plates/case-1.3mf", lambda data: b"saved again by my slicer"),
        ("guide.html", None),
        ("manifest.json", lambda data: data.replace(b'"limit": 0.76', b'"limit": 0.01')),
        ("manifest.json", lambda data: b"\0"),
        ("manifest.json", None),
    ],
)
def test_a_damaged_or_edited_output_is_rebuilt_and_kept_aside(run, copy, built, name, damage):
    (copy / name).write_bytes(damage((copy / name).read_bytes())) if damage else (copy / name).unlink()
    edited, ran = snapshot(copy), run("build", "--out", copy)
    kept = {f"kept/1/{file}": data for file, data in edited.items()} if damage else {}
    assert ran.status == 0 and snapshot(copy) == snapshot(built()) | kept
    assert ("kept/1" in ran.err) == bool(damage)


def test_a_build_removes_its_own_stale_files_and_nothing_else(run):
    run("build", "quick", "--out", "set", "--step", *FOUR_SIZES)
    mine = {"notes.txt": b"mine", "stl/remix.stl": b"mine", "plates/case-1.3mf": b"saved again by my slicer"}
    for name, data in mine.items():
        Path("set", name).write_bytes(data)
    assert run("build", "--out", "set", "--only", "stl").status == 0
    files = snapshot(Path("set"))
    mine["kept/1/plates/case-1.3mf"] = mine.pop("plates/case-1.3mf")
    assert {name for name in files if name in mine or not name.startswith("kept/1/")} == STLS | set(mine) | {
        "manifest.json",
        "config.yaml",
    }
    assert files.items() >= mine.items() and not Path("set/step").exists()


def test_a_manifest_cannot_have_other_files_deleted(run, copy, tmp_path):
    victims = {"../thesis.txt": tmp_path / "thesis.txt", "notes.txt": copy / "notes.txt"}
    manifest = json.loads((copy / "manifest.json").read_text(encoding="utf-8"))
    for name, path in victims.items():
        path.write_bytes(b"mine")
        manifest["files"][name] = about.digest(b"mine")
    (copy / "manifest.json").write_text(json.dumps(manifest))
    assert run("build", "--out", copy, "--only", "stl").status == 0
    assert all(path.exists() for path in victims.values())


@pytest.mark.parametrize("name", ["config.yaml", "manifest.json", "guide.html"])
def test_a_file_that_is_not_ours_is_never_overwritten(run, name):
    Path(name).write_text("scale: 1 # mine")
    ran = run("build", "--out", ".")
    assert ran.status == 2 and "was not made by ttt-models" in ran.err
    assert snapshot(Path()) == {name: b"scale: 1 # mine"}


@pytest.mark.usefixtures("wide_cone")
def test_a_failed_check_explains_itself_and_writes_nothing(run, copy):
    before, ran = snapshot(copy), run("build", "--out", copy, "--set", "colors.case=red", "--json")
    assert ran.status == 1 and snapshot(copy) == before
    # 0.3 more radius lifts the tip by 0.3 / tan 20, which takes 0.55 from its gap to the 42 degree roof.
    assert (
        "FAILED nest: cone2 over cone1: 0.25 mm, must be at least 0.76 mm (out by 0.51 mm). Fix: the fault is ours"
        in ran.err
    )
    assert Image.open(json.loads(ran.out)["picture"]).size == (1400, 900)
    assert run("build", "--out", "fresh").status == 1 and not Path("fresh").exists()
    assert run("release", "--out", "fresh").status == 1 and not Path("fresh").exists()


@pytest.mark.parametrize(
    ("method", "fault", "status"), [("replace", OSError(28, "No space"), 2), ("write_bytes", KeyboardInterrupt(), 130)]
)
def test_a_fault_while_writing_leaves_the_last_build_whole(run, copy, monkeypatch, method, fault, status):
    before, real, calls = snapshot(copy), getattr(Path, method), []

    def faulty(path, *arguments):
        if path.is_relative_to(copy):  # other threads write the meshes that tests share
            calls.append(path)
            if len(calls) == 4:
                raise fault
        return real(path, *arguments)

    monkeypatch.setattr(Path, method, faulty)
    assert run("build", "--out", copy, "--only", "stl", "--clearance", "0.3").status == status
    assert snapshot(copy) == before


@pytest.mark.parametrize(
    ("victim", "number", "status"), [("build", signal.SIGTERM, 130), ("kernel", signal.SIGKILL, 2)]
)
def test_a_stopped_process_leaves_no_traceback_no_child_and_the_last_build(copy, victim, number, status):
    before = snapshot(copy)
    with psutil.Popen([COMMAND, "build", "mini", "--out", copy], stderr=subprocess.PIPE) as process:
        kernels = set()
        while process.poll() is None:  # a kernel that dies before its first job is started again, so each one is met
            with suppress(psutil.NoSuchProcess):
                for kernel in {child for child in process.children() if "popen_loky" in str(child.cmdline())} - kernels:
                    kernels.add(kernel)
                    (process if victim == "build" else kernel).send_signal(number)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == status and snapshot(copy) == before
    assert kernels and not any(kernel.is_running() for kernel in kernels)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("command", ["build", "check"])
def test_an_interrupt_that_a_library_swallows_still_stops_the_command(copy, tmp_path, command, number):
    # trimesh tries this optional import, and catches whatever it raises.
    (tmp_path / "networkx.py").write_text(f"import signal; signal.raise_signal({number:d})")
    before, arguments = snapshot(copy), ["build", "mini", "--out", copy] if command == "build" else ["check", copy]
    heard = partial(signal.signal, number, signal.SIG_DFL)  # the tests may themselves be run under nohup
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run([COMMAND, *arguments], env=environment, capture_output=True, preexec_fn=heard)
    assert (done.returncode, done.stderr.strip(), snapshot(copy)) == (130, b"", before)


def test_an_interrupt_while_the_kernel_starts_leaves_no_child(monkeypatch):
    before = multiprocessing.active_children()
    monkeypatch.setattr("ttt_gen.system.interrupts._arrived", True)
    with pytest.raises(KeyboardInterrupt), Modeller() as modeller:
        modeller.kernel.start()
    assert set(multiprocessing.active_children()) <= set(before)


def test_a_picture_that_fails_does_not_take_the_build_down(run, monkeypatch):
    monkeypatch.setattr("ttt_gen.pictures.render.render", lambda *_, **__: 1 / 0)
    ran = run("build", "--out", "set")
    assert ran.status == 0 and "could not be drawn" in ran.err
    assert Path("set/rules-card.pdf").exists() and not Path("set/preview.png").exists()


def test_without_lib3mf_there_is_a_warning_and_no_plates(run, monkeypatch):
    monkeypatch.setattr("ttt_gen.plates.threemf.available", lambda: False)
    assert "Print from the STL files" in run("build", "--out", "set").err
    assert Path("set/guide.html").exists() and not Path("set/plates").exists()


@pytest.mark.extended
def test_a_joined_emoji_builds_as_text_as_an_emblem_and_as_a_team(run):
    chosen = ("lid.text=Ida 👩‍🚀", "lid.emblem=👨‍👩‍👧", "teams.player1=❤️‍🔥", "cones.diameters=26,32")
    assert run("build", *(f"--set={each}" for each in chosen), "--out", "set").status == 0
    assert run("check", "set").status == 0
