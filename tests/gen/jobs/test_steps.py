"""A reprint lists what was asked for, keeps what may not have been printed, and guesses at nothing."""

import io
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import trimesh

from support import COMMAND, ROOT, contents, on_plates, resolved, snapshot
from ttt_gen.measure.body import Body
from ttt_gen.output import keeping
from ttt_models import tuning

STORED = ROOT / "tests/stored"
COVER, X, HOLDER = ("case-top", "case"), ("case-x", "player1"), ("cone-case", "case")


@pytest.fixture
def mine(built, run):
    return Path(shutil.copytree(built(), "S"))


@pytest.fixture
def quick(built, run):
    return Path(shutil.copytree(built("quick"), "S"))


def lists(folder):
    files = snapshot(folder)
    return on_plates(files), on_plates(files, "reprint/earlier/plates/")


def essence(folder):
    return keeping.essence(snapshot(folder))


def record(folder):
    return json.loads((folder / "manifest.json").read_bytes())


def advised(said):
    """The last command that it gives."""
    return shlex.split(said.rpartition("ttt-models ")[2].partition("\n")[0])


def scale(file, by):
    mesh = trimesh.load(io.BytesIO(file.read_bytes()), "stl").apply_scale(by)
    file.write_bytes(file.read_bytes()[:80] + mesh.export(file_type="stl")[80:])


@pytest.mark.parametrize(
    "printer",
    [
        ("--set", "printer.nozzle=0.6"),
        ("--set", "printer.material=petg"),
        ("--slides", "0.3"),
        ("--printer", "core one", "--set", "printer.material=petg"),
        ("--printer", "other.yaml"),
    ],
    ids=" ".join,
)
@pytest.mark.extended
def test_a_piece_for_another_printer_is_one_piece_and_her_set_stays(run, mine, printer):
    Path("other.yaml").write_text("printer: {clearance: 0.3}\nfits: {lid: 0.1}")
    before = essence(mine)
    assert run("reprint", mine, "holder:1", *printer).status == 0
    assert lists(mine) == ({HOLDER: 1}, {}) and essence(mine) == before and not (mine / "kept").exists()
    assert (mine / "reprint/stl/tic-tac-three_cone-case.stl").read_bytes() == before["stl/tic-tac-three_cone-case.stl"]


@pytest.mark.extended
def test_a_cone_goes_on_a_bed_that_the_cover_would_not_fit(run, mine):
    assert run("reprint", mine, "cone1:1:orange", "--printer", "110x110x110").status == 0
    model = contents(mine / "reprint/plates/player1-1.3mf")["3D/3dmodel.model"].decode()
    place = re.search(r'<item [^>]*transform="(.*?)"', model)[1].split()[9:11]
    assert list(map(float, place)) == pytest.approx([55, 55], abs=0.1)
    before, ran = snapshot(mine), run("reprint", mine, "cover", "--printer", "110x110x110")
    assert "case-top is too large for the 110 x 110 mm bed" in ran.err and snapshot(mine) == before


@pytest.mark.extended
def test_she_is_told_if_a_piece_will_be_weaker_or_has_walls_too_thin_for_that_nozzle(run, mine):
    assert "under two lines of a 0.8 mm nozzle" in run("reprint", mine, "cover", "--set", "printer.nozzle=0.8").out
    assert "under two lines" in (mine / "reprint/README.txt").read_text("utf-8")
    assert (
        "in ASA, from this nozzle, it will be weaker"
        in run("reprint", mine, "holder:1", "--set=printer.material=asa").out
    )
    assert "weaker" not in run("reprint", mine, "holder:1", "--printer", "p1s").out


@pytest.mark.extended
def test_a_piece_that_would_leave_its_joint_s_margin_is_drawn_for_the_mean_clearance(run, modeller):
    run("build", "--clearance", "0.1", "--set", "fits.lid=-0.15", "--only", "stl", "--out", "S")
    before, ran = essence(Path("S")), run("reprint", "S", "cover", "--slides", "0.5")
    mean = modeller.model(resolved(None, "printer.clearance=0.3", "fits.lid=-0.15").design())("case-top")
    assert Path("S/reprint/stl/tic-tac-three_case-top.stl").read_bytes() == mean.data and "its fit is moved" in ran.out
    assert lists(Path("S")) == ({COVER: 1}, {}) and essence(Path("S")) == before
    ran = run("reprint", "S", "board", "--slides", "0.5", "--printed")
    assert "Cover and latch: this printer's clearance is so far" in ran.out and lists(Path("S"))[0].total() == 1


@pytest.mark.extended
def test_an_edited_mesh_is_named_and_can_be_put_back(run, quick):
    run("reprint", quick, "--cones", "tight")
    before, file = snapshot(quick), quick / "stl/tic-tac-three_cone1.stl"
    scale(file, 1.2)
    edited, ran = snapshot(quick), run("reprint", quick, "--set", "colors.player1=red")
    assert ran.status == 2 and f"{file} has been edited" in ran.err and snapshot(quick) == edited
    assert run("check", quick).status == 1 and run(*advised(ran.err)).status == 0
    assert snapshot(quick).items() >= before.items() and edited["stl/" + file.name] in snapshot(quick).values()


@pytest.mark.parametrize("command", ["check", "reprint"])
@pytest.mark.parametrize("lost", ["manifest.json", "config.yaml", "stl/tic-tac-three_cone2.stl"])
@pytest.mark.extended
def test_a_cured_set_that_loses_a_file_is_never_taken_for_the_one_that_is_kept(run, quick, command, lost):
    run("reprint", quick, "--cones", "tight")
    cured = essence(quick)
    (quick / lost).replace(quick / "renamed")
    arguments = (command, quick, *(["large:1"] if command == "reprint" else []))
    ran = run(*arguments)
    assert "kept" not in ran.out
    if lost != "config.yaml":
        assert ran.status == 2 and f"{quick / lost} is missing" in ran.err
        assert run(*advised(ran.err)).status == 0 and run(*arguments).status == 0
    assert ran.status == 0 or lost != "config.yaml"
    assert essence(quick).items() <= cured.items() and record(quick)["settings"]["fits"]["nest"] == 0.1


@pytest.mark.extended
def test_a_mesh_of_an_old_version_that_cannot_be_made_again_says_what_can_be_done(run):
    shutil.unpack_archive(STORED / "0.3.0-case.zip", "S")
    Path("S/stl/tic-tac-three_case-top.stl").unlink()
    ran = run(*advised(run("check", "S").err))
    assert "drawn by another version" in ran.err and run(*advised(ran.err)).status == run("check", "S").status == 0


@pytest.mark.extended
def test_a_new_cover_stays_on_offer_until_she_has_printed_it(run, mine):
    picture = ROOT / "tests/pictures/drawing-on-paper.jpg"
    assert "Cover: it changes too. Its window" in run("reprint", mine, "--set", f"lid.emblem={picture}").out
    assert lists(mine) == ({COVER: 1, X: 1}, {}) and str(picture.parent) not in (mine / "manifest.json").read_text()
    run("reprint", mine, "--set", "lid.turn=90")
    assert lists(mine) == ({X: 1}, {COVER: 1})
    note = (mine / "reprint/README.txt").read_text("utf-8")
    assert all(
        (mine / file).is_file() and file.startswith("reprint/") for file in re.findall(r"[\w/-]+\.(?:3mf|stl)", note)
    )
    assert "reprint/earlier/plates/case-1.3mf" in note and b'href="reprint/README.txt"' in snapshot(mine)["guide.html"]
    assert "nothing to print" in run("reprint", mine, "--printed").out
    assert not (mine / "reprint").exists() and b"to-print" not in snapshot(mine)["guide.html"]


@pytest.mark.parametrize("then", [("--printer", "a1 mini"), ("--printer", "90x90x90"), ("--set", "colors.player1=red")])
@pytest.mark.extended
def test_another_bed_or_colour_keeps_the_list(run, quick, then):
    run("reprint", quick, "--cones", "tight")
    before, plate = lists(quick), (quick / "reprint/plates/player1-1.3mf").read_bytes()
    ran = run("reprint", quick, *then)
    assert "nothing to print" not in ran.out and lists(quick) == before and before[0].total() == 10
    assert (quick / "reprint/plates/player1-1.3mf").read_bytes() != plate


@pytest.mark.extended
def test_the_two_lists_together_have_every_copy_of_a_part(run, quick):
    run("reprint", quick, "--cones", "tight")
    run("reprint", quick, "medium:1:blue")
    now, earlier = lists(quick)
    assert (now, earlier["cone2", "player2"], earlier.total()) == ({("cone2", "player2"): 1}, 2, 9)
    shutil.rmtree(quick / "reprint")
    assert run("reprint", quick).status == 0 and lists(quick) == (now, earlier)


@pytest.mark.extended
def test_a_printer_that_is_given_with_a_piece_is_not_for_the_earlier_list(run, quick):
    run("reprint", quick, "board")
    run("reprint", quick, "small:1", "--set", "printer.material=petg", "--printer", "90x90x90")
    note = (quick / "reprint/README.txt").read_text("utf-8")
    assert re.findall(r"bed of (\d+).*\n.* in (\w+),", note) == [("90", "PETG"), ("220", "PLA")]
    assert "You last asked for these on another printer: Small cone." in run("reprint", quick, "large:1").out


@pytest.mark.extended
def test_a_lost_cover_that_is_cured_at_once_is_still_lost_if_she_goes_back(run, mine):
    run("reprint", mine, "cover", "--lid", "tight")
    run("reprint", mine, "--lid", "loose")
    assert lists(mine) == ({COVER: 1}, {})


@pytest.mark.extended
def test_bringing_a_set_back_keeps_the_steps_of_the_one_that_it_replaces(run, quick):
    for flags in (("--cones", "tight"), ("--cones", "loose"), ("board",)):
        run("reprint", quick, *flags)
    before, ran = snapshot(quick), run("build", quick / "kept/2")
    assert run(*advised(ran.err)).status == 0 and snapshot(quick).items() >= before.items()


@pytest.mark.extended
def test_a_build_over_a_set_with_pieces_to_print_says_how_to_change_that_set_and_keep_its_list(run, quick):
    run("reprint", quick, "board")
    change = ("--set", "fits.nest=0.1")
    said = run("build", quick, "--out", quick, *change).err
    assert not (quick / "reprint").exists() and "pieces still to print" in said
    assert run(*advised(said.splitlines()[-1]), *change).status == 0
    assert lists(quick)[1] == {("case-bottom", "case"): 1} and record(quick)["settings"]["fits"]["nest"] == 0.1


@pytest.mark.extended
def test_restoring_touches_only_meshes_and_undoes_no_cure(run, quick):
    shutil.make_archive("first", "zip", quick)
    run("reprint", "first.zip", "--cones", "tight")
    before = snapshot(Path("out"))
    assert run("reprint", "first.zip", "--restore").status == 0 and snapshot(Path("out")) == before
    assert "run: ttt-models reprint out/first" in run("calibrate", "first.zip", "--cones", "tight").err.replace(
        "\\", "/"
    )
    (quick / "config.yaml").write_text("case: {cover: false}\nlid: {text: Hi}")
    (quick / "stl/tic-tac-three_cone1.stl").write_text("junk")
    assert run(*advised(run("check", quick).err)).status == 0 and "Hi" in (quick / "config.yaml").read_text()


def test_a_short_step_is_taken_back_exactly():
    cured = resolved(None, "fits.x=-0.08")
    assert tuning.cured(cured.game, cured.settings, "fits.x", "tight") == 0


@pytest.mark.extended
def test_another_bed_does_not_cut_a_lawn_grid_anew(run, built):
    home = Path(shutil.copytree(built("lawn"), "S"))
    before = essence(home)
    assert "nothing to print" in run("reprint", home, "--printer", "a1 mini").out and essence(home) == before


@pytest.mark.extended
def test_building_the_same_set_again_keeps_its_lists(run, quick):
    run("reprint", quick, "small:1")
    before = snapshot(quick)
    (quick / "preview.png").unlink()
    assert run("build", quick, "--out", quick).status == 0 and snapshot(quick) == before


@pytest.mark.extended
def test_a_kept_set_is_as_it_was_before_its_config_was_edited(run, built):
    home = Path(shutil.copytree(built("quick", "colors.player1=red"), "S"))
    before = snapshot(home)
    edited = before["config.yaml"].replace(b"nest: 0", b"nest: 0.1 # looser")
    (home / "config.yaml").write_bytes(edited)
    assert run("reprint", home).status == run("build", home / "kept/1").status == 0
    assert {name: data for name, data in snapshot(home).items() if not name.startswith("kept/")} == before
    assert edited in snapshot(home).values()


@pytest.mark.extended
def test_a_kept_set_is_built_afresh_if_any_flag_is_given(run, quick):
    run("reprint", quick, "--cones", "tight")
    assert run("build", quick / "kept/1", "--draft", "--only", "stl").status == 0
    assert not (quick / "guide.html").exists() and record(quick)["settings"]["fits"]["nest"] == 0


@pytest.mark.extended
def test_calibrate_saves_a_set_s_tuning_once(run, quick):
    run("reprint", quick, "--cones", "tight", "--slides", "0.25")
    before, ran = snapshot(quick), run("calibrate", quick, "--out", "my-printer.yaml")
    assert ran.status == 0 and snapshot(quick) == before and "reprint" not in ran.out
    assert resolved("quick", printer="my-printer.yaml").settings == resolved(str(quick)).settings


@pytest.mark.extended
def test_a_set_s_config_gives_the_same_list_as_its_folder(run):
    shutil.unpack_archive(STORED / "0.3.0-case.zip", "S")
    said = [run("calibrate", path, "--lid", "tight").out for path in ("S", "S/config.yaml")]
    assert said[0] == said[1] and "Reprint only: case-top, case-x\n" in said[0]


@pytest.mark.parametrize("preset", ["default", "mini"])
@pytest.mark.extended
def test_a_cure_that_would_cut_another_back_is_refused_until_she_agrees(run, preset):
    run("build", preset, "--only", "stl", "--out", "S")
    run("reprint", "S", "--latch", "stiff")
    before = snapshot(Path("S"))
    for command in ("calibrate", "reprint"):
        ran = run(command, "S", "--lid", "tight")
        assert ran.status == 2 and "fits.latch would be cut back" in ran.err and snapshot(Path("S")) == before
    done = run(*advised(ran.err))
    assert done.status == 0 and "is taken as" not in done.err and record(Path("S"))["settings"]["fits"]["lid"] == 0.05


@pytest.mark.extended
def test_a_new_clearance_says_which_cures_are_still_added_and_how_to_drop_them(run, quick):
    run("reprint", quick, "--cones", "tight")
    (line,) = (line for line in run("reprint", quick, "--slides", "0.25").out.splitlines() if "still added" in line)
    assert "fits.nest=0.1" in line and run(*advised(line)).status == 0
    assert resolved(str(quick)).settings == resolved("quick", "printer.clearance=0.25").settings


@pytest.mark.extended
def test_going_back_needs_no_piece_that_she_has_had(run, mine):
    run("reprint", mine, "--lid", "tight")
    assert "Cover: this is the one that you had at first" in run("reprint", mine, "--lid", "loose").out
    assert lists(mine) == ({}, {})
    assert "an earlier step listed this very one" in run("reprint", mine, "--lid", "tight").out
    run("reprint", mine, "--printed", "--lid", "loose")
    assert "you have printed this one before" in run("reprint", mine, "--lid", "tight").out and lists(mine) == ({}, {})
    steps = re.findall(r"(?m)^  (\d) +(\w+ \w+).*?(S/kept/\d)?$", run("reprint", mine).out.replace("\\", "/"))
    assert steps[:2] == [("1", "lid tight", "S/kept/1"), ("2", "lid loose", "S/kept/2")] and len(steps) == 5


@pytest.mark.extended
def test_two_reprints_at_once_both_count(run, quick):
    both = [
        subprocess.Popen([COMMAND, "reprint", quick, *flags]) for flags in (["--cones=tight"], ["--set=lid.text=Hi"])
    ]
    assert [each.wait() for each in both] == [0, 0]
    settings = record(quick)["settings"]
    assert (settings["fits"]["nest"], settings["lid"]["text"]) == (0.1, "Hi") and sum(map(len, lists(quick))) == 5


KILLED = """
import os, sys
from pathlib import Path
from ttt_gen.system import swapping

def move(*arguments, real=swapping._move, count=iter(range(int(sys.argv[1]), -1, -1))):
    real(*arguments) if next(count) else os._exit(9)

new = {path.relative_to("after").as_posix(): path.read_bytes() for path in Path("after").rglob("*") if path.is_file()}
swapping._move = move
swapping.swap(Path("S"), new, gone=[], moved={})
"""


@pytest.mark.parametrize("share", [0, 0.3, 0.6, 0.95])
@pytest.mark.extended
def test_the_next_command_finishes_a_reprint_that_was_killed_among_its_moves(run, quick, share):
    shutil.copytree(quick, "after")
    run("reprint", "after", "--cones", "tight")
    moves = len(snapshot(quick)) + len(snapshot(Path("after")))
    assert subprocess.run([sys.executable, "-c", KILLED, str(int(share * moves))]).returncode == 9
    assert "These are still listed" in run("reprint", quick).out and snapshot(quick) == snapshot(Path("after"))


@pytest.mark.extended
def test_a_draft_s_pieces_are_marked_as_unchecked_and_no_change_excuses_them(run):
    Path("set.yaml").write_text(
        f"case: {{cover: false}}\nown: [{{part: cone3, file: {ROOT}/tests/steps/cone3-with-ears.step}}]\nscale: 0.9"
    )
    assert run("build", "set.yaml", "--draft", "--out", "S").status == 1
    ran = run("reprint", "S", "cone3:1")
    assert ran.status == 1 and "unchecked draft" in ran.err and "UNCHECKED" in Path("S/reprint/README.txt").read_text()
    assert b"UNCHECKED" in contents("S/reprint/plates/player1-1.3mf")["3D/3dmodel.model"]
    assert run("reprint", "S", "--set", "colors.player1=red").status == run("check", "S").status == 1


@pytest.mark.extended
def test_an_old_draft_s_failure_is_not_taken_for_an_earlier_design(run, quick):
    file, listed = quick / "stl/tic-tac-three_cone1.stl", record(quick)
    scale(file, 1.2)
    part = next(part for part in listed["parts"] if part["name"] == "cone1")
    part |= {"sha256": Body("", file.read_bytes()).digest, "key": ""}
    (quick / "manifest.json").write_text(json.dumps(listed))
    report = json.loads(run("check", quick, "--json").out)
    (quick / "manifest.json").write_text(
        json.dumps(listed | {"checks": report["checks"], "draft": True, "program": ""})
    )
    assert run("reprint", quick, "--set", "colors.player1=red").status == run("check", quick).status == 1


@pytest.mark.extended
def test_an_old_lawn_set_keeps_its_own_sizes(run):
    old = json.loads(contents(STORED / "format-1-lawn.zip")["manifest.json"])["sizes"]["grid"]
    assert run("reprint", STORED / "format-1-lawn.zip", "--set", "guide.language=de", "--out", "S").status == 0
    assert record(Path("S"))["sizes"]["grid"] == old != list(resolved("S").design().sizes["grid"])


@pytest.mark.extended
def test_what_0_5_0_listed_stays_on_offer_and_its_kept_sets_are_its_steps(run):
    shutil.unpack_archive(STORED / "0.5.0-cured-twice.zip", "S")
    before, _ = lists(Path("S"))
    assert re.findall(r"0\.5\.0 .*kept.(\d)", run("reprint", "S").out) == ["1", "2"]
    assert run("reprint", "S", "x").status == 0 and lists(Path("S")) == ({X: 1}, before)


@pytest.mark.parametrize(("typed", "role"), [("blue", "player2"), ("Dark-Orange", "player1"), ("player1", "player1")])
@pytest.mark.extended
def test_a_piece_s_colour_is_her_own_word_for_it(run, built, typed, role):
    home = Path(shutil.copytree(built("quick", "colors.player1=dark orange"), "S"))
    assert run("reprint", home, f"small:1:{typed}").status == 0 and lists(home)[0] == {("cone1", role): 1}


@pytest.mark.extended
@pytest.mark.parametrize("page", ["tuning.md", "reprinting.md"])
def test_every_command_in_the_manual_runs_as_written(run, built, page):
    """In order, on one set. A command in a table or a sentence counts too."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    commands = [found[1] or found[2] for found in re.finditer(r"(?m)`ttt-models ([^`]+)`|^ *ttt-models (.+)$", text)]
    shutil.copytree(built(), "out/default")
    shutil.copy(ROOT / "tests/pictures/drawing-on-paper.jpg", "cat.jpg")
    assert len(commands) >= 6
    for command in commands:
        ran = run(*shlex.split(command.replace("SET", "out/default")))
        assert ran.status == 0, (command, ran.err)
    assert run("check", "out/default").status == 0
