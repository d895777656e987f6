"""Choosing how a picture is read."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw
from shapely import affinity

from support import ROOT, resolved
from ttt_gen import cli
from ttt_gen.jobs import trace
from ttt_gen.pictures import sheet
from ttt_models.geometry import drawing, flat
from ttt_models.pictures.frames import WHOLE, Frame
from ttt_models.pictures.reading import READINGS

CASES = ROOT / "tests/pictures/cases"
FISH, RAIN = CASES / "fish-on-wash.jpg", CASES / "rain-photo.jpg"


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda *words: (cli.run(["trace", *map(str, words)]), "".join(capsys.readouterr()))


@pytest.fixture(scope="module")
def traced(tmp_path_factory):
    trace.trace(FISH, WHOLE, out := tmp_path_factory.mktemp("traced"))
    return out


def outline(file, key="lid.emblem"):
    return resolved(None, f"{key}={file}").settings.values[key]


def cover(value):
    return next(part.recipe for part in resolved(None, f"lid.emblem={value}").design().parts if part.name == "case-top")


def test_each_svg_gives_just_the_outline_that_was_read_and_keeps_the_medallion(traced):
    readings, _ = trace.read(FISH, WHOLE)
    assert {path.name for path in traced.iterdir()} == {"choices.png", *(f"{name}.svg" for name in READINGS)}
    for name, reading in readings.items():
        assert outline(traced / f"{name}.svg") == reading.outline
        assert cover(reading.outline) == cover("🐙")
    assert outline(traced / "usual.svg") == outline(FISH)
    assert outline(traced / "shape.svg", "teams.player1") == readings["shape"].outline
    assert not resolved(None, f"lid.emblem={traced / 'usual.svg'}").warnings


def test_the_sheet_shows_what_will_be_raised(traced):
    for index, name in enumerate(list(READINGS)[: sheet.ACROSS]):
        left, relief = (
            sheet.GAP + index * (sheet.TILE + sheet.GAP),
            resolved(None, f"lid.emblem={traced / name}.svg").guide().relief,
        )
        tile = Image.open(traced / "choices.png").crop((left, sheet.GAP, left + sheet.TILE, sheet.GAP + sheet.TILE))
        red, _, blue = np.asarray(tile, int).transpose(2, 0, 1)
        raised = sum(shapely.Polygon(outer, holes).area for outer, *holes in relief.raised)
        assert (blue - red > 60).mean() == pytest.approx(raised / (2.24 * relief.half) ** 2, rel=0.05)


def test_an_edited_svg_is_read_as_it_looks_and_keeps_the_medallion(traced, tmp_path):
    text, edited = (traced / "shape.svg").read_text(encoding="utf-8"), tmp_path / "edited.svg"
    added = '<circle cx="2000" cy="2000" r="300" fill="white"/><circle cx="2000" cy="300" r="200" fill="teal"/>'
    edited.write_text(text.replace("</svg>", f"{added}</svg>"), encoding="utf-8")
    before, after = (shapely.get_parts(flat.drawn(outline(each), 20)) for each in (traced / "shape.svg", edited))
    assert len(after) == len(before) + 1
    assert shapely.get_num_interior_rings(after).sum() == shapely.get_num_interior_rings(before).sum() + 1
    assert cover(edited) == cover("🐙")


@pytest.mark.parametrize("paint", ['fill="#999"', 'fill="yellow"', 'fill="none" stroke="black" stroke-width="4"'])
def test_whatever_she_adds_to_an_svg_is_raised(traced, tmp_path, paint):
    text, edited = (traced / "shape.svg").read_text(encoding="utf-8"), tmp_path / "edited.svg"
    edited.write_text(text.replace("</svg>", f'<circle cx="2000" cy="200" r="300" {paint}/></svg>'), encoding="utf-8")
    before, after = (shapely.get_parts(flat.drawn(outline(each), 20)) for each in (traced / "shape.svg", edited))
    assert len(after) == len(before) + 1


def test_a_thin_strip_of_a_drawing_is_still_a_drawing():
    found, _ = trace.read(RAIN, Frame((0, 50, 100, 59)))
    assert len(found) > 1 and found["usual"].outline.startswith(drawing.DRAWN)


def test_a_crop_keeps_its_part_and_a_turn_is_clockwise(command):
    status, said = command(RAIN, "--crop", "10%, 2%, 90%, 41%", "--turn", "90", "--out", "my rain")
    *_, given = shlex.split(re.search("ttt-models build.*", said)[0])
    turned = flat.drawn(resolved(None, given).settings.values["lid.emblem"], 20)
    cloud = max(shapely.get_parts(flat.drawn(outline(RAIN), 20)), key=lambda part: part.area)
    growth = 40 / (cloud.bounds[2] - cloud.bounds[0])
    centred = affinity.translate(cloud, *-np.array(cloud.envelope.centroid.coords[0]))
    expected = affinity.rotate(affinity.scale(centred, growth, growth), -90, origin=(0, 0))
    assert status == 0 and turned.hausdorff_distance(expected) < 1.2


def test_a_box_on_a_turned_picture_is_the_same_part_of_it():
    seen = Frame(turn=90).cropped_as_seen((0, 0, 50, 25))
    assert seen == Frame((0, 50, 25, 100), 90) and seen.as_seen == (0, 0, 50, 25)


def test_another_picture_replaces_the_readings_but_never_an_edit(command):
    assert command(FISH)[0] == command(RAIN)[0] == 0
    assert not Path("out/trace/edges.svg").exists() and outline("out/trace/usual.svg") == outline(RAIN)
    dark = Path("out/trace/dark.svg")
    dark.write_bytes(edit := dark.read_bytes().replace(b"<path", b'<path transform="rotate(9)"'))
    status, said = command(FISH)
    assert status == 2 and "dark.svg has been edited" in said and dark.read_bytes() == edit


def test_a_picture_whose_usual_reading_is_refused_has_the_others(command):
    scene = Image.open(CASES / "house-photo.jpg")
    ImageDraw.Draw(scene).ellipse(
        [0.2 * scene.width, 0.7 * scene.height, 0.8 * scene.width, 1.6 * scene.height], "navy"
    )
    scene.save("scene.jpg")
    status, said = command("scene.jpg")
    assert (
        status == 0 and not Path("out/trace/usual.svg").exists() and "=out/trace/lines.svg" in said.replace("\\", "/")
    )
    assert "There is no usual.svg: what it shows runs off its sides" in said
    assert command("scene.jpg", "--crop", "1,1,99,99")[0] == 0 and Path("out/trace/usual.svg").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((FISH, "--crop", "10,10,90"), "not four numbers"),
        ((FISH, "--crop", "100,100,900,600"), "900 is over 100.*in percent"),
        ((FISH, "--crop", "90,10,10,90"), "left and right are swapped"),
        ((FISH, "--crop", "10,10,11,90"), "at least 3%"),
        ((FISH, "--turn", "45"), "not one of"),
        ((CASES / "face-scan.pdf",), "is a PDF"),
        ((CASES / "edge-scan.jpg", "--crop", "5,5,20,20"), "blank"),
        (("nowhere.jpg",), "Cannot read nowhere.jpg"),
    ],
)
def test_what_cannot_be_traced_is_told_why_and_writes_nothing(command, words, message):
    status, said = command(*words)
    assert status == 2 and re.search(message, said) and not list(Path().iterdir())


@pytest.mark.extended
def test_what_is_said_of_a_picture_is_said_once(run):
    first = run("build", "--set", f"lid.emblem={FISH}", "--set", "teams.player1=MW", "--out", "set")
    assert (first.out + first.err).count("emblem.png") == first.err.count("ttt-models trace") == 1
    assert "mark is too fine" in first.err
    cure = run("reprint", "set", "--lid", "tight")
    assert cure.status == 0 and "warning" not in cure.err and "emblem.png" not in cure.out
