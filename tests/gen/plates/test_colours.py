"""Seams, painted faces, inlaid letters and the emblem's ground, as PrusaSlicer prints them."""

import io
import re
from collections import defaultdict
from itertools import combinations

import numpy as np
import pytest
import shapely

from support import MATCHES, block, body, contents, extrusions, program, resolved
from ttt_gen.checks.run import results_of
from ttt_gen.measure.surface import painted
from ttt_gen.plates import arrange, filaments, slicer, threemf, tower
from ttt_gen.plates.model import MODEL
from ttt_gen.plates.order import Order
from ttt_gen.plates.packing import posed
from ttt_models.description.requirements import Face
from ttt_models.errors import UserError

PAINTED = next(match for match in MATCHES if "colors.faces=white" in match)
PLAIN = tuple(each for each in PAINTED if "faces" not in each)
EMBLEM = (None, "lid.emblem=o", "colors.ground=white")
BED = "bed_shape = 0x0,220x0,220x220,0x220\nmax_print_height = 250"
TWO_TOOLS = ("--nozzle-diameter=0.4,0.4",)


def one_plate(found, name):
    (plate,) = arrange.arrange(found.design, found.load, Order.of(found.design, 1, name).pieces(found.design))
    return plate, threemf.write(plate, found.design, found.load, "")


def account(plate, found):
    return filaments.account(plate.pieces, found.design, found.load)


def sliced(data, found, *options):
    return slicer.gcode(program("prusa-slicer"), "plate.3mf", data, found.design.settings, options)


def by_tool(code):
    """Each stretch of moves, under the tool that makes it."""
    _, *turns = re.split(r"(?m)^(T\d)$", code)
    stretches = defaultdict(list)
    for tool, moves in zip(turns[::2], turns[1::2], strict=True):
        stretches[tool].append(moves)
    return stretches


def weights(code):
    """Grams of PLA from each tool."""
    return [1.24 * float(each) for each in re.search(r"; filament used \[cm3\] = (.*)", code)[1].split(",")]


def shadow(part):
    return shapely.union_all([shapely.Polygon(ring).buffer(0) for ring in part.solid.project().to_polygons()])


@pytest.mark.extended
def test_nine_layers_in_ten_begin_on_the_blank_side_which_is_at_the_back(checked):
    found = checked(*PLAIN)
    plate, data = one_plate(found, "cone2-cat:1")
    code, paths = sliced(data, found), defaultdict(list)
    for z, kind, _, start, end in extrusions(code):
        if kind == "External perimeter":
            if not paths[z] or paths[z][-1][-1] != start:
                paths[z].append([start])
            paths[z][-1].append(end)
    outsides = [max(map(shapely.LineString, layer), key=shapely.length) for layer in paths.values()]
    x, y = (np.array([line.coords[0] for line in outsides]) - plate.pieces[0].pose.origin[:2]).T
    assert len(outsides) > 100 and (np.abs(np.degrees(np.arctan2(x, y))) < 25).mean() >= 0.9


@pytest.mark.extended
def test_painted_faces_print_in_the_second_filament_with_the_changes_and_grams_that_we_count(checked):
    found = checked(*PAINTED)
    plate, data = one_plate(found, "cone2-cat:1")
    code = sliced(data, found, *TWO_TOOLS)
    stretches, counted = by_tool(code), account(plate, found)
    ends = [end for moves in stretches["T1"] for *_, end in extrusions(moves)]
    x, y = np.abs(np.subtract(ends, plate.pieces[0].pose.origin[:2])).T  # the faces look left and right
    assert len(x) > 500 and (y < 1.5 * x).mean() > 0.97
    assert counted.changes == pytest.approx(len(stretches["T0"] + stretches["T1"]), rel=0.15)
    assert weights(code) == pytest.approx([each.grams for each in counted.filaments], rel=0.2, abs=0.05)


@pytest.mark.extended
def test_paint_changes_no_mesh_and_leaves_a_pupil_in_each_eye(checked):
    found, plain = checked(*PAINTED), checked(*PLAIN)
    assert [part.recipe for part in found.design.parts] == [part.recipe for part in plain.design.parts]
    cone = found.load("cone2-cat")
    share = cone.areas[painted(cone, found.design.paints["cone2-cat"])].sum() / cone.areas.sum()
    assert (
        0.03 < share < 0.3
        and b"mmu_segmentation" not in contents(io.BytesIO(one_plate(plain, "cone2-cat:1")[1]))[MODEL]
    )
    (face,) = (each for each in found.design.requirements if isinstance(each, Face) and each.subject == "cone2-cat")
    assert results_of(face, found.design, found.load)[0].measured == 2 + 2 * 2 + 1 + 4  # ears, eyes, nose, whiskers


@pytest.mark.extended
def test_many_painted_cones_share_a_plate_that_has_room_for_the_tower(checked):
    found = checked(*PAINTED)
    plates = arrange.arrange(found.design, found.load, Order.of(found.design, 4, "").pieces(found.design))
    towered = [plate for plate in plates if plate.tower]
    assert [len(plate.pieces) for plate in towered] == [5, 5, 15, 15]  # the first set, and then three
    assert all(tower.room(plate, found.design.printer.bed, 60, found.load).slide == (0, 0) for plate in towered)


@pytest.mark.parametrize(
    ("preset", "printer", "copies"),
    [
        *(("default", printer, 1) for printer in ("prusa-mk3s", "prusa-mk4s", "prusa-core-one", "prusa-xl")),
        *(("default", bed, 1) for bed in ("300x300x300", "350x320x325", "420x420x400")),
        ("large", "prusa-mk3s", 1),
        ("large", "prusa-xl", 1),
        ("default", "prusa-xl", 7),
    ],
)
@pytest.mark.extended
def test_the_tower_of_prusa_s_stock_profiles_clears_a_plate_of_painted_cones(modeller, preset, printer, copies):
    design = resolved(preset, "teams.player1=cat", "colors.faces=white", printer=printer).design()
    load = modeller.model(design)
    pieces = Order.of(design, copies, "").pieces(design)
    (plate,) = (plate for plate in arrange.arrange(design, load, pieces) if plate.tower and not plate.first_set)
    outlines = [posed(arrange.silhouette(load(piece.part)), piece.pose) for piece in plate.pieces]
    assert shapely.total_bounds(outlines).reshape(2, 2).mean(axis=0) == pytest.approx(
        design.printer.bed.centre, abs=0.01
    )
    towers = shapely.union_all([shapely.box(x, y, x + 60, y + 45) for x, y in ((170, 125), (170, 140), (180, 140))])
    assert len(outlines) == 8 * max(1, copies - 1) and towers.distance(outlines).min() >= 3
    assert min(first.distance(second) for first, second in combinations(outlines, 2)) >= 3


@pytest.mark.extended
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


@pytest.mark.extended
def test_inlaid_letters_print_in_the_second_filament_where_they_lie(checked):
    found = checked(None, "lid.text=Hi", "lid.inlay=true")
    plate, data = one_plate(found, "case-top")
    code = sliced(data, found, *TWO_TOOLS)
    letters = posed(shadow(found.load("case-text")), plate.pieces[0].pose)
    ends = [end for moves in by_tool(code)["T1"] for *_, end in extrusions(moves)]
    assert len(ends) > 50 and shapely.contains_xy(letters.buffer(0.1), *np.transpose(ends)).all()
    assert weights(code) == pytest.approx([each.grams for each in account(plate, found).filaments], rel=0.1, abs=0.05)


def relief_begins(code):
    """The top of the first layer that has nothing in the middle of the O."""
    middle = shapely.Point(110, 110).buffer(4)
    lines = [(z, shapely.LineString(ends)) for z, kind, _, *ends in extrusions(code) if "Skirt" not in kind]
    ground = max(z for z, line in lines if line.intersects(middle))
    return min(z for z, _ in lines if z > ground)


@pytest.mark.parametrize(
    ("first", "later"), [(0.2, 0.2), (0.2, 0.3), (0.3, 0.2), (0.2, 0.12), (0.25, 0.16), (0.2, 0.15)]
)
@pytest.mark.parametrize("changer", [False, True])
@pytest.mark.extended
def test_the_emblem_s_second_colour_starts_on_its_first_layer_of_relief(checked, tmp_path, first, later, changer):
    profile = tmp_path / "mine.ini"
    nozzles = "0.4,0.4" if changer else "0.4"
    profile.write_text(f"{BED}\nnozzle_diameter = {nozzles}\nlayer_height = {later}\nfirst_layer_height = {first}\n")
    found = checked(*EMBLEM, printer=str(profile))
    plate, data = one_plate(found, "case-x")
    code = sliced(data, found, f"--nozzle-diameter={nozzles}", f"--first-layer-height={first}")
    before, after = re.split(r"(?m)^(?:M600|T1)$", code)  # there is just one change, of one kind
    assert ("\nT1\n" in code) == changer == plate.tower
    below = sorted({z for z, *_ in extrusions(before)})
    began = next(z for z, *_ in extrusions(f";Z:{re.findall(r';Z:(.*)', before)[-1]}\n{after}"))
    change = account(plate, found).change
    assert began == relief_begins(code) == pytest.approx(change.z) and below[-1] < began
    assert change.layer == len(below) + 1


@pytest.mark.extended
def test_an_emblem_s_plate_changes_at_the_relief_even_if_her_first_layer_is_not_known(checked):
    found = checked(*EMBLEM)
    for first in (0.12, 0.3, 0.35):
        code = sliced(one_plate(found, "case-x")[1], found, f"--first-layer-height={first}")
        before, _ = re.split(r"(?m)^M600$", code)
        assert float(re.findall(r";Z:(.*)", before)[-1]) == relief_begins(code)


@pytest.mark.parametrize("emblem", ["o", "🦄"])
@pytest.mark.extended
def test_an_emblem_s_grams_of_each_colour_are_the_slicer_s(checked, emblem):
    found = checked(None, f"lid.emblem={emblem}", "colors.ground=white", "printer.color_change=automatic")
    plate, data = one_plate(found, "case-x")
    ground, relief = account(plate, found).filaments
    assert (ground.color, relief.color) == ("ground", "player1")
    assert weights(sliced(data, found, *TWO_TOOLS)) == pytest.approx([ground.grams, relief.grams], rel=0.2)


@pytest.mark.parametrize(
    "more", [("colors.faces=white",), ("lid.inlay=true",), ("printer.color_change=automatic",)], ids=str
)
def test_a_changer_is_assumed_if_she_asks_for_what_needs_one(more):
    assert resolved(*EMBLEM, *more).design().has_changer and not resolved(*EMBLEM).design().has_changer
    assert not resolved(*EMBLEM, *more, "printer.color_change=manual").design().has_changer


@pytest.mark.extended
def test_paint_turns_xy_compensation_off_so_it_is_refused_with_a_clearance_that_does_its_work(checked, tmp_path):
    profile = tmp_path / "mine.ini"
    profile.write_text(f"{BED}\nnozzle_diameter = 0.4,0.4\nxy_size_compensation = -0.05\n")
    with pytest.raises(UserError, match="turn it off in your slicer") as refusal:
        resolved(*PAINTED, printer=str(profile))
    first_way = str(refusal.value).partition("To fix")[2].partition(", or ")[0]
    advice = [f"{key}={value}" for key, value in re.findall(r"set (\S+) to (\[.*?\]|[\d.]+\d)", first_way)]
    assert advice == ["printer.xy_compensation=[0, 0]", "printer.clearance=0.3"]

    assert not any("XY" in line for line in resolved(*PAINTED, *advice, printer=str(profile)).warnings)

    def gap(found, compensation):
        """As printed, between the small cat and the large."""
        radii = []
        for name, wall in (("cone1-cat:1", max), ("cone2-cat:1", min)):
            plate, data = one_plate(found, name)
            code = sliced(data, found, *TWO_TOOLS, f"--xy-size-compensation={compensation}")
            ends = [end for z, kind, *_, end in extrusions(code) if z == 0.6 and kind == "External perimeter"]
            radii.append(wall(np.hypot(*np.subtract(ends, plate.pieces[0].pose.origin[:2]).T)))
        return radii[1] - radii[0]

    close = "cones.diameters=20,25"  # so that the clearance sets their gap
    plain, with_paint = checked(*PLAIN, close), checked(*PAINTED, close)
    as_the_coupon, uncompensated = gap(plain, -0.05) - gap(plain, 0), gap(with_paint, 0)
    assert as_the_coupon > 0.09 and gap(with_paint, -0.05) == pytest.approx(uncompensated, abs=0.005)
    advised = checked(*PAINTED, close, *advice, printer=str(profile))
    assert gap(advised, 0) - uncompensated == pytest.approx(as_the_coupon, abs=0.02)
