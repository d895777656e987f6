"""G-code of forked slicers, binary G-code, and the projects of Cura and PrusaSlicer 3."""

import json
import random
import struct
import zlib
from contextlib import suppress

import pytest

from support import resolved
from ttt_gen.system import archive
from ttt_models.errors import UserError

INI = "bed_shape = 0x0,240x0,240x240,0x240\nfilament_type = PLA;PETG\nmax_print_height = 260\nnozzle_diameter = 0.6\n"
FOOTER = "".join(f"; {line}\n" for line in INI.splitlines())
MOVES = "G28\nG1 X10 Y10 E1\n"
STACK = "[general]\nname = Mine\n[containers]\n6 = Mine_settings\n7 = custom\n"
CHANGES = "[values]\nmachine_width = 240\nmachine_depth = 240\nmachine_height = 260\n"
PRUSA_3 = {"printer_settings": {"bed_shape": [[0, 0], [240, 0], [240, 240], [0, 240]], "max_print_height": 260}}


def binary(settings):
    packed = zlib.compress(settings.encode())
    thumbnail = struct.pack("<HHI", 5, 0, 3) + bytes(6 + 3 + 4)
    block = struct.pack("<HHIIH", 2, 1, len(settings), len(packed), 0) + packed + bytes(4)
    return b"GCDE" + struct.pack("<IH", 1, 1) + thumbnail + block


FILES = {
    "fork.gcode": f"{MOVES}; Acme_config = begin\n{FOOTER}; Acme_config = end\n".encode(),
    "bare.gcode": (MOVES + FOOTER).encode(),
    "header.gcode": f";Machine Height:260\n;Machine Width:240\n;Machine Depth:240\n{MOVES}".encode(),
    "ideamaker.gcode": f";Dimension: 240.000 240.000 260.000 0.600\n;Plate Shape: 0\n{MOVES}".encode(),
    "binary.bgcode": binary(INI),
    "json.bgcode": binary(json.dumps({"presets": PRUSA_3})),
    "cura.3mf": archive.pack({"Cura/Mine.global.cfg": STACK.encode(), "Cura/Mine_settings.inst.cfg": CHANGES.encode()}),
    "prusa3.3mf": archive.pack(
        {"Metadata/PrusaSlicer3_project.json": json.dumps({"config_containers": [{"configuration": PRUSA_3}]}).encode()}
    ),
}


def read(folder, name, data):
    (folder / name).write_bytes(data)
    return resolved(printer=str(folder / name)).settings


@pytest.mark.parametrize("name", FILES)
def test_each_gives_its_bed(tmp_path, name):
    bed = read(tmp_path, name, FILES[name]).bed
    assert (bed.width, bed.depth, bed.height) == (240, 240, 260)


def test_gcode_gives_the_filament_that_it_used_and_the_printer_s_speed(tmp_path):
    more = "; filament used [mm] = 0.00, 812.5\n; machine_max_acceleration_extruding = 20000,20000\n"
    settings = read(tmp_path, "a.gcode", (MOVES + more + FOOTER).encode())
    assert (settings.material.name, settings.values["printer.speed"]) == ("PETG", "fast")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("cura.gcode", MOVES.encode()),
        ("cut.bgcode", binary(INI)[:40]),
        ("cura.3mf", archive.pack({"Cura/Mine.global.cfg": STACK.encode()})),
        ("prusa3.3mf", archive.pack({"Metadata/PrusaSlicer3_project.json": b"{}"})),
        ("orphan.json", b'{"name": "Mine", "inherits": "Acme One"}'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_told_to_give_a_bed_size(tmp_path, name, data):
    with pytest.raises(UserError, match="bed size such as"):
        read(tmp_path, name, data)


@pytest.mark.parametrize("name", [name for name in FILES if "gcode" in name])
def test_seeded_damage_gives_a_printer_or_a_message(tmp_path, capped, name):
    pick, readable = random.Random(name), 0
    for _ in range(40):
        data, at = FILES[name], pick.randrange(len(FILES[name]))
        noise = pick.choice([b"", b"\xff" * 4, b"9" * 400, b"nan", b"\n", b"-"])
        with suppress(UserError):
            readable += read(tmp_path, name, data[:at] + noise + data[at + pick.randrange(4) :]).bed.width > 0
    assert 0 < readable < 40


@pytest.mark.parametrize(
    ("name", "width"),
    [("H2S", 340), ("Bambu Lab X2D", 256), ("Qidi X-Plus 4", 305), ("Sovol SV08 0.4 nozzle", 350), ("AD5M", 220)],
)
def test_newer_printers_answer_to_their_usual_names(name, width):
    settings = resolved(printer=name).settings
    assert (settings.bed.width, settings.values["printer.speed"]) == (width, "fast")


def test_a_cura_project_s_own_definition_has_every_value_as_text(tmp_path):
    values = {"machine_width": "300", "machine_depth": "300", "machine_height": "400", "machine_disallowed_areas": "[]"}
    definition = {"name": "Big", "settings": {key: {"default_value": value} for key, value in values.items()}}
    files = {"Cura/Mine.global.cfg": STACK.encode(), "Cura/custom.def.json": json.dumps(definition).encode()}
    assert read(tmp_path, "a.3mf", archive.pack(files)).values["printer.bed"] == (300, 300, 400)


def test_ideamaker_s_header_gives_a_round_bed_its_nozzle_and_its_filament(tmp_path):
    header = ";Dimension: 200 200 300 0.6 0.4\r\n;Plate Shape: 1\r\n;Origin Center: 1\r\n;Filament Type #1: PETG\r\n"
    settings = read(tmp_path, "a.gcode", (header + MOVES).encode())
    assert (settings.bed.round, settings.bed.centre, settings.nozzle, settings.material.name) == (
        True,
        (0, 0),
        0.6,
        "PETG",
    )
