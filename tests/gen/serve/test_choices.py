"""What a tab has chosen, its address, and the files that are opened into it."""

import json
import re
from dataclasses import replace

import pytest

from support import ROOT, contents, resolved, saved_project
from ttt_gen.config import bundled
from ttt_gen.serve import links, opening, tuner
from ttt_gen.serve.choices import Choices
from ttt_gen.system import archive
from ttt_models.errors import UserError

STORED = ROOT / "tests/stored"


def settings(choices):
    """As a reload has them."""
    return links.read(links.write(choices))[0].resolved().settings


def test_a_link_keeps_a_maker_s_own_shape():
    remix = resolved("quick", f"own=[{{part: pawn, file: {json.dumps(str(ROOT / 'tests/meshes/pawn.stl'))}}}]")
    assert settings(Choices.of(remix)) == remix.settings and remix.settings.values["own"]


def test_choices_survive_other_presets_and_a_link():
    choices = before = Choices.of(resolved("large", "lid.text=Zoë", "fits.lid=0.05", "colors.player1=red"))
    for name in ("lawn", "mini", "large"):
        choices = choices.with_preset(name)
    assert choices == before and links.read(links.write(choices)) == (choices, "")


@pytest.mark.parametrize(
    "link",
    ["", "[", "[]", '{"preset": "/etc/passwd"}', '{"preset": "mini", "set": "lawn"}', '{"mending": 3}', "[" * 9999],
    ids=lambda link: link[:30],
)
def test_a_damaged_link_is_no_choice(link):
    assert links.read(link)[0] is None


def test_a_link_of_0_5_0_restores_its_settings_and_no_printed_set():
    printed = {"owned": {"mini": "0" * 24}, "lost": {"mini": " cone1:1:player1"}, "upgrade": True}
    link = {"preset": "mini", "lid.text": "Zoë", "fits.lid": 0.05, "tested": {"fits.x": 0}, "copies": "4"} | printed
    choices, said = links.read(json.dumps(link))
    assert (choices.mending, choices.shown["copies"], said) == (None, "4", "")
    assert choices.resolved().settings == resolved("mini", "lid.text=Zoë", "fits.lid=0.05").settings


def test_each_preset_keeps_its_shape_and_a_picture_outlives_the_star_a_reset_and_the_server():
    drawn = "traced " + "M0 0 4000 0 4000 4000Z" * 200
    choices = Choices(typed={"cones.tactile": True, "scale": "1.1"}).by_hand("lid.emblem", drawn)
    choices = choices.with_preset("lawn").by_hand("lawn.size", "600").with_preset("default")
    assert choices.typed == {"cones.tactile": True, "scale": "1.1", "lid.emblem": drawn}
    choices = choices.by_hand("lid.emblem", "star").with_preset("lawn")
    assert choices.given["lawn.size"] == "600"
    assert links.read(links.write(choices.reset(Choices())))[0].pictures == {"lid.emblem": drawn}


def test_a_picture_s_turn_is_not_for_the_next_emblem():
    choices = Choices().by_hand("lid.emblem", "heart").by_hand("lid.turn", "90").by_hand("lid.text", "Hi")
    assert (choices.shown["lid.turn"], choices.by_hand("lid.emblem", "M").shown["lid.turn"]) == ("90", "0")


def test_a_yaml_saved_on_the_lawn_keeps_her_name(tmp_path):
    saved = Choices("lawn", {"lid.text": "Zoë", "lawn.size": 600.0})
    (tmp_path / "set.yaml").write_bytes(opening.as_config(saved.resolved(), saved))
    opened = opening.file(tmp_path / "set.yaml")(Choices(typed={"lid.emblem": "star"}))
    assert (opened.preset, opened.typed) == ("lawn", saved.typed | {"lid.emblem": "star"})


def test_a_snap_result_given_twice_counts_once():
    assert tuner.snap_result(tuner.snap_result(Choices(), "fits.x", 1), "fits.x", 1).typed == {"fits.x": 0.1}


def test_a_snap_result_for_a_piece_that_these_settings_lack_is_refused():
    with pytest.raises(UserError, match="no such piece"):
        tuner.snap_result(Choices("quick"), "fits.x", 1)


def test_a_reset_keeps_the_printer_its_tuning_and_its_project():
    choices = Choices("mini", {"scale": "1.2", "printer.nozzle": 0.6, "fits.x": 0.1}, {"layer_height": "0.3"})
    reset = choices.reset(Choices())
    assert reset == Choices("default", {"printer.nozzle": 0.6, "fits.x": 0.1}, {"layer_height": "0.3"})
    assert links.read(links.write(reset)) == (reset, "")


def test_another_printer_forgets_what_the_last_one_s_slicer_said():
    choices = Choices(typed={"printer.color_change": "automatic", "printer.xy_compensation": ["-0.1", "0.1"]})
    values = settings(opening.printer("ender-3")(choices)).values
    assert (values["printer.color_change"], values["printer.xy_compensation"]) == ("unknown", None)


@pytest.mark.parametrize("name", ["ender-3", "200x200x200"])
def test_a_printer_replaces_all_that_the_last_one_set_and_nothing_that_she_typed(tmp_path, name):
    theirs = {"filament_type": ["PETG"], "nozzle_diameter": ["0.6"], "layer_height": "0.3"}
    choices = opening.printer("p1s")(Choices().by_hand("printer.clearance", "0.25"))
    choices = opening.printer(saved_project(tmp_path, theirs))(choices)
    assert choices.project and settings(choices).nozzle == 0.6
    choices = opening.printer(name)(choices)
    assert not choices.project and settings(choices) == resolved(None, "printer.clearance=0.25", printer=name).settings


def test_a_nozzle_that_is_typed_with_a_printer_is_judged_at_its_box():
    with pytest.raises(UserError, match=r"printer\.nozzle: 1\.8 is out of range"):
        opening.printer("ender 3 1.8 nozzle")(Choices()).resolved()


def test_every_bundled_printer_has_a_speed():
    assert [name for name, path in bundled.printers().items() if "speed: " not in path.read_text("utf-8")] == []


def test_a_bed_keeps_its_excluded_corner_while_only_its_height_is_edited():
    choices = opening.printer("p1s")(Choices())
    lower = choices.by_hand("printer.bed", ["256", "256"]).by_hand("printer.bed", ["256", "256", "200"])
    assert settings(lower).bed == replace(settings(choices).bed, height=200) and settings(lower).bed.exclude
    assert not settings(lower.by_hand("printer.bed", ["250", "256", "200"])).bed.exclude


def without(files, ending):
    return {name: data for name, data in files.items() if not name.endswith(ending)}


def test_each_file_that_cannot_be_used_is_named_for_what_it_is_with_no_flag_or_folder(tmp_path):
    whole, prints = contents(STORED / "0.4.0-case.zip"), contents(STORED / "format-2-test-prints.zip")
    coupon = {name: data for name, data in prints.items() if name.startswith("coupon")}
    expected = {
        "manifest.json": (whole["manifest.json"], "a set's manifest"),
        "coupon.zip": (archive.pack(coupon), "is the clearance coupon, and not a set"),
        "notes.txt": (b"Dear Ida: happy birthday\n", "is a text file"),
        "README.txt": (b"Print each of these once.\n- a\n\tb: [", "is a text file"),
        "rules.pdf": (b"%PDF-1.4\n\x00\xff", "is a PDF"),
        "cone.stl": (whole["stl/tic-tac-three_cone1.stl"], "is a model"),
        "prose.yaml": (b"hello\n", "is not a config"),
        "section.yaml": (b"printer: p1s\n", "is a section"),
        "bundle.ini": (b"[printer:a]\nbed_shape = 0x0\n[printer:b]\nbed_shape = 0x0\n", "holds 2 printers"),
        "resin.ini": (b"printer_technology = SLA\nbed_shape = 0x0,9x0,9x9\n", "resin printer"),
        "short.zip": (archive.pack(whole)[:9999], "download it again"),
        "typo.zip": (archive.pack(whole | {"config.yaml": b"scael: 2"}), "Did you mean scale"),
        "no-mesh.zip": (archive.pack(without(whole, "cone1.stl")), "cone1.stl is missing"),
        "no-record.zip": (archive.pack(without(whole, ".json")), "manifest.json is missing"),
    }
    for name, (data, words) in expected.items():
        (path := tmp_path / name).write_bytes(data)
        with pytest.raises(UserError) as refusal:
            opening.file(path)
        said = opening.as_named(refusal.value, path)
        assert words in said and name in said and not re.search(rf"--[a-z]|ttt-models |{tmp_path.name}", said), said
