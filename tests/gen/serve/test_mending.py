"""A tab that is about one printed set."""

import json
from pathlib import Path

import pytest

from support import ROOT, Tab, on_plates, resolved, saved_project, snapshot
from ttt_gen.output.keeping import essence
from ttt_gen.serve import links, mending, opening
from ttt_gen.serve.choices import Choices
from ttt_gen.system import archive
from ttt_models import tuning
from ttt_models.errors import UserError

pytestmark = pytest.mark.extended
STORED = ROOT / "tests/stored"


@pytest.fixture
def tab(modeller, monkeypatch):
    monkeypatch.setattr("ttt_gen.pictures.glb.model", lambda *_: None)
    return Tab(modeller)


def zipped(folder, tmp_path):
    (path := tmp_path / "mine.zip").write_bytes(archive.pack(snapshot(folder)))
    return opening.file(path)(Choices("lawn", {"printer.clearance": "0.4"}))


def listed(found):
    """What the page says, which must be what the zip has."""
    said = {(part.name, role): count for part in found.now.parts for role, count in part.copies.items()}
    named = {file for part in found.now.parts for file in found.now.files_with(part)}
    assert said == on_plates(found.files) and named == {n for n in found.files if n.startswith("reprint/plates/")}
    return said


def test_a_piece_for_another_printer_leaves_her_set_as_it_is(tab, built, tmp_path):
    choices = zipped(built(), tmp_path).mended(lost={"cone1:player2": 2})
    choices = opening.printer("110x110x110")(choices).by_hand("printer.nozzle", "0.6")
    found = tab.offer(links.read(links.write(choices))[0])
    assert listed(found) == {("cone1", "player2"): 2} and found.name.startswith("mine-step-1-2-small-cone-again-on-")
    assert (
        essence(found.files) == essence(snapshot(built())) and b"110 \xc3\x97 110" in found.files["reprint/README.txt"]
    )


def test_a_change_that_needs_the_larger_printer_takes_it(built, tmp_path):
    choices = zipped(built("quick"), tmp_path).by_hand("scale", "2.5")
    with pytest.raises(UserError, match="too large"):
        mending.wish(choices)
    wish = mending.wish(opening.printer("400x400x400")(choices))
    assert wish.resolved.settings.bed.width == 400 and not wish.elsewhere
    assert "whole set takes this printer" in wish.resolved.warnings[0]


def test_what_was_said_of_a_part_goes_with_that_part(built, tmp_path):
    asked = {
        "lost": {"case-top:case": 1, "cone1:player1": 1},
        "complaints": {"fits.lid": "tight", "fits.nest": "tight"},
    }
    wish = mending.wish(zipped(built(), tmp_path).mended(**asked).by_hand("case.cover", False))
    assert wish.pieces == "cone1:1:player1" and tuning.cures_in(wish.resolved.settings) == {"fits.nest": 0.1}


def test_a_file_that_only_tunes_is_for_her_set_and_a_config_is_not(built, tmp_path):
    choices, file = zipped(built("quick"), tmp_path), tmp_path / "tuned.yaml"
    file.write_text("printer: {clearance: 0.3}\nfits: {nest: 0.1}\n", "utf-8")
    wish = mending.wish(opening.file(file)(choices))
    assert wish.resolved.settings == resolved("quick", printer=str(file)).settings and not wish.elsewhere
    file.write_text("scale: 1.2\n", "utf-8")
    with pytest.raises(UserError, match="describes a new set"):
        opening.file(file)(choices)


def test_four_copies_are_cured_four_times_over_and_the_list_stays_until_she_has_printed_it(tab, run):
    assert run("build", "quick", "--copies", "4", "--only", "stl", "--out", "four").status == 0
    choices = zipped(Path("four"), Path()).mended(complaints={"fits.nest": "tight"})
    found = tab.offer(choices)
    assert sum(listed(found).values()) == 4 * 10 and listed(tab.offer(choices)) == listed(found)
    next_day = mending.of_files(found.files, found.name, 4)
    assert listed(tab.offer(next_day)) == listed(found)
    after = tab.offer(next_day.mended(printed=True, lost={"cone1:player1": 12}))
    assert (
        listed(after) == {("cone1", "player1"): 12}
        and after.name == "mine-step-2-12-small-cone-again-all-printed-so-far.zip"
    )
    assert json.loads(after.files["manifest.json"])["order"]["copies"] == 4
    assert mending.as_a_new_set(choices).shown["copies"] == "4"


def test_a_lawn_joint_is_cured_as_reprint_cures_it(tab, run, built):
    found = tab.offer(zipped(built("lawn"), Path()).mended(clearance=0.3))
    assert run("reprint", "mine.zip", "--slides", "0.3", "--out", "cured").status == 0
    assert found.files == snapshot(Path("cured")) and listed(found)


def test_with_no_zip_it_assumes_the_set_on_show(tab):
    found = tab.offer(mending.assumed(resolved("quick", "colors.player1=red")).mended(lost={"cone2:player1": 1}))
    assert listed(found) == {("cone2", "player1"): 1} and b"red" in found.files["config.yaml"]


def test_a_link_whose_zip_has_gone_keeps_its_settings_and_asks_for_the_zip(built, tmp_path):
    choices = zipped(built("quick"), tmp_path)
    mending.path(choices.mending).unlink()
    assert links.read(links.write(choices)) == (Choices("quick"), links.FORGOTTEN)


@pytest.mark.parametrize("name", ["0.3.0-lawn.zip", "format-1-release.zip", "0.5.0-cured-twice.zip"])
def test_a_stored_set_gives_her_own_mesh_for_a_lost_piece(tab, name):
    choices = opening.file(STORED / name)(Choices())
    old = mending.opened(mending.path(choices.mending))
    piece = old.spec.parts[-1].piece
    found = tab.offer(choices.mended(lost={f"{piece.part}:{piece.color}": 1}))
    assert listed(found) == {(piece.part, piece.color): 1}
    assert old.load(piece.part).data in [data for file, data in found.files.items() if file.startswith("reprint/stl")]


@pytest.mark.parametrize(("bed", "has_one"), [(["256", "256", "200"], True), (["200", "256", "250"], False)])
def test_a_project_is_promised_only_if_the_zip_has_one(tab, tmp_path, bed, has_one):
    found = tab.offer(opening.printer(saved_project(tmp_path, {}))(Choices("quick")).by_hand("printer.bed", bed))
    assert bool(found.now.planned_project.accounts) == ("project.3mf" in found.files) == has_one
    assert found.now.planned_project.notes == json.loads(found.files["manifest.json"])["project_notes"]
