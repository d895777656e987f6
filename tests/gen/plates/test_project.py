"""project.3mf keeps the user's printer and filaments, and leaves their last job behind."""

import io
import json
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
import shapely

from support import contents, resolved
from ttt_gen.plates import arrange, project, project_settings
from ttt_gen.system import archive

PLAIN = {
    "printable_area": ["0x0", "180x0", "180x180", "0x180"],
    "printable_height": "180",
    "nozzle_diameter": ["0.4"],
    "layer_height": "0.2",
    "filament_type": ["PLA", "PLA", "PLA"],
    "wipe_tower_x": ["15"],
    "wipe_tower_y": ["141"],
    "prime_tower_width": "35",
}
INLAID = ("lid.text=Hi", "lid.inlay=true")


@pytest.fixture
def written(modeller, tmp_path):
    def write(changes, *assignments, slot=1):
        objects = f'<config><object id="1"><metadata key="extruder" value="{slot}"/></object></config>'.encode()
        theirs = {"Metadata/project_settings.config": json.dumps(PLAIN | changes).encode()}
        (tmp_path / "mine.3mf").write_bytes(archive.pack(theirs | {"Metadata/model_settings.config": objects}))
        chosen = resolved(None, *assignments, printer=str(tmp_path / "mine.3mf"))
        design = chosen.design()
        load = modeller.model(design)
        made = project.plan(arrange.arrange(design, load), design, load, chosen.project)
        return contents(io.BytesIO(made.file())) if made.accounts else None, " ".join([*chosen.warnings, *made.notes])

    return write


def slots(files):
    objects = fromstring(files["Metadata/model_settings.config"])
    return {int(each.get("value")) for each in objects.iterfind(".//metadata[@key='extruder']")}


@pytest.mark.parametrize(
    ("filaments", "used", "expected", "said"),
    [
        (
            ["PLA", "ASA", "TPU", "PLA", "PLA"],
            1,
            {1, 4, 5},
            "another material, or that no 0.4 mm nozzle reaches: 2 and 3.",
        ),
        (["PLA", "PETG"], 2, {2}, "another material, or that no 0.4 mm nozzle reaches: 1."),
        (["PETG-CF"], 1, {1}, "PETG-CF, which has no figures of its own. The springs are sized for PETG"),
        (["ABS"], 1, {1}, "The springs are sized for PLA"),
    ],
)
@pytest.mark.extended
def test_pieces_go_only_in_slots_of_the_material_that_the_project_uses(written, filaments, used, expected, said):
    files, notes = written({"filament_type": filaments}, slot=used)
    assert slots(files) == expected and said in notes


@pytest.mark.extended
def test_the_last_job_stays_behind(written):
    last_job = {"brim_type": "outer_only", "enable_support": "1", "print_sequence": "by object"}
    others = {"post_process": ["tidy.py"], "filament_type": ["PLA"], "different_settings_to_system": ["wall_loops", ""]}
    files, notes = written(last_job | others, *INLAID)
    settings = json.loads(files["Metadata/project_settings.config"])
    assert [settings[key] for key in (*last_job, "post_process")] == ["no_brim", "0", "by layer", []]
    assert set(settings["different_settings_to_system"][0].split(";")) == {"wall_loops", "post_process", *last_job}
    assert "turns off the brim, supports, printing by object and post-processing" in notes
    assert "leaves out plates/case-3.3mf. A plate's own file adds" in notes
    assert b"case-top" not in files["3D/3dmodel.model"] and slots(files) == {1}


@pytest.mark.extended
def test_settings_that_disagree_with_the_project_are_named(written):
    _, notes = written({}, "printer.material=petg", "printer.nozzle=0.6", "printer.layer_height=0.3")
    assert all(said in notes for said in ("nozzle of 0.4", "layer height of 0.2", "project's PLA"))
    assert written({}, "printer.bed=250x250x250")[0] is None


@pytest.mark.extended
def test_the_prime_tower_is_on_the_bed_and_clear_of_the_cover(written):
    files, _ = written({}, *INLAID)
    settings, model = json.loads(files["Metadata/project_settings.config"]), fromstring(files["3D/3dmodel.model"])
    x, y = (float(settings[key][0]) for key in ("wipe_tower_x", "wipe_tower_y"))
    corners = [(float(each.get("x")), float(each.get("y"))) for each in model.find(".//{*}vertices")]
    place = np.array(model.find(".//{*}item").get("transform").split()[9:11], float)
    tower, cover = shapely.box(x, y, x + 35, y + 35), shapely.MultiPoint(corners + place).convex_hull
    assert shapely.box(0, 0, 180, 180).contains([tower, cover]).all() and tower.distance(cover) >= 3.9


@pytest.mark.extended
def test_what_vase_mode_left_behind_is_raised_and_what_is_higher_stays(written):
    vase = {"wall_loops": "1", "top_shell_layers": "0", "sparse_infill_density": "0%", "bottom_shell_layers": "7"}
    files, notes = written(vase | {"spiral_mode": "0", "different_settings_to_system": [""]})
    settings = json.loads(files["Metadata/project_settings.config"])
    assert [settings[key] for key in vase] == ["2", "4", "15%", "7"]
    assert "top_shell_layers" in settings["different_settings_to_system"][0]
    assert "raises walls to 2, top layers to 4 and infill to 15%." in notes


@pytest.mark.extended
def test_a_smooth_timelapse_s_tower_meets_no_piece_or_is_turned_off(written):
    files, notes = written({"timelapse_type": "1", "prime_tower_width": "90"})
    assert json.loads(files["Metadata/project_settings.config"])["timelapse_type"] == "0" and "no room" in notes

    side = 300
    files, _ = written({"timelapse_type": "1", "printable_area": ["0x0", "300x0", "300x300", "0x300"]}, "case.cover=no")
    settings, model = json.loads(files["Metadata/project_settings.config"]), fromstring(files["3D/3dmodel.model"])
    pieces = []
    for mesh, item in zip(model.iterfind(".//{*}vertices"), model.iterfind(".//{*}item"), strict=True):
        corners = np.array([(each.get("x"), each.get("y")) for each in mesh], float)
        pieces.append(shapely.MultiPoint(corners + np.array(item.get("transform").split()[9:11], float)).convex_hull)
    assert settings["timelapse_type"] == "1" and len(settings["wipe_tower_x"]) == 3
    for plate, corner in enumerate(zip(settings["wipe_tower_x"], settings["wipe_tower_y"], strict=True)):
        x, y = np.array(corner, float) + 1.2 * side * np.array([plate % 2, -(plate // 2)])
        assert 3.9 <= shapely.box(x, y, x + 35, y + 35).distance(pieces).min() < side / 2


@pytest.mark.parametrize("listed", [{}, {"different_settings_to_system": ["layer_height", "", "x", ""]}])
def test_each_change_is_listed_so_that_bambu_studio_does_not_undo_it(listed):
    theirs = {"filament_colour": ["#000000"] * 2, "enable_support": "1", "wall_loops": "1", "post_process": ["a"]}
    ours, _ = project_settings.cleaned(theirs | listed, resolved().settings, tower_room=True)
    process, *others = ours["different_settings_to_system"]
    assert set(process.split(";")) - {"layer_height"} == {"enable_support", "wall_loops", "post_process"}
    assert ("layer_height" in process, others) == (bool(listed), ["", "x" * bool(listed), ""])
