import io
import json
import math
from collections import Counter
from itertools import combinations
from pathlib import Path
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
import shapely
from PIL import Image

from support import contents, extended, resolved, snapshot
from ttt_gen.config import bundled
from ttt_gen.plates import arrange, threemf
from ttt_gen.plates.order import Order
from ttt_gen.plates.packing import SPACING, posed
from ttt_gen.system import archive
from ttt_models.errors import UserError

BEDS = {resolved(printer=name).settings.bed: name for name in bundled.printers()}  # many printers share one


def outlines(plate, load):
    return np.array([posed(arrange.silhouette(load(piece.part)), piece.pose) for piece in plate.pieces])


@pytest.mark.parametrize("preset", ["default", extended("large"), extended("lawn")])
@pytest.mark.extended
def test_every_plate_is_sound_as_written_and_as_centred_on_every_printer(modeller, preset):
    for bed, printer in BEDS.items():
        if (preset, printer) == ("large", "voron-0.1"):
            continue  # refused: it is larger than that bed
        design = resolved(preset, printer=printer).design()
        load, usable = modeller.model(design), bed.usable
        plates = arrange.arrange(design, load)
        wanted = {(part.name, role): copies for part in design.parts for role, copies in part.copies.items()}
        assert Counter((piece.part, plate.color) for plate in plates for piece in plate.pieces) == wanted
        for plate in {plate.pieces: plate for plate in plates}.values():
            shapes, where = outlines(plate, load), (printer, plate.file)
            assert shapely.total_bounds(shapes).reshape(2, 2).mean(axis=0) == pytest.approx(bed.centre, abs=0.01), where
            assert usable.contains(shapes).all(), where
            assert plate.tight == (usable.boundary.distance(shapes).min() < 6) and not (
                plate.tight and len(shapes) > 1
            ), where
            assert all(first.distance(second) >= SPACING - 0.1 for first, second in combinations(shapes, 2)), where
            assert not shapes[0].envelope.intersects(shapely.envelope(shapes[1:])).any(), where


@pytest.mark.extended
def test_small_pieces_are_grouped_in_the_middle(checked):
    plates = arrange.arrange(checked().design, checked().load)
    assert [plate.color for plate in plates] == ["player2", "player1", "case", "case"]
    assert np.ptp(shapely.total_bounds(outlines(plates[1], checked().load)).reshape(2, 2), axis=0).max() < 135


@pytest.mark.extended
def test_a_piece_that_cannot_be_centred_is_flagged(modeller):
    design = resolved(None, "printer.bed=150x150x100", "printer.exclude=[[[0,0],[25,0],[25,150],[0,150]]]").design()
    flagged = [plate for plate in arrange.arrange(design, modeller.model(design)) if plate.off_centre]
    assert {piece.part for plate in flagged for piece in plate.pieces} == {"case-bottom", "case-top"}


def described(element):
    return {child.get("key"): child.get("value") for child in element.findall("metadata")}


@pytest.mark.extended
def test_a_plate_has_a_thumbnail_and_each_objects_slot(built):
    files = contents(built() / "plates/player2-1.3mf")
    assert Image.open(io.BytesIO(files["Metadata/thumbnail.png"])).size == (256, 256)
    assert [described(each)["extruder"] for each in fromstring(files[threemf.OBJECTS])] == ["1"] * 8


@pytest.mark.extended
def test_inlaid_letters_are_a_second_volume_of_the_cover(built):
    files = contents(built(None, "lid.text=Hi", "lid.inlay=true") / "plates/case-2.3mf")
    (cover,) = fromstring(files["Metadata/Slic3r_PE_model.config"])
    volumes = [tuple(described(volume).values()) for volume in cover.findall("volume")]
    assert volumes == [("case-top", "1"), ("case-text", "2")]


@pytest.mark.extended
def test_a_round_bed_s_plate_lies_on_the_bed_as_measured_from_its_corner(modeller):
    design = resolved("quick", printer="flsun-v400").design()
    load = modeller.model(design)
    model = contents(io.BytesIO(threemf.write(arrange.arrange(design, load)[-1], design, load, "")))["3D/3dmodel.model"]
    (board,) = fromstring(model).findall(".//{*}item")
    assert np.array(board.get("transform").split()[9:11], float) == pytest.approx([150, 150], abs=0.1)


@pytest.mark.parametrize(
    ("preset", "printer", "order", "most"),
    [
        ("default", "p1s", Order(copies=1 + 4), 6),
        ("quick", "a1 mini", Order(), 3),
        ("default", "p1s", Order(1, ("cone2:1",)), 1),
    ],
)
@pytest.mark.extended
def test_batches_and_single_parts_take_few_plates(modeller, preset, printer, order, most):
    design = resolved(preset, printer=printer).design()
    plates = arrange.arrange(design, modeller.model(design), order.pieces(design))
    plates = [plate for plate in plates if not plate.first_set]
    assert len(plates) <= most
    assert sum(len(plate.pieces) for plate in plates) == {6: 84, 3: 17, 1: 1}[most]


@pytest.mark.extended
def test_a_project_holds_every_plate_and_the_users_settings_less_their_secrets(run):
    settings = {
        "printable_area": ["0x0", "180x0", "180x180", "0x180"],
        "printable_height": "180",
        "nozzle_diameter": ["0.4"],
        "filament_colour": ["#ffffff", "#000000"],
        "filament_type": ["PETG", "PETG"],
        "printer_model": "Mine <1>",
        "machine_start_gcode": "G28\nM104",
        "host_type": "octoprint",
    }
    secrets = dict.fromkeys(("print_host", "print_host_webui", "printhost_apikey", "printhost_password"), "SECRET")
    Path("mine.3mf").write_bytes(
        archive.pack({"Metadata/project_settings.config": json.dumps(settings | secrets).encode()})
    )
    ran = run("build", "--printer", "mine.3mf", "--out", "set")
    assert "for the Mine <1>" in ran.out and "g of PETG" in ran.out
    files, plates = contents("set/project.3mf"), json.loads(Path("set/manifest.json").read_bytes())["plates"]
    assert json.loads(files["Metadata/project_settings.config"]) == settings
    assert not [name for name, data in (files | snapshot(Path("set"))).items() if b"SECRET" in data]

    model, objects = fromstring(files["3D/3dmodel.model"]), fromstring(files["Metadata/model_settings.config"])
    metadata = {each.get("name"): each.text for each in model.findall("{*}metadata")}
    assert (metadata["Application"], metadata["BambuStudio:3mfVersion"]) == ("BambuStudio-02.00.00.00", "1")
    places = {
        item.get("objectid"): np.array(item.get("transform").split()[9:11], float)
        for item in model.findall(".//{*}item")
    }
    assert len(places) == 21 and {described(each)["extruder"] for each in objects.findall("object")} == {"1", "2"}
    columns = math.ceil(math.sqrt(len(plates)))
    for index, (plate, listed) in enumerate(zip(objects.findall("plate"), plates, strict=True)):
        assert described(plate)["plater_name"] == Path(listed["file"]).stem
        spots = np.array([places.pop(described(each)["object_id"]) for each in plate.findall("model_instance")])
        spots -= (216 * (index % columns), -216 * (index // columns))
        assert len(spots) == len(listed["pieces"]) and ((spots > -40) & (spots < 220)).all()
    reader = pytest.importorskip("lib3mf").get_wrapper().CreateModel().QueryReader("3mf")
    reader.ReadFromFile("set/project.3mf")


@pytest.mark.extended
def test_the_strict_reader_finds_named_solid_objects(built):
    lib3mf = pytest.importorskip("lib3mf")
    text = 'A<b>&"é'
    folder, wrapper, names = built(None, f"lid.text={text}"), lib3mf.get_wrapper(), []
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    for plate in manifest["plates"]:
        model = wrapper.CreateModel()
        reader = model.QueryReader("3mf")
        reader.SetStrictModeActive(True)
        reader.ReadFromFile(str(folder / plate["file"]))
        assert (reader.GetWarningCount(), model.GetUnit()) == (0, lib3mf.ModelUnit.MilliMeter)
        assert text in model.GetMetaDataGroup().GetMetaDataByKey("", "Title").GetValue()
        items = model.GetBuildItems()
        while items.MoveNext():
            mesh = model.GetMeshObjectByID(items.GetCurrent().GetObjectResourceID())
            assert mesh.IsManifoldAndOriented()
            names.append((plate["file"], mesh.GetName()))
    assert len(set(names)) == 21


@pytest.mark.parametrize(
    ("tactile", "copies", "parts", "expected"),
    [
        (False, 1, "cone2:1:player2", {"cone2 player2": 1}),
        (False, 8, "cone1:28", {"cone1 player1": 14, "cone1 player2": 14}),
        (False, 1, "cone2:1,cone2:1,cone2:1:player2", {"cone2 player1": 1, "cone2 player2": 2}),
        (False, 2, "cone3:player1,cone-case,cone-case", {"cone3 player1": 4, "cone-case case": 8}),
        (
            True,
            1,
            "cone2:3,cone1:1:player2",
            {"cone2 player1": 2, "cone2-fluted player2": 1, "cone1-fluted player2": 1},
        ),
        (True, 1, "cone3,cone3-fluted:1", {"cone3 player1": 2, "cone3-fluted player2": 1}),
    ],
)
def test_a_count_is_a_number_of_pieces_dealt_between_the_players(tactile, copies, parts, expected):
    design = resolved(None, f"cones.tactile={tactile}").design()
    pieces = Order.of(design, copies, parts).pieces(design)
    assert {f"{piece.part} {piece.color}": count for piece, count in pieces.items()} == expected


@pytest.mark.parametrize("parts", ["cone2:0", "cone2:1:player3", "case-top:1:player2", "cone2:", "cone1:400,cone1:700"])
def test_a_bad_order_says_how_to_write_one(parts):
    with pytest.raises(UserError, match="--parts"):
        Order.of(resolved().design(), 1, parts)
