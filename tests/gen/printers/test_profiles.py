import json
import math

import pytest

from ttt_gen.jobs.request import Request, resolve
from ttt_gen.printers import catalogue
from ttt_models.errors import UserError

BUNDLE = """\
[printer:*base*]
bed_shape = -10x-20,190x-20,190x160,-10x160
max_print_height = 150
printhost_apikey = SECRET
[printer:*wide*]
nozzle_diameter = 0.6,0.4
max_print_height = 175
[printer:Little 0.4]
inherits = *base*
[printer:Little 0.6]
inherits = *base*; *wide*
"""


def printer(name, profile=None):
    return resolve(Request(printer=str(name), profile=profile), buildable=False)


@pytest.fixture
def saved(tmp_path):
    """Writes files from names and contents, and gives the first one's path."""

    def write(**files):
        paths = [tmp_path / name.replace("__", "/").replace("_def", ".def").replace("_json", ".json") for name in files]
        for path, content in zip(paths, files.values(), strict=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content if isinstance(content, str) else json.dumps(content))
        return paths[0]

    return write


@pytest.mark.parametrize(
    ("typed", "bed"),
    [
        ("Voron 0.1", (120, 120, 120)),
        ("a1 mini", (180, 180, 180)),
        ("Bambu A1", (256, 256, 256)),
        ("a1", (256, 256, 256)),
        ("MK4S", (250, 210, 220)),
        ("Prusa CORE One", (250, 220, 270)),
        ("ender3", (220, 220, 250)),
        ("bambu_p1s", (256, 256, 250)),
        ("V400", (300, 300, 410)),
        ("V0", (120, 120, 120)),
        ("x1c", (256, 256, 250)),
        ("Bambu Lab P1S 0.4 nozzle", (256, 256, 250)),
        ("A1 combo", (256, 256, 256)),
        ("MK3S+", (250, 210, 210)),
        ("Original Prusa i3 MK3S & MK3S+", (250, 210, 210)),
        ("Ender 3 V2", (210, 220, 250)),
        ("Creality K1 Max (0.4 nozzle)", (300, 300, 300)),
        ("Prusa XL", (360, 360, 360)),
        ("voron 2.4 350", (350, 350, 325)),
        ("235x235x250", (235, 235, 250)),
    ],
)
def test_bundled_printers_match_loosely_and_bring_no_clearance(typed, bed):
    settings = printer(typed).settings
    assert (settings.values["printer.bed"], settings.clearance) == (bed, 0.2)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("prusa", "more than one(.|\n)*prusa-mk4s"),
        ("sovl-sv6", "Did you mean sovol-sv06"),
        ("mini", "more than one"),
        ("Voron 2.4", "more than one(.|\n)*voron-2.4-350"),
        ("Creality Hi Combo", "lists them. For any other, give a bed size"),
        ("Kobra", "more than one"),
        *((brand, f"one of:(.|\n)*  {brand}-") for brand in ("voron", "ender", "sovol", "flsun")),
    ],
)
def test_an_unclear_name_gets_suggestions(typed, message):
    with pytest.raises(UserError, match=message):
        printer(typed)


def test_each_bundled_printer_answers_to_its_own_names():
    for each in catalogue.printers():
        assert catalogue.find(each.slug) == catalogue.find(each.title) == each
    assert printer("Bambu Lab P1S 0.6 nozzle").settings.nozzle == 0.6


def test_later_layers_win(saved):
    config = saved(
        config="printer: {bed: 300x300x300, bed_shape: round, nozzle: 0.6, clearance: 0.1, layer_height: 0.1}"
    )
    request = Request(str(config), "p1s", None, ["printer.nozzle=0.5", "printer.clearance=0.3"], "0.35")
    settings = resolve(request).settings
    assert (settings.bed.width, settings.bed.round, settings.bed.exclude[0][2]) == (256, False, (18, 28))
    assert (settings.layer_height, settings.nozzle, settings.clearance) == (0.1, 0.5, 0.35)


def test_a_bundle_follows_several_parents_and_the_slicers_defaults(saved):
    path = saved(bundle=BUNDLE)
    usual, wide = printer(path, "little 0.4").settings, printer(path, "0.6").settings
    assert (usual.values["printer.bed"], usual.values["printer.origin"], usual.nozzle) == (
        (200, 180, 150),
        (-10, -20),
        0.4,
    )
    assert (wide.bed.height, wide.nozzle) == (175, 0.6)
    with pytest.raises(UserError, match=r"--profile:\n  Little 0\.4\n  Little 0\.6$"):
        printer(path)


@pytest.mark.extended
def test_an_export_warns_of_compensation_and_keeps_no_secret(saved, run):
    path = saved(export="; exported\nnozzle_diameter = 0.4\nxy_size_compensation = -0.05\nprinthost_apikey = SECRET\n")
    ran = run("config", "--printer", path)
    assert "XY compensation" in ran.err and "coupon with this same profile" in ran.err
    assert ran.status == 0 and "SECRET" not in ran.out + ran.err + run("config", path).err


def test_a_bed_that_is_no_rectangle_keeps_its_shape(saved):

    for outline, area in (("0x0,300x0,150x260", 39000), ("0x0,0x200,100x200,100x100,200x100,200x0", 30000)):
        assert printer(saved(export=f"bed_shape = {outline}\n")).settings.bed.usable.area == pytest.approx(area)
    disc = ",".join(
        f"{20 + 90 * math.cos(i * math.pi / 30):.3f}x{90 * math.sin(i * math.pi / 30):.3f}" for i in range(60)
    )
    bed = printer(saved(export=f"bed_shape = {disc}\n")).settings.bed
    assert (bed.round, bed.width, bed.centre) == (True, 180, (20, 0))


def test_orca_inherits_from_the_system_folder_and_an_empty_list_overrides(saved):
    base = {"type": "machine", "printable_area": "0x0,256x0,256x256,0x256", "bed_exclude_area": ["0x0", "9x0", "9x9"]}
    files = {"system__Maker__machine__base_json": base | {"printable_height": "240", "nozzle_diameter": ["0.6"]}}
    settings = printer(saved(user__1__machine__mine_json={"inherits": "base"}, **files)).settings
    assert (settings.values["printer.bed"], settings.nozzle, len(settings.bed.exclude)) == ((256, 256, 240), 0.6, 1)
    assert (
        printer(saved(user__1__machine__bare_json={"inherits": "base", "bed_exclude_area": []})).settings.bed.exclude
        == ()
    )


def test_cura_exclusions_are_about_the_centre_and_expressions_are_never_run(saved, tmp_path):
    trap = {"value": f"open({str(tmp_path / 'ran')!r}, 'w')"}
    sizes = {f"machine_{side}": {"default_value": 200} for side in ("width", "depth", "height")}
    parent = {"settings": {"machine": {"children": sizes | {"line_width": trap}}}}
    front_left = {"default_value": [[[-100, 100], [-80, 100], [-80, 70]]]}
    child = {
        "inherits": "root",
        "overrides": {"machine_height": {"value": "150"}, "machine_disallowed_areas": front_left},
    }
    bed = printer(saved(mine_def_json=child, root_def_json=parent)).settings.bed
    assert (bed.width, bed.height, bed.exclude) == (200, 150, (((0, 0), (20, 0), (20, 30)),))
    with pytest.raises(UserError, match="machine_width is a Python expression"):
        printer(saved(odd_def_json={"inherits": "root", "overrides": {"machine_width": trap}}))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a_json": {"inherits": "gone"}}, "'gone', and that parent is missing"),
        ({"in__a_json": {"inherits": "../b"}, "b_json": {"type": "machine"}}, "parent is missing"),
        ({"a_json": {"inherits": "b"}, "b_json": {"inherits": "a"}}, "loop"),
        ({"a_def_json": {"inherits": "a", "overrides": {}}}, "loop"),
        ({"a": "[printer:A]\ninherits = *gone*\n"}, "parent is missing"),
        ({"a": "[printer:A]\ninherits = *B*\n[printer:*B*]\ninherits = A\n"}, "loop"),
        ({"a": "[filament:PLA]\ntemperature = 200\n"}, "holds no printer"),
        ({"a": "bed_shape = 0x0,wide\n"}, "not a list of"),
        ({"a": "max_print_height = nan\n"}, "not a number"),
        ({"a": "nozzle_diameter = 9\n"}, "out of range"),
        ({"a_json": {"type": "filament", "inherits": "pla"}}, "not a machine profile"),
        ({"a_json": ""}, "is empty"),
        ({"a_json": '{"name": "cut'}, "not valid JSON"),
        ({"a_json": '{"a": ' + "[" * 100_000}, "nested too deep"),
        ({"a": "bed_shape = 0\n" + "#" * 8 * 1024 * 1024}, "over 8 MiB"),
        ({"a": "scale: 2\n"}, "holds only `printer` and `fits`"),
    ],
)
def test_a_bad_profile_gets_a_clear_error(saved, files, message):
    with pytest.raises(UserError, match=message):
        printer(saved(**files))
