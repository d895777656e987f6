"""What happens after the first print."""

import json
import os
import shlex
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from support import COMMAND, ROOT, contents, extended, on_plates, resolved, snapshot
from ttt_gen.system import archive

STORED = ROOT / "tests/stored"
PRESENT = ("quick", "lid.text=Ida", "teams.player2=fluted")


@pytest.fixture
def present(built, run):
    return Path(shutil.copytree(built(*PRESENT), "out/default"))


def mesh(files, part):
    return files[f"stl/tic-tac-three_{part}.stl"]


def printed_command(said, start):
    return shlex.split(next(line for line in said.splitlines() if start in line).rpartition("ttt-models ")[2])


def test_a_lost_piece_is_her_own_mesh_and_needs_no_cadquery(present, tmp_path):
    before = snapshot(present)
    (tmp_path / "cadquery.py").write_text("open('loaded', 'w')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    subprocess.run([COMMAND, "reprint", present, "cone2:1:player2"], env=environment, check=True)
    after = snapshot(present)
    assert {name for name in before if after[name] != before[name]} == {"manifest.json", "guide.html"}
    assert not Path("loaded").exists() and b'<body>\n<p id="to-print"' in after["guide.html"]
    assert after.keys() - before.keys() == {
        "reprint/README.txt",
        "reprint/plates/player2-1.3mf",
        "reprint/stl/tic-tac-three_cone2-fluted.stl",
    }
    assert after["reprint/stl/tic-tac-three_cone2-fluted.stl"] == mesh(before, "cone2-fluted")
    assert b"Medium fluted cone: 1 in blue (reprint/stl/tic-tac-three_cone2-fluted.stl)" in after["reprint/README.txt"]


def test_with_nothing_asked_it_lists_her_pieces_and_each_example_works(run, present):
    before, ran = snapshot(present), run("reprint")
    assert ran.status == 0 and "Large fluted cone" in ran.out and snapshot(present) == before
    assert [run(*printed_command(ran.out, each)).status for each in ("A lost piece", "A bad fit")] == [0, 0]


def test_a_build_keeps_a_present_whole_and_once_and_a_stock_set_not_at_all(run, present):
    redrawn = snapshot(present)
    for _ in range(2):
        ran = run("build", "quick", "--parts", "cone2:1:player2", "--out", present)
        assert snapshot(present / "kept") == {f"1/{name}": data for name, data in redrawn.items()}
        assert run(*printed_command(ran.err, "is kept in")).status == 0
        assert {name: data for name, data in snapshot(present).items() if not name.startswith("kept/")} == redrawn
    assert run(*printed_command(ran.err, "have lost")).status == 0
    assert on_plates(snapshot(present)) == {("cone2-fluted", "player2"): 1}


def test_a_cure_after_a_lost_piece_plates_the_cure(run, present, modeller):
    run("reprint", present, "cone2:1:player2")
    before, said = snapshot(present), run("calibrate", present, "--cones", "tight").out
    assert snapshot(present) == before and run(*printed_command(said, "Next")).status == 0
    after, cured = snapshot(present), modeller.model(resolved(*PRESENT, "fits.nest=0.1").design())
    assert on_plates(after) == {
        ("cone2", "player1"): 3,
        ("cone3", "player1"): 2,
        ("cone2-fluted", "player2"): 3,
        ("cone3-fluted", "player2"): 2,
    }
    assert after["reprint/stl/tic-tac-three_cone3.stl"] == mesh(after, "cone3") == cured("cone3").data
    assert snapshot(present / "kept/1") == before and run("check", present).status == 0


def test_a_set_of_0_3_0_keeps_its_board_and_holders_through_two_cures_and_then_upgrades(run, built):
    old, home = contents(STORED / "0.3.0-case.zip"), Path("out/0.3.0-case")
    ran = run("reprint", STORED / "0.3.0-case.zip", "--lid", "tight")
    assert on_plates(snapshot(home)) == {("case-top", "case"): 1, ("case-x", "player1"): 1}
    assert "The latch holds and opens" in ran.out and run("check", home).status == 0
    assert run("reprint", home, "--x", "tight").status == 0 and on_plates(snapshot(home)) == {("case-x", "player1"): 1}
    assert all(mesh(snapshot(home), part) == mesh(old, part) for part in ("case-bottom", "cone-case"))
    said = run("calibrate", home).out
    assert "Reprint only: case-bottom, cone-case\n" in said and run(*printed_command(said, "Next")).status == 0
    manifest = json.loads((home / "manifest.json").read_bytes())
    assert not manifest["shortfalls"] and (manifest["settings"]["fits"]["lid"], manifest["settings"]["fits"]["x"]) == (
        0.05,
        0.1,
    )
    assert mesh(snapshot(home), "case-bottom") == mesh(snapshot(built()), "case-bottom")


def test_a_cure_of_one_old_part_does_not_let_a_later_cure_forget_another(run):
    run("reprint", STORED / "0.3.0-case.zip", "--holder", "tight", "--out", "set")
    assert on_plates(snapshot(Path("set"))) == {("cone-case", "case"): 2}
    assert "Reprint only: case-top, case-x\n" in run("calibrate", "set", "--lid", "tight").out


def test_a_broken_older_piece_still_fails_check(run):
    run("reprint", STORED / "0.3.0-case.zip", "--lid", "tight", "--out", "set")
    shutil.copy("set/stl/tic-tac-three_cone-case.stl", "set/stl/tic-tac-three_case-bottom.stl")
    assert run("check", "set").status == 1


@pytest.mark.parametrize(
    ("name", "flags", "parts"),
    [
        extended(
            "format-1-mini.zip", ("--set", "teams.player1=fluted"), {"cone1-fluted", "cone2-fluted", "cone3-fluted"}
        ),
        extended("format-1-release.zip", ("--cones", "tight"), {"cone2", "cone3"}),
        extended("format-1-lawn.zip", ("--set", "card.language=de"), set()),
        extended("format-1-lawn.zip", ("ring:2",), {"o"}),
        extended("format-2-cord.zip", ("--upgrade",), set()),
        extended("0.3.0-lawn.zip", ("--slides", ".3"), {"grid-cross", "grid-bar", "grid-end"}),
        extended("0.4.0-picture.zip", ("--set", "lid.text=Tom"), {"case-top"}),
        extended("0.4.0-teams.zip", ("large:1:player1",), {"cone2-owl"}),
        extended("0.4.0-remix.zip", ("board", "--set", "lid.text=Hi"), {"board", "case-bottom"}),
        extended("0.5.0-cured-twice.zip", ("--x", "tight"), {"case-x"}),
        extended("0.5.0-painted.zip", ("--lid", "tight"), {"case-top"}),
        extended("0.5.0-painted.zip", ("--upgrade",), set()),
        extended("0.5.0-remix.zip", ("--cones", "tight"), {"cone2", "cone2-player2"}),
    ],
)
def test_every_stored_kind_of_set_prints_only_what_it_must_and_passes_check(run, name, flags, parts):
    assert run("reprint", STORED / name, *flags, "--out", "set").status == 0
    assert {part for part, _ in on_plates(snapshot(Path("set")))} == parts and run("check", "set").status == 0


def test_an_older_zip_is_pointed_to_the_later_set(run, present):
    Path("mine.zip").write_bytes(archive.pack(snapshot(present)))
    assert [run("reprint", "mine.zip", piece).status for piece in ("small:1", "board")] == [0, 0]
    assert on_plates(snapshot(Path("out/mine")), "reprint/earlier/plates/") == {("cone1", "player1"): 1}
    assert [run("reprint", "mine.zip", "--cones", "tight").status for _ in range(2)] == [0, 2]
    before, ran = snapshot(Path("out/mine")), run("reprint", "mine.zip", "large:1")
    assert ran.status == 2 and snapshot(Path("out/mine")) == before
    assert "run: ttt-models reprint out/mine large:1." in ran.err


@pytest.mark.parametrize("solid", [True, extended(False)], ids=["STEP", "only its STL"])
def test_a_remix_of_0_3_0_builds_with_its_own_cone_and_comes_back_from_kept(run, solid):
    old = {name: data for name, data in contents(STORED / "0.3.0-remix.zip").items() if solid or "step" not in name}
    Path("old.zip").write_bytes(archive.pack(old))
    assert run("build", "old.zip", "--only", "stl", "--out", "set").status == 0
    redrawn, (was, now) = (
        snapshot(Path("set")),
        (json.loads(each["manifest.json"])["parts"][-1] for each in (old, snapshot(Path("set")))),
    )
    assert now["own"] and now["estimated_grams"] == pytest.approx(was["estimated_grams"], abs=0.03)
    assert run("build", "quick", "--only", "stl", "--out", "set").status == 0
    assert mesh(snapshot(Path("set")), "cone3") != mesh(redrawn, "cone3")
    assert run("build", "set/kept/1/config.yaml", "--only", "stl", "--out", "again").status == 0
    assert snapshot(Path("again")) == redrawn


def test_an_edit_of_her_config_is_a_change_of_mind(run, present):
    (present / "config.yaml").write_bytes((present / "config.yaml").read_bytes().replace(b"Ida", b"Tom"))
    assert run("reprint", present).status == 0 and on_plates(snapshot(present)) == {("case-bottom", "case"): 1}


def test_what_she_saved_or_edited_among_the_last_reprint_is_kept_however_large(run, present):
    run("reprint", present, "small:1")
    (present / "reprint/plates/sliced.gcode").write_text("mine")
    with (present / "reprint/README.txt").open("a") as note:
        note.write("Printed on Monday")
    with (present / "reprint/film.mp4").open("wb") as film:
        film.truncate(200 * 2**20)
    assert run("reprint", present, "board").status == 0
    kept = present / "kept/1/reprint"
    assert (kept / "plates/sliced.gcode").read_text() == "mine" and (kept / "film.mp4").stat().st_size == 200 * 2**20
    assert (kept / "README.txt").read_text("utf-8").endswith("Monday")
    assert not [*present.glob("reprint/**/*.gcode"), *present.glob("reprint/*.mp4")]
    assert run("build", present / "kept/1").status == 0


@pytest.mark.parametrize(
    ("word", "part"),
    [
        ("lid", "case-top"),
        ("Cover", "case-top"),
        ("emblem", "case-x"),
        ("holder", "cone-case"),
        ("tic-tac-three_cone3.stl", "cone3"),
    ],
)
def test_a_part_has_one_set_of_names(run, copy, word, part):
    assert [each.name for each in resolved().design().parts_called(word)] == [part]
    run("reprint", copy, f"{word}:1")
    assert Counter(name for name, _ in on_plates(snapshot(copy)).elements()) == {part: 1}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("cone2:1:player2",), "Name your set first"),
        (("out/default", "bord"), "Did you mean board?"),
        (("out/default", "--lid", "tight"), "It takes --cones and --slides"),
        (("out/default", "--set", "scale=9"), "out of range"),
    ],
)
def test_a_refused_reprint_writes_nothing(run, present, arguments, message):
    before, ran = snapshot(Path()), run("reprint", *arguments)
    assert (ran.status, snapshot(Path())) == (2, before) and message in ran.err
