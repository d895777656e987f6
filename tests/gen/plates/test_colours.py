"""Seams, painted faces and the emblem's ground, as PrusaSlicer prints them."""

import io
import json
import re
import subprocess
from collections import defaultdict

import numpy as np
import pytest
import shapely

from support import MATCHES, block, body, contents, extrusions, program, resolved
from ttt_gen.checks.run import results_of
from ttt_gen.measure.surface import painted
from ttt_gen.output import plate_files
from ttt_gen.plates import arrange, colour_changes, project_settings, slicer, threemf, tower
from ttt_gen.plates.order import Order
from ttt_gen.system.progress import Progress
from ttt_models.description.requirements import Face
from ttt_models.errors import UserError

PAINTED = next(match for match in MATCHES if "colors.faces=white" in match)
PLAIN = tuple(each for each in PAINTED if "faces" not in each)


def one_cone(found, name):
    (plate,) = arrange.arrange(found.design, found.load, Order.of(found.design, 1, name).pieces(found.design))
    return plate, threemf.write(plate, found.design, found.load, "")


def test_nine_layers_in_ten_begin_on_the_blank_side_which_is_at_the_back(checked):
    found = checked(*PLAIN)
    plate, data = one_cone(found, "cone2-cat:1")
    code, paths = slicer.gcode(program("prusa-slicer"), "cone.3mf", data, found.design.settings), defaultdict(list)
    for z, kind, _, start, end in extrusions(code):
        if kind == "External perimeter":
            if not paths[z] or paths[z][-1][-1] != start:
                paths[z].append([start])
            paths[z][-1].append(end)
    outsides = [max(map(shapely.LineString, layer), key=shapely.length) for layer in paths.values()]
    x, y = (np.array([line.coords[0] for line in outsides]) - plate.pieces[0].pose.origin[:2]).T
    assert len(outsides) > 100 and (np.abs(np.degrees(np.arctan2(x, y))) < 25).mean() >= 0.9


def test_painted_faces_print_in_the_second_filament_with_the_changes_that_we_count(checked, tmp_path):
    found = checked(*PAINTED)
    plate, data = one_cone(found, "cone2-cat:1")
    (tmp_path / "cone.3mf").write_bytes(data)
    options = ["--nozzle-diameter=0.4,0.4", "--layer-height=0.2", "--first-layer-height=0.2", "--dont-arrange"]
    command = [program("prusa-slicer"), "-g", *options, "--output=cone.gcode", "cone.3mf"]
    subprocess.run(command, check=True, capture_output=True, cwd=tmp_path)
    _, *turns = re.split(r"(?m)^(T\d)$", (tmp_path / "cone.gcode").read_text())
    laid = defaultdict(list)
    for tool, moves in zip(turns[::2], turns[1::2], strict=True):
        laid[tool] += [np.subtract(end, plate.pieces[0].pose.origin[:2]) for *_, end in extrusions(moves)]
    x, y = np.abs(laid["T1"]).T  # the faces look left and right, as the seam is at the back
    assert len(x) > 500 and (y < 1.5 * x).mean() > 0.97
    assert colour_changes.automatic(plate, found.design, found.load) == pytest.approx(len(turns) / 2, rel=0.15)


def test_paint_changes_no_mesh_and_leaves_a_pupil_in_each_eye(checked):
    found, plain = checked(*PAINTED), checked(*PLAIN)
    assert [part.recipe for part in found.design.parts] == [part.recipe for part in plain.design.parts]
    cone = found.load("cone2-cat")
    share = cone.areas[painted(cone, found.design.paints["cone2-cat"])].sum() / cone.areas.sum()
    assert (
        0.03 < share < 0.3
        and b"paint_color" not in contents(io.BytesIO(one_cone(plain, "cone2-cat:1")[1]))[threemf.MODEL]
    )
    (face,) = (each for each in found.design.requirements if isinstance(each, Face) and each.subject == "cone2-cat")
    assert results_of(face, found.design, found.load)[0].measured == 2 + 2 * 2 + 1 + 4  # ears, eyes, nose, whiskers


def test_many_painted_cones_share_a_plate_that_has_room_for_the_tower(checked):
    found = checked(*PAINTED)
    plates = arrange.arrange(found.design, found.load, Order.of(found.design, 3, "").pieces(found.design))
    towered = [plate for plate in plates if plate.tower]
    assert [len(plate.pieces) for plate in towered] == [15, 15]
    assert all(tower.room(plate, found.design.printer.bed, 60, found.load).slide == (0, 0) for plate in towered)


@pytest.mark.parametrize(("count", "faces"), [(2, 2), (4, 4)])
def test_a_project_keeps_a_slot_for_the_faces(count, faces):
    slots, _ = project_settings.slots(resolved(*PAINTED).design(), {"filament_type": ["PLA"] * count})
    assert slots.pop("faces") == faces and faces not in slots.values()


def test_a_face_whose_features_run_together_fails(checked):
    found = checked(*PLAIN)
    face = next(each for each in found.design.requirements if isinstance(each, Face) and each.subject == "cone2-cat")
    smeared = body(found.load("cone2-cat").solid - block((-5, -20, 7), (5, 0, 11)))
    assert not results_of(face, found.design, lambda _: smeared)[0].passed


def test_a_cone_too_small_for_any_face_is_refused_with_what_works():
    small = ("quick", "teams.player1=cat", "cones.diameters=15,24", "printer.nozzle=0.8")
    with pytest.raises(UserError, match="To fix") as refusal:
        resolved(*small)
    assert resolved(*small, "printer.nozzle=" + re.search(r"nozzle to ([\d.]+\d)", str(refusal.value))[1])


def test_the_emblem_s_change_of_filament_falls_where_its_relief_begins(checked):
    found = checked(None, "lid.emblem=o", "colors.ground=white")
    made = plate_files.make(found.design, found.load, Order().pieces(found.design), Progress(quiet=True), title="")
    (record,) = (each for each in json.loads(json.dumps(made.records)) if "change" in each)
    assert record["pieces"] == ["case-x"]
    code = slicer.gcode(program("prusa-slicer"), "x.3mf", made.files[record["file"]], found.design.settings)
    before, after = (list(extrusions(half)) for half in re.split(r"(?m)^M600$", code))
    assert max(z for z, *_ in before) == pytest.approx(record["change"]["z"] - 0.2)

    def reaches_the_middle(moves):
        return any(
            np.hypot(*np.subtract(np.mean(ends, axis=0), 110)) < 5
            for *_, start, end in moves
            for ends in [(start, end)]
        )

    assert reaches_the_middle([move for move in before if move[0] == before[-1][0]]) and not reaches_the_middle(after)
