"""What other slicers need of a plate and a project, by their source. None of them but PrusaSlicer can be run here."""

import io
import json
import re
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

from support import contents, resolved, saved_project
from ttt_gen.output import plate_files
from ttt_gen.system.progress import Progress
from ttt_models.description.specification import one_set

pytestmark = pytest.mark.extended
TITLE = "listing.title=PrusaSlicer-2 <rocks>"
ONE_SPOOL = ("lid.emblem=o", "colors.ground=white", TITLE, "listing.author=PrusaSlicer")
EVERY_COLOUR = (*ONE_SPOOL, "teams.player1=cat", "colors.faces=white", "lid.text=Hi", "lid.inlay=true")
MODEL, OBJECTS = "3D/3dmodel.model", "Metadata/Slic3r_PE_model.config"
CHANGES, PAUSES = "Metadata/Prusa_Slicer_custom_gcode_per_print_z.xml", "Metadata/custom_gcode_per_layer.xml"
HERS = {"filament_colour": ["#FFFFFF", "#F28C18"], "layer_height": "0.28", "initial_layer_print_height": "0.25"}


@pytest.fixture(scope="module")
def made(modeller, tmp_path_factory):
    """The bytes of each plate and the project, for a set with one spool and for one with every second colour."""
    printer, found = saved_project(tmp_path_factory.mktemp("hers"), HERS), {}
    for name, settings in {"one spool": ONE_SPOOL, "changer": EVERY_COLOUR}.items():
        chosen = resolved(None, *settings, printer=printer)
        design = chosen.design()
        load, quiet = modeller.model(design), Progress(quiet=True)
        found[name] = plate_files.make(design, load, one_set(design), quiet, title=design.name, theirs=chosen.project)
    return found


def unpacked(data):
    return contents(io.BytesIO(data))


@pytest.fixture(scope="module")
def plates(made):
    return [unpacked(each.files[plate.file]) for each in made.values() for plate in each.plates]


@pytest.fixture(scope="module")
def projects(made):
    return {name: unpacked(each.files["project.3mf"]) for name, each in made.items()}


def metadata(files):
    return {each.get("name"): each.text for each in fromstring(files[MODEL]).findall("{*}metadata")}


def slots(files, objects=OBJECTS):
    named = {int(each.get("value")) for each in fromstring(files[objects]).iterfind(".//metadata[@key='extruder']")}
    codes = set(re.findall(rb'(?:paint_color|mmu_segmentation)="(\w+)"', files[MODEL]))
    return named | {int(code, 16) // 4 if len(code) == 1 else int(code[:1], 16) + 3 for code in codes}


def test_a_plate_says_that_it_is_in_prusaslicer_s_format_and_has_no_parts_in_other_files(plates):
    for files in plates:
        assert "PrusaSlicer" in metadata(files)["Application"] and "3D/_rels/3dmodel.model.rels" not in files


def test_a_plate_claims_no_version_of_prusaslicer(plates):
    assert not any("PrusaSlicer-" in metadata(files)["Application"] for files in plates)


def test_a_plate_has_the_version_with_which_every_volume_is_moved_into_place(plates):
    assert {metadata(files)["slic3rpe:Version3mf"] for files in plates} == {"1"}


def test_paint_and_seams_have_their_literal_prefix(made):
    plate, project = (unpacked(made["changer"].files[name])[MODEL] for name in ("plates/player1-1.3mf", "project.3mf"))
    for prusa, bambu in ((b"mmu_segmentation", b" paint_color="), (b"custom_seam", b" paint_seam=")):
        assert plate.count(b" slic3rpe:" + prusa) == plate.count(prusa) == project.count(bambu) > 100


def test_a_plate_has_no_components_and_its_typed_volumes_cover_each_mesh(plates):
    for files in plates:
        model, objects = fromstring(files[MODEL]), fromstring(files[OBJECTS])
        assert model.find(".//{*}components") is None
        assert all(each.get("type") == "object" for each in objects.iterfind("object/metadata"))
        assert all(each.get("type") == "volume" for each in objects.iterfind("object/volume/metadata"))
        for mesh, whole in zip(model.iterfind(".//{*}object"), objects, strict=True):
            spans = (range(int(each.get("firstid")), int(each.get("lastid")) + 1) for each in whole.iterfind("volume"))
            assert [index for span in spans for index in span] == list(range(len(mesh.find(".//{*}triangles"))))
            assert whole.get("id") == mesh.get("id")


def test_a_plate_has_no_colours_and_none_of_bambu_studio_s_files(plates):
    for files in plates:
        assert not re.search(rb"<(\w+:)?(colorgroup|basematerials)| pid=", files[MODEL])
        assert not files.keys() & {"Metadata/project_settings.config", "Metadata/model_settings.config", PAUSES}


def test_a_plate_for_one_spool_names_only_slot_1_and_a_second_colour_is_in_slot_2(made):
    def used(name):
        return {plate.name: slots(unpacked(made[name].files[plate.file])) for plate in made[name].plates}

    assert set().union(*used("one spool").values()) == {1}
    assert {name for name, found in used("changer").items() if found == {1, 2}} == {"case-2", "player1-1", "player1-2"}


def test_just_an_emblem_s_plate_has_an_m600_and_with_it_settings_that_have_no_keys(plates):
    for files in plates:
        is_emblem = b'value="relief"' in files[OBJECTS]
        assert (b'gcode="M600"' in files.get(CHANGES, b"")) == ("Metadata/Slic3r_PE.config" in files) == is_emblem
        assert re.fullmatch(rb"(;[^=\n]*\n)?", files.get("Metadata/Slic3r_PE.config", b""))
    assert sum(CHANGES in files for files in plates) == 2


def test_every_plate_passes_the_strict_reader_with_solid_meshes(made):
    lib3mf = pytest.importorskip("lib3mf")
    for name, data in ((plate.file, each.files[plate.file]) for each in made.values() for plate in each.plates):
        model = lib3mf.get_wrapper().CreateModel()
        reader = model.QueryReader("3mf")
        reader.SetStrictModeActive(True)
        reader.ReadFromBuffer(data)
        meshes = model.GetMeshObjects()
        assert reader.GetWarningCount() == 0 and meshes.Count(), name
        while meshes.MoveNext():
            assert meshes.GetCurrentMeshObject().IsManifoldAndOriented(), name


def test_a_project_is_bambu_studio_s_and_no_later_text_names_prusaslicer(projects):
    for files in projects.values():
        before, _, after = files[MODEL].partition(b'name="Application"')
        assert metadata(files)["Application"].startswith("BambuStudio-")
        assert b"PrusaSlicer" in before and b"PrusaSlicer" not in after


def test_no_slot_of_a_project_is_above_her_number_of_them(projects):
    assert [slots(files, "Metadata/model_settings.config") for files in projects.values()] == [{1, 2}] * 2


def test_a_project_has_the_emblem_in_two_parts_which_share_a_slot_only_with_one_spool(projects):
    for name, expected in {"one spool": ["1", "1"], "changer": ["1", "2"]}.items():
        objects = fromstring(projects[name]["Metadata/model_settings.config"])
        (emblem,) = objects.iterfind("object/metadata[@value='case-x 1']/..")
        parts = [[each.get("value") for each in part] for part in emblem.iterfind("part")]
        assert parts == [list(pair) for pair in zip(("ground", "relief"), expected, strict=True)]


def test_a_project_s_pause_is_at_the_top_of_her_first_layer_of_relief_and_has_a_command(projects):
    files = projects["one spool"]
    (plate,) = fromstring(files[PAUSES])
    (relief,) = fromstring(files[MODEL]).iterfind(".//{*}object[@name='relief']")
    ground = min(float(vertex.get("z")) for vertex in relief.iterfind(".//{*}vertex"))
    tops = 0.25 + 0.28 * np.arange(100)
    assert float(plate.find("layer").get("top_z")) == pytest.approx(tops[tops - 0.14 > ground][0])
    listed = fromstring(files["Metadata/model_settings.config"]).findall("plate")[int(plate[0].get("id")) - 1]
    assert listed.find("metadata[@key='plater_name']").get("value") == "player1-2"
    settings = json.loads(files["Metadata/project_settings.config"])
    assert settings["machine_pause_gcode"] == "M600" and plate.find("layer").get("type") == "1"
    assert settings["different_settings_to_system"] == ["", "", "", "machine_pause_gcode"]
    assert PAUSES not in projects["changer"]
