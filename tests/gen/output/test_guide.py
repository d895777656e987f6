"""The guide, as someone follows it who has never seen the project."""

import html
import json
import re
import shlex
from pathlib import Path

import pytest

from support import resolved, snapshot
from ttt_gen.jobs import build
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.output.origin import on_github
from ttt_gen.system.progress import Progress
from ttt_models import spare_parts

pytestmark = pytest.mark.extended


def words(folder):
    page = Path(folder, "guide.html").read_text(encoding="utf-8").partition("<body>")[2]
    return html.unescape(re.sub(r"<[^>]*>", "", page))


def links(folder):
    return re.findall(r'href="(?!data:|#)([^"]*)"', Path(folder, "guide.html").read_text(encoding="utf-8"))


def test_it_has_its_coupon_and_names_no_flag_before_the_end_and_no_place_that_she_cannot_find(built):
    folder = built()
    assert "coupon/coupon.3mf" in links(folder) and all((folder / link).is_file() for link in links(folder))
    for_a_beginner, commands = words(folder).split("Commands and settings")
    assert not re.search(r"--\w|\w\.\w+=|ttt-models [a-z]", for_a_beginner) and "The joints" in commands
    assert for_a_beginner.count("open it in your slicer") == for_a_beginner.count("brim") == 1
    assert not re.search("GitHub|Custom set|download site|spare", words(folder))


def test_its_command_for_her_number_keeps_her_set_her_printer_and_her_copies(run, monkeypatch):
    hers = ("--printer", "a1 mini", "--set", "guide.language=de")
    assert run("build", "quick", *hers, "--copies", "3", "--out", "set").status == 0
    assert run("coupon", *hers, "--out", "alone").status == 0
    assert snapshot(Path("alone")) == snapshot(Path("set/coupon"))
    note, before = Path("set/coupon/coupon.txt").read_text(encoding="utf-8"), resolved("set").settings
    command = re.search("ttt-models (build .*)", words("set"))[1]
    assert "Stift" in note and command in note
    monkeypatch.chdir("set")
    assert run(*shlex.split(command)).status == 0
    assert resolved(".").settings == before.changed({"printer.clearance": 0.25})
    assert json.loads(Path("manifest.json").read_bytes())["order"]["copies"] == 3
    assert run("build", ".", "--copies", "1", "--only", "stl", "--out", ".").status == 0
    assert json.loads(Path("manifest.json").read_bytes())["order"]["copies"] == 1 and not list(Path().glob("coupon/*"))


def test_a_coupon_that_does_not_fit_the_bed_is_left_out_and_she_is_told(modeller, capsys):
    tiny = resolve(Request("quick", assignments=["printer.bed=55x55x90"]), buildable=False)
    assert build.start_coupon(tiny, modeller)(Progress()) == {}
    assert "The coupon is left out. bed:" in capsys.readouterr().err


def test_a_second_printer_is_refused_with_a_command_that_keeps_both(run):
    assert run("calibrate", "--slides", "0.3", "--out", "mine.yaml").status == 0
    refused = run("config", "--printer", "a1 mini", "--printer", "mine.yaml")
    assert refused.status == 2 and run(*shlex.split(refused.err.rpartition("ttt-models ")[2])).status == 0
    both = resolved(printer="mine.yaml").settings
    assert (both.clearance, both.bed.width) == (0.3, 180)


def test_a_batch_prints_one_whole_set_and_then_colour_by_colour_in_the_order_of_its_names(run, built):
    ran = run("build", "--copies", "4", "--out", "set")
    plates, one = (json.loads(Path(each, "manifest.json").read_bytes())["plates"] for each in ("set", built()))
    assert [plate["pieces"] for plate in plates[: len(one)]] == [plate["pieces"] for plate in one]
    rest = [plate["color"] for plate in plates[len(one) :]]
    assert rest == sorted(rest, key=rest.index) and not any("first_set" in plate for plate in plates[len(one) :])
    for color in set(rest):
        files = [plate["file"] for plate in plates if plate["color"] == color]
        assert files == [f"plates/{color}-{number}.3mf" for number in range(1, len(files) + 1)]
    shown = [link for link in links("set") if link.startswith("plates/")]
    assert shown == [plate["file"] for plate in plates if plate["file"] in shown]
    assert all("4 sets, of about 146 g each" in each for each in (ran.out, words("set")))


def test_made_by_the_form_it_links_to_the_project_and_to_her_own_form(run, monkeypatch):
    cured = ("build", "quick", "--set", "fits.nest=0.1", "--out", "set")
    assert run(*cured).status == 0 and on_github() is None
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://github.com")
    monkeypatch.setenv("GITHUB_REPOSITORY", "her/copy")
    monkeypatch.setenv("TTT_MODELS_HOME", "Makers/ttt")
    assert run(*cured).status == 0
    assert "put printer.clearance=0.20 fits.nest=0.1, and" in words("set") and "fits.nest=0.2" in words("set")
    assert "cones-looser" not in words("set")
    assert {link for link in links("set") if link.startswith("https:")} == {
        "https://github.com/Makers/ttt",
        "https://github.com/Makers/ttt/issues/new?template=print-report.yml",
        "https://makers.github.io/ttt/",
        "https://github.com/her/copy/actions/workflows/custom-set.yml",
    }
    assert "Keep this folder, or its zip" in words("set") and "90 days" in words("set")


def test_a_spare_knows_which_of_its_cures_conflict():
    mini = resolved("mini")
    by_label = {spare.label: spare for spare in spare_parts.spares(mini.game, mini.settings)}
    both, agreeing = by_label["lid-looser_latch-softer"], by_label["lid-tighter_latch-softer"]
    lid, latch = both.cures
    assert both.weakened == both.further(lid)[1] == [latch]
    assert agreeing.weakened == agreeing.further(agreeing.cures[0])[1] == []
