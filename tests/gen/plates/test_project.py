"""project.3mf keeps the user's printer and filaments, and leaves their last job behind."""

import io
import json
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
import shapely

from support import contents, resolved
from ttt_gen.plates import arrange, project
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
        data, notes = project.write(arrange.arrange(design, load), design, load, chosen.project)
        return data and contents(io.BytesIO(data)), " ".join([*chosen.warnings, *notes])

    return write


def slots(files):
    objects = fromstring(files["Metadata/model_settings.config"])
    return {int(each.get("value")) for each in objects.iterfind(".//metadata[@key='extruder']")}


@pytest.mark.parametrize(
    ("filaments", "used", "expected", "said"),
    [
        (["PLA", "ASA", "TPU", "PLA", "PLA"], 1, {1, 4, 5}, "not ASA in slot 2, TPU in slot 3"),
        (["PLA", "PETG"], 2, {2}, "only your PETG slots"),
        (["PETG-CF"], 1, {1}, "PETG-CF, for which there are no figures"),
    ],
)
def test_pieces_go_only_in_slots_of_the_material_that_the_project_uses(written, filaments, used, expected, said):
    files, notes = written({"filament_type": filaments}, slot=used)
    assert slots(files) == expected and said in notes


def test_the_last_job_stays_behind(written):
    last_job = {"brim_type": "outer_only", "enable_support": "1", "print_sequence": "by object"}
    others = {"post_process": ["tidy.py"], "filament_type": ["PLA"], "different_settings_to_system": ["wall_loops", ""]}
    files, notes = written(last_job | others, *INLAID)
    settings = json.loads(files["Metadata/project_settings.config"])
    assert [settings[key] for key in (*last_job, "post_process")] == ["no_brim", "0", "by layer", []]
    assert set(settings["different_settings_to_system"][0].split(";")) == {"wall_loops", *last_job}
    assert "turns off the brim, supports, printing by object, post-processing" in notes and "will not show" in notes


def test_settings_that_disagree_with_the_project_are_named(written):
    _, notes = written({}, "printer.material=petg", "printer.nozzle=0.6", "printer.layer_height=0.3")
    assert all(said in notes for said in ("nozzle of 0.4", "layer height of 0.2", "project's PLA"))
    assert written({}, "printer.bed=250x250x250")[0] is None


def test_the_prime_tower_is_on_the_bed_and_clear_of_the_cover(written):
    files, _ = written({}, *INLAID)
    settings, model = json.loads(files["Metadata/project_settings.config"]), fromstring(files["3D/3dmodel.model"])
    x, y = (float(settings[key][0]) for key in ("wipe_tower_x", "wipe_tower_y"))
    corners = [(float(each.get("x")), float(each.get("y"))) for each in model.find(".//{*}vertices")]
    place = np.array(model.find(".//{*}item").get("transform").split()[9:11], float)
    tower, cover = shapely.box(x, y, x + 35, y + 35), shapely.MultiPoint(corners + place).convex_hull
    assert shapely.box(0, 0, 180, 180).contains([tower, cover]).all() and tower.distance(cover) >= 3.9
