"""The files that people have in hand, which are seldom a bare profile."""

import json
import math

import pytest

from support import resolved
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.system.archive import pack
from ttt_models.errors import UserError

SQUARE = ["0x0", "250x0", "250x250", "0x250"]
ORCA = {"printable_area": SQUARE, "printable_height": "240", "nozzle_diameter": ["0.6"]}
PRINTING = {"layer_height": "0.3", "filament_type": ["PETG", "PLA"], "printhost_apikey": "SECRET"}
PRUSA = "bed_shape = 0x0,250x0,250x250,0x250\nmax_print_height = 240 # cables\nnozzle_diameter = 0.6\n"
PRUSA += "layer_height = 0.3\nfilament_type = PETG;PLA\n"
MOVES = "G1 X10 Y10 E1\n" * 400_000


def commented(text):
    return "".join(f"; {line}\n" for line in text.splitlines())


def dumped(document):
    return json.dumps(document).encode()


BLOCK = commented(
    "CONFIG_BLOCK_START\nprintable_area = 0x0,250x0,250x250,0x250\nprintable_height = 240\nnozzle_diameter = 0.6\n"
    "layer_height = 0.3\nfilament_type = PETG;PLA\nprint_settings_id = Draft\nCONFIG_BLOCK_END"
)
WITH_PRINT_SETTINGS = {
    "bambu.3mf": pack({"Metadata/project_settings.config": dumped(ORCA | PRINTING), "3D/3dmodel.model": b""}),
    "prusa.3mf": pack({"Metadata/Slic3r_PE.config": commented(PRUSA).encode()}),
    "foot.gcode": MOVES + commented(f"prusaslicer_config = begin\n{PRUSA}prusaslicer_config = end"),
    "head.gcode": (BLOCK + MOVES).replace("\n", "\r\n"),
    "old-mac.gcode": (BLOCK + MOVES).replace("\n", "\r"),
    "renamed.txt": MOVES + BLOCK,
    "export.ini": PRUSA,
}


@pytest.fixture
def read(tmp_path):
    def printer(files, profile=None):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            data = dumped(content) if isinstance(content, dict) else content
            (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return resolve(Request(printer=str(tmp_path / next(iter(files))), profile=profile), buildable=False)

    return printer


def sizes(found):
    return (*found.settings.values["printer.bed"], found.settings.nozzle)


@pytest.mark.parametrize("name", WITH_PRINT_SETTINGS)
def test_projects_and_gcode_give_the_printer_layer_height_and_material(read, name):
    found = read({name: WITH_PRINT_SETTINGS[name]})
    assert (sizes(found), found.settings.layer_height, found.settings.material.name) == (
        (250, 250, 240, 0.6),
        0.3,
        "PETG",
    )
    assert (found.project is not None) == (name == "bambu.3mf")


def test_a_bundle_of_presets_is_followed_within_itself(read):
    presets = {
        "printer/Base.json": dumped(ORCA),
        "printer/Fine.json": dumped({"inherits": "Base", "nozzle_diameter": ["0.15"]}),
    }
    fine = read({"mine.bbscfg": pack(presets)}, "fine")
    assert (sizes(fine), fine.settings.layer_height) == ((250, 250, 240, 0.15), 0.075)
    with pytest.raises(UserError, match="holds 2 printers"):
        read({"mine.orca_printer": pack(presets)})


def test_a_missing_parent_is_made_up_for_with_a_warning(read):
    whole, bare = (
        read({"a.json": ORCA | {"inherits": "Acme"}}),
        read({"b.json": {"inherits": "Bambu Lab P1S 0.6 nozzle"}}),
    )
    assert sizes(whole) == (250, 250, 240, 0.6) and "Unknown: any excluded areas" in whole.warnings[0]
    assert bare.settings.bed == resolved(printer="p1s").settings.bed and bare.settings.nozzle == 0.6
    assert "P1S stands in" in bare.warnings[0]


def test_a_parent_in_another_folder_of_the_vendor(read):
    assert sizes(read({"A/machine/Two/two.json": {"inherits": "base"}, "A/machine/One/base.json": ORCA})) == (
        250,
        250,
        240,
        0.6,
    )


def test_curas_changes_lie_over_its_definition_and_its_extruders_nozzle(read):
    changes = "[general]\ndefinition = acme\n[values]\nmachine_width = 300\nmachine_depth = 280\nmachine_height = 330\n"
    assert sizes(read({"alone/Mine.inst.cfg": changes})) == (300, 280, 330, 0.4)
    files = {
        "cura/definition_changes/Mine.inst.cfg": changes.replace("machine_height = 330\n", ""),
        "cura/definitions/acme.def.json": {
            "metadata": {"machine_extruder_trains": {"0": "left"}},
            "overrides": {"machine_height": {"default_value": 150}},
        },
        "cura/extruders/left.def.json": {"overrides": {"machine_nozzle_size": {"default_value": 0.8}}},
    }
    assert sizes(read(files)) == (300, 280, 150, 0.8)


ROUNDED = [
    f"{x + 10 * math.cos(turn):.2f}x{y + 10 * math.sin(turn):.2f}"
    for corner, (x, y) in enumerate(((240, 240), (10, 240), (10, 10), (240, 10)))
    for turn in (math.radians(90 * corner + 5 * step) for step in range(19))
]


@pytest.mark.parametrize(
    ("changes", "area"),
    [
        ({"bed_exclude_area": "0x0,3x0,3x250,0x250,247x250,250x250,250x0,247x0"}, 244 * 250),
        ({"extruder_printable_area": ["0x0,225x0,225x250,0x250", "25x0,250x0,250x250,25x250"]}, 200 * 250),
        ({"printable_area": ROUNDED}, 250**2 - 400 + 100 * math.pi),
        ({"printable_area": "0x0,250x0,250x99999,0x99999"}, 250 * 2000),
    ],
)
def test_what_of_the_bed_can_be_used(read, changes, area):
    assert read({"a.json": ORCA | changes}).settings.bed.usable.area == pytest.approx(area, abs=2)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "fine.curaprofile",
            pack({"mine": b"[general]"}),
            "a Cura print profile, and holds no printer. Give a project",
        ),
        ("model.3mf", pack({"3D/3dmodel.model": b""}), "a 3MF of models alone"),
        ("pla.orca_filament", pack({"Acme/pla.json": b"{}"}), "process or filament presets"),
        ("draft.json", {"inherits": "0.20mm", "print_settings_id": "Draft"}, "a process preset"),
        ("cura.gcode", ";FLAVOR:Marlin\nG28\n", "G-code that names no bed"),
        ("mk4.bgcode", b"GCDE\1\0\0\0", "binary G-code"),
        ("failed.inst.cfg", b"", "is empty"),
        ("part.stl", bytes(84), "is a model"),
        ("cut.3mf", WITH_PRINT_SETTINGS["bambu.3mf"][:200], "cut short"),
        ("huge.3mf", pack({"Metadata/project_settings.config": bytes(9 * 2**20)}), "over 8 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_file_with_no_printer_is_named_for_what_it_is(read, name, content, message):
    with pytest.raises(UserError, match=message):
        read({name: content})
