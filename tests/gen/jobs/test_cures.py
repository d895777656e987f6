"""Every cure, taken as it is printed: the right thing moves the right way, and only the named part changes."""

import json
import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

from support import ROOT, contents, extended, resolved, snapshot
from ttt_gen.jobs import trials
from ttt_gen.system import archive
from ttt_gen.system.progress import Progress
from ttt_models import tuning
from ttt_models.errors import UserError

# What each symptom is about, and whether its cure makes that figure larger.
CURES = {
    "--cones tight": ("cone2 over cone1", True),
    "--cones loose": ("cone2 over cone1", False),
    "--holder tight": ("gap round cone-case in case-bottom", True),
    "--holder loose": ("gap round cone-case in case-bottom", False),
    "--lid tight": ("gap of case-top on case-bottom", True),
    "--lid loose": ("gap of case-top on case-bottom", False),
    "--latch stiff": ("estimated opening force of the latch", False),
    "--latch weak": ("estimated least opening force of the latch", True),
    "--x tight": ("estimated most press-in force of the X", False),
    "--x loose": ("shallowest hook on case-x", True),
}
NOTICEABLE = 0.08  # of the figure


def figure(checked, subject):
    return min(found.measured for found in checked.report.results if found.subject == subject)


@pytest.mark.parametrize("preset", ["default", "quick", "mini", extended("large")])
@pytest.mark.extended
def test_each_remedy_moves_its_own_figure_and_its_part_still_fits(checked, modeller, preset):
    start, before = resolved(preset), checked(preset)
    cures = tuning.cures(start.game, start.settings)
    assert [cure.flag for cure in cures] == list(CURES)[: 2 if preset == "quick" else None]
    for cure in cures:
        design, names = resolved(preset, f"{cure.key}={cure.value}").design(), {part.name for part in cure.parts}
        after = modeller.check(design, Progress(quiet=True))
        assert {p.name for p in design.parts if after.load(p.name).data != before.load(p.name).data} == names
        subject, larger = CURES[cure.flag]
        change = figure(after, subject) / figure(before, subject) - 1
        assert (change if larger else -change) >= NOTICEABLE, cure.flag


@pytest.mark.extended
def test_the_guide_s_command_ends_in_that_set_s_own_cover(run, modeller):
    own = ("--set", "lid.text=Ida's", "--clearance", "0.3")
    assert run("build", "mini", *own, "--only", "stl", "--out", "my set").status == 0
    before = snapshot(Path("my set/stl"))
    said = run("calibrate", "my set", "--lid", "tight").out
    command = next(line for line in said.splitlines() if "ttt-models reprint" in line)
    assert run(*shlex.split(command.partition("ttt-models ")[2])).status == 0
    looser = resolved("mini", "lid.text=Ida's", "printer.clearance=0.3", "fits.lid=0.05").design()
    cover = {"tic-tac-three_case-top.stl": modeller.model(looser)("case-top").data}
    assert snapshot(Path("my set/stl")) == before | cover != before


def test_at_the_end_of_a_range_there_is_no_part_to_print():
    start = resolved(None, "fits.latch=0.5")
    (softer,) = (each for each in tuning.cures(start.game, start.settings) if each.flag == "--latch stiff")
    assert (softer.value, softer.parts) == (None, ())


@pytest.mark.parametrize("preset", ["default", "mini", "large"])
def test_every_step_of_the_snap_test_differs(preset):
    start = resolved(preset)
    changed = (start.settings.changed({each.key: each.value}) for each in trials.snap_test(start).outcomes)
    hooks = [start.game.design(settings).sizes for settings in changed]
    assert len({sizes["latch_hook"] for sizes in hooks}) + len({sizes["x_hook"] for sizes in hooks}) == len(hooks) >= 5


@pytest.mark.extended
def test_the_firmest_latch_on_the_loosest_printer_has_room_to_open(checked):
    assert (
        figure(checked("large", "printer.clearance=0.5", "fits.latch=-0.2"), "estimated spare travel of the latch") > 0
    )


def next_command(said):
    return shlex.split(said.rpartition("Next: ttt-models ")[2])


@pytest.mark.extended
def test_a_set_from_an_earlier_design_is_told_all_that_it_must_print_and_keeps_its_files(run):
    old = contents(ROOT / "tests/stored/format-2-mini.zip")
    shutil.unpack_archive(ROOT / "tests/stored/format-2-mini.zip", "set")
    assert "Reprint only: cone2, cone3\n" in run("calibrate", "set", "--cones", "tight").out
    said = run("calibrate", "set", "--lid", "tight").out
    assert {"case-bottom", "case-top", "cone-case", "case-x"} <= set(re.search("only: (.*)", said)[1].split(", "))
    assert "cone1" not in said and run(*next_command(said)).status == 0
    assert set(old.values()) <= set(snapshot(Path("set")).values())


@pytest.mark.extended
def test_a_zip_or_a_read_only_folder_is_reprinted_elsewhere_with_its_own_flags(run, monkeypatch):
    assert run("build", "quick", "--copies", "2", "--only", "stl", "--out", "set").status == 0
    Path("my set.zip").write_bytes(archive.pack(snapshot(Path("set"))))
    writable = os.access
    monkeypatch.setattr(
        os, "access", lambda path, mode: (Path(path), mode) != (Path("set"), os.W_OK) and writable(path, mode)
    )
    for place, out in (("my set.zip", "out/my set"), ("set", "out/set")):
        ran = run(*next_command(run("calibrate", place, "--cones", "tight").out))
        manifest = json.loads(Path(out, "manifest.json").read_bytes())
        assert (manifest["order"]["copies"], manifest["settings"]["fits"]["nest"]) == (2, 0.1)
        assert "6 in orange and 6 in blue" in ran.out and not Path(out, "guide.html").exists()
    assert run("calibrate", "set", "--lid", "tight").err.endswith("It takes --cones and --slides.\n")


def test_a_fit_that_the_bed_stops_says_so():
    side = resolved().design().sizes["case"][0] + 0.21
    start = resolved(None, f"printer.bed={side}x{side + 10}x100")
    with pytest.raises(UserError, match=r"The bed is what stops this joint\. It needs a larger printer"):
        tuning.cured(start.game, start.settings, "fits.lid", "tight")
