"""Which of her slots a project uses, and that all which she reads says the same."""

import html
import json
import re
from pathlib import Path
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

from support import ROOT, contents, resolved, saved_project
from ttt_gen.plates import project, project_settings, project_slots
from ttt_gen.plates.volumes import Volume
from ttt_gen.printers import slots

CASES = ROOT / "tests/profiles"
MARKED = ("teams.player1=A", "colors.faces=white")
ORANGE, BLUE, CREAM, WHITE, BLACK = "#F28C18", "#1F4296", "#EBE6DA", "#FFFFFF", "#000000"
LOADED = {"filament_colour": [BLACK, ORANGE, BLUE, CREAM, "#FF8000FF"]}
TOOLS = {"single_extruder_multi_material": "0", "nozzle_diameter": ["0.4"] * 4}
SHARED = {"single_extruder_multi_material": "1", "nozzle_diameter": ["0.4"] * 5}
TWO_NOZZLES = SHARED | {"nozzle_diameter": ["0.4", "0.6"], "filament_map": ["1", "2", "1", "1", "1"]}


def chosen(printer, *settings):
    found = resolved("quick", *settings, printer=str(printer))
    usable = project_slots.usable(slots.read(found.project), found.settings)
    return {role: slot.number for role, slot in project_slots.chosen(found.design(), usable).items()}


@pytest.mark.parametrize(
    ("file", "settings", "expected"),
    [
        ("support-slot", (), {"case": 1, "player1": 3, "player2": 4}),
        ("colours-loaded", MARKED, {"case": 3, "player1": 4, "player2": 1, "faces": 2}),
        ("three-slots", MARKED, {"case": 1, "player1": 2, "player2": 3, "faces": 1}),
        ("mixed-nozzles", (), {"case": 2, "player1": 3, "player2": 4}),
    ],
)
def test_each_colour_gets_the_nearest_slot_that_can_print_it(file, settings, expected):
    assert chosen(CASES / f"{file}.3mf", *settings) == expected


def test_a_colour_that_is_loaded_stays_in_its_slot_when_another_is_not():
    assert chosen(CASES / "colours-loaded.3mf", "players=3") == {"case": 3, "player1": 4, "player2": 1, "player3": 2}


def test_a_set_is_sized_for_the_nozzle_that_her_objects_use():
    assert resolved("quick", printer=str(CASES / "mixed-nozzles.3mf")).settings.nozzle == 0.6


@pytest.mark.parametrize(
    ("changes", "player1"),
    [
        (SHARED, 2),
        (SHARED | {"filament_is_support": ["0", "1"]}, 5),
        (SHARED | {"filament_soluble": ["0", "1"]}, 5),
        (SHARED | {"filament_is_mixed": ["0", "1"]}, 5),
        (SHARED | {"filament_type": ["PLA", "PETG", "PLA", "PLA", "PLA"]}, 5),
        (TWO_NOZZLES, 5),
        (TOOLS | {"filament_is_support": ["0", "1"]}, 1),  # no tool has slot 5
    ],
)
def test_a_slot_that_cannot_print_a_piece_is_passed_over(tmp_path, changes, player1):
    expected = {"case": 4, "player1": player1, "player2": 3}
    found = chosen(saved_project(tmp_path, LOADED | changes), *(["colors.player1=#402000"] if player1 == 1 else []))
    assert found == expected


def test_whole_pieces_get_a_slot_each_while_there_are_enough(tmp_path):
    """Orange is nearer to cream than to red."""
    printer = saved_project(tmp_path, {"filament_colour": ["#0000A0", "#F4E2C1", "#ED1C24"]})
    assert chosen(printer) == {"case": 2, "player1": 3, "player2": 1}


@pytest.mark.parametrize(("slot", "code"), [(1, "4"), (2, "8"), (3, "0C"), (4, "1C"), (16, "DC")])
def test_paint_names_any_slot_as_the_slicers_do(slot, code):
    volume = Volume("", 1, np.empty(0), np.zeros((2, 3)), paint=np.array([slot, 0]))
    assert project.FORMAT.marks(volume) == [f'paint_color="{code}" '.encode(), b""]


@pytest.mark.extended
def test_a_changer_that_she_states_stays_and_a_built_set_forgets_its_last_slicer(run):
    Path("mine.yaml").write_text("printer: {color_change: automatic, first_layer_height: 0.3}\ncase: {cover: false}")
    assert resolved("mine.yaml", printer=str(CASES / "three-slots.3mf")).design().has_changer
    run("build", "mine.yaml", "--only", "stl", "--out", "set")
    moved = resolved("set", printer="ender-3")
    assert not moved.design().has_changer and moved.settings.first_layer_height == 0.2


@pytest.mark.extended
def test_a_plate_that_the_project_lacks_is_not_said_to_have_its_slots(run, tmp_path):
    flags = [f"--set={each}" for each in MARKED]
    ran = run("build", "quick", "--printer", saved_project(tmp_path, {"filament_colour": [WHITE]}), *flags, "--out=set")
    assert "but for plates/player1-1.3mf, which it lacks" in ran.out and "player1-1" not in in_project(
        "set/project.3mf"
    )
    assert "It is not in project.3mf, so open its own file. Load orange in slot 1." in text("set/guide.html")


def test_slots_are_counted_by_their_colours():
    assert len(slots.read(SHARED | {"filament_colour": [WHITE, BLACK], "filament_type": ["PLA"] * 4})) == 2


def test_two_colours_on_a_plate_differ_even_if_one_slot_is_nearest_to_both(tmp_path):
    printer = saved_project(tmp_path, {"filament_colour": [WHITE, BLACK]})
    found = chosen(printer, *MARKED, "teams.player2=B", "colors.player1=yellow")
    assert found["player1"] == found["player2"] != found["faces"]


def test_the_players_differ_even_if_one_slot_is_nearest_to_both(tmp_path):
    found = chosen(saved_project(tmp_path, {"filament_colour": [WHITE, BLACK]}), "colors.player1=darkred")
    assert found["player1"] != found["player2"]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "unknown"),
        (SHARED, "unknown"),
        ({"extruder_ams_count": ["1#0|4#0", "1#0|4#0"]}, "unknown"),
        ({"extruder_ams_count": ["1#0|4#1", "1#0|4#0"]}, "automatic"),
        (TOOLS, "automatic"),
        (TWO_NOZZLES, "automatic"),
        (TOOLS | {"manual_filament_change": "1"}, "manual"),
    ],
)
def test_an_ams_or_several_tools_show_a_changer_and_several_slots_do_not(tmp_path, changes, expected):
    settings = resolved(printer=saved_project(tmp_path, LOADED | changes)).settings
    assert settings.values["printer.color_change"] == expected


@pytest.mark.parametrize(("typed", "height"), [("0.2", 0.2), ("50%", 0.15), ("", 0.3), ("nil", 0.3)])
def test_her_first_layer_is_read_from_her_profile(tmp_path, typed, height):
    text = (CASES / "draft-layers.ini").read_text().replace("first_layer_height = 0.2", f"first_layer_height = {typed}")
    (tmp_path / "mine.ini").write_text(text)
    assert resolved(printer=str(tmp_path / "mine.ini")).settings.first_layer_height == height


def test_her_xy_compensation_stays_in_the_project_until_she_says_that_it_is_off(tmp_path):
    printer = saved_project(tmp_path, {"xy_contour_compensation": "0", "xy_hole_compensation": "0.075"})

    def holes(*settings):
        found = resolved(None, *settings, printer=printer)
        return project_settings.cleaned(found.project, found.settings, tower_room=True)[0]["xy_hole_compensation"]

    assert (holes(), holes("printer.xy_compensation="), holes("printer.xy_compensation=0,0")) == ("0.075", "0.075", "0")


def text(path):
    return " ".join(
        html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", Path(path).read_text("utf-8"))).split()
    )


def in_project(path):
    """The slots that each plate prints from, read from the project itself."""
    files = contents(path)
    objects, model = fromstring(files["Metadata/model_settings.config"]), fromstring(files["3D/3dmodel.model"])

    def slots_of(id):
        named = objects.iterfind(f"object[@id='{id}']//metadata[@key='extruder']")
        codes = {each.get("paint_color") for each in model.iterfind(f".//{{*}}object[@id='{id}']//{{*}}triangle")}
        return {int(each.get("value")) for each in named} | {{"4": 1, "8": 2}[code] for code in codes - {None}}

    return {
        plate.find("metadata[@key='plater_name']").get("value"): {
            slot for each in plate.iterfind(".//metadata[@key='object_id']") for slot in slots_of(each.get("value"))
        }
        for plate in objects.iterfind("plate")
    }


@pytest.mark.extended
def test_the_guide_the_summary_and_a_reprint_s_note_name_the_project_s_own_slots(run):
    flags = [f"--set={each}" for each in MARKED]
    ran = run("build", "quick", "--printer", CASES / "colours-loaded.3mf", *flags, "--out", "set")
    assert in_project("set/project.3mf") == {"case-1": {3}, "player1-1": {4, 2}, "player2-1": {1}}
    loads = ["off-white in slot 3", "orange in slot 4", "white in slot 2", "blue in slot 1"]
    assert sorted(re.findall(r"Load ([\w -]+ in slot \d)", text("set/guide.html"))) == sorted(loads)
    assert sorted(re.findall(r"g of ([\w -]+ in slot \d)", ran.out)) == sorted(loads)

    assert run("reprint", "set", "cone1:1:player1").status == 0
    assert in_project("set/reprint/project.3mf") == {"player1-1": {4, 2}}
    assert re.findall(r"Load ([\w -]+ in slot \d)", text("set/reprint/README.txt")) == loads[1:3]


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.extended
def test_a_reprint_s_note_names_every_file_by_its_whole_path(run, tmp_path, language):
    theirs = saved_project(tmp_path, LOADED)
    flags = [f"--set={each}" for each in (*MARKED, f"guide.language={language}")]
    assert run("build", "quick", "--printer", theirs, *flags, "--out", "set").status == 0
    for piece in ("cone1:1:player1", "cone2:1:player1"):
        assert run("reprint", "set", piece).status == 0
    named = re.findall(r"[\w/.-]+\.(?:3mf|stl)", Path("set/reprint/README.txt").read_text("utf-8"))
    assert all(name.startswith("reprint/") and Path("set", name).is_file() for name in named)
    # What to load, the clicks, the offer, and the remark on its tower.
    assert named.count("reprint/project.3mf") == named.count("reprint/earlier/project.3mf") == 4


@pytest.mark.extended
def test_a_list_that_stays_on_her_own_printer_keeps_that_printer_s_project(run, tmp_path):
    assert run("build", "quick", "--printer", CASES / "colours-loaded.3mf", "--out", "set").status == 0
    run("reprint", "set", "cone1:1:player1")
    own = contents("set/reprint/project.3mf")["Metadata/project_settings.config"]
    run("reprint", "set", "cone2:1:player1", "--printer", saved_project(tmp_path, {"filament_colour": [BLACK]}))
    assert contents("set/reprint/earlier/project.3mf")["Metadata/project_settings.config"] == own
    assert in_project("set/reprint/project.3mf") == {"player1-1": {1}}


@pytest.mark.extended
def test_with_too_few_slots_the_guide_says_what_to_load_for_each_plate(run):
    flags = [f"--set={each}" for each in MARKED]
    run("build", "quick", "--printer", CASES / "three-slots.3mf", *flags, "--out", "set")
    assert "Load white in slot 1. Your project has off-white there." in text("set/guide.html")
    assert "For project.3mf: Load off-white in slot 1. Another plate has another colour there." in text(
        "set/guide.html"
    )


@pytest.mark.extended
def test_a_two_colour_emblem_is_counted_in_each_colour_and_changes_at_her_own_layer(run):
    flags = ("--set=lid.emblem=🦄", "--set=colors.ground=white", "--printer", CASES / "draft-layers.ini")
    ran = run("build", *flags, "--parts", "case-x", "--out", "set")
    grams = json.loads(Path("set/manifest.json").read_bytes())["estimated_grams"]
    assert grams["ground"] > 5 * grams["player1"] > 0
    for said in (ran.out, text("set/guide.html")):
        assert "Start in white, and change the spool to orange before layer 23, at 6.80 mm." in said
        assert f"{grams['ground']:.1f} g of white" in said and "slot" not in said
    page = Path("set/guide.html").read_text("utf-8")
    (section,) = re.findall(r'(?s)<section class="colours".*?</section>', page)
    assert all(each in section for each in ("<img src=", "Open as project", "Add Pause", "Filament Change"))


@pytest.mark.extended
def test_inlaid_letters_have_a_slot_in_the_guide(built):
    guide = text(built(None, "lid.text=Hi", "lid.inlay=true") / "guide.html")
    assert "Load off-white in slot 1. Load orange in slot 2." in guide and "right-click “case-text”" in guide
