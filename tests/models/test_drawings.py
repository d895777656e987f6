"""Children's drawings, and the small files that each show one way to get a picture wrong."""

import io
import re

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw

from support import ROOT, resolved
from ttt_gen.pictures import flat as pictures
from ttt_models.errors import BadValue, UserError
from ttt_models.geometry import flat
from ttt_models.pictures import files, svg
from ttt_models.sets.tic_tac_three.carving.blank import blank
from ttt_models.sets.tic_tac_three.carving.marks import Carved, Marked, placed
from ttt_models.sets.tic_tac_three.sizes.whole import sized

CASES = ROOT / "tests/pictures/cases"
PAPER = (225, 222, 215)
CAT = (4, 3)  # a head, two eyes and a mouth; the holes of the head and two ears
HOUSE, FACE, RAIN = (1, 3), (4, 1), (13, 1)
FISH = (2, 2)  # an eye; a body and a tail
# Its pieces and holes, as it was drawn, and any warning.
RESULTS = {
    "crayon-tree.jpg": ((1, 2), ""),  # the crown and the trunk
    "colouring-page-with-fur.png": (None, "too fine"),
    "curled-sheet-on-a-table.jpg": (CAT, ""),
    "dim-room.jpg": (CAT, ""),
    "chalk-on-a-blackboard.jpg": (CAT, ""),
    "felt-on-squared-paper.jpg": (CAT, ""),
    "pencil-on-lined-paper.jpg": (CAT, ""),
    "pale-felt-fill.jpg": ((3, 4), ""),  # the outlines of the walls, the roof and two windows
    "small-words-under-a-picture.png": (CAT, "too fine"),
    "close-stripes.png": (None, "too fine"),
    "checkerboard-of-the-usual-grey.png": (CAT, ""),
    "white-flag-with-a-disc.svg": ((1, 0), "blank shape"),
    "icon-on-a-gradient.svg": ((1, 1), ""),
    "icon-with-a-drop-shadow.svg": ((1, 1), ""),
    "display-p3-colours.svg": ((1, 3), ""),
    "light-dark-colours.svg": ((1, 3), ""),
    "embedded-as-img-png.svg": ((1, 0), ""),
    "odd-exif.jpg": ((1, 0), ""),
    "page-coloured-to-its-edges.jpg": ((4, 4), "ttt-models trace"),  # a cat with a neck
    "house-photo.jpg": (HOUSE, ""),
    "house-scan.jpg": (HOUSE, ""),
    "balloon-scan.jpg": ((1, 1), ""),
    "dust-scan.jpg": (FACE, ""),
    "edge-scan.jpg": (FACE, ""),
    "grain-photo.jpg": ((4, 3), ""),  # its eyes are rings
    "rain-photo.jpg": (RAIN, ""),
    "rain-scan.jpg": (RAIN, ""),
    "fish-on-wash.jpg": (FISH, "ttt-models trace"),
    "fish-crayon-to-the-edge.jpg": (FISH, "ttt-models trace"),
}
REFUSED = {"letters-that-we-lack.svg": "into outlines", "face-scan.pdf": "is a PDF.*JPEG"}


def emblem(value, *more):
    return resolved(None, f"lid.emblem={value}", *more)


def drawn(found):
    return flat.drawn(found.settings.values["lid.emblem"], 20)


def counts(shape):
    parts = shapely.get_parts(shape)
    return len(parts), sum(len(part.interiors) for part in parts)


def test_every_case_has_its_result():
    assert {path.name for path in CASES.iterdir()} == {*RESULTS, *REFUSED}


@pytest.mark.parametrize("name", RESULTS)
def test_a_case_gives_what_was_drawn_and_says_what_it_left_out(name):
    (expected, warning), found = RESULTS[name], emblem(CASES / name)
    assert expected in (None, counts(drawn(found)))
    assert [warning in each for each in found.warnings] == [True] * bool(warning)


@pytest.mark.parametrize("name", REFUSED)
def test_a_case_that_cannot_be_read_names_its_real_fault(name):
    with pytest.raises(UserError, match=f"{REFUSED[name]}.*ttt-models trace"):
        emblem(CASES / name)


def alike(first, second):
    return first.buffer(1.5).covers(second) and second.buffer(1.5).covers(first)


@pytest.mark.parametrize("name", ["house", "rain"])
def test_a_scan_gives_what_a_photograph_does_at_any_size(name, tmp_path):
    scan = Image.open(CASES / f"{name}-scan.jpg")
    scan.resize((scan.width * 3 // 5, scan.height * 3 // 5)).save(tmp_path / "small.png")
    photograph = drawn(emblem(CASES / f"{name}-photo.jpg"))
    assert alike(photograph, drawn(emblem(scan.filename))) and alike(photograph, drawn(emblem(tmp_path / "small.png")))


@pytest.mark.parametrize("name", ["dust-scan.jpg", "edge-scan.jpg", "grain-photo.jpg"])
def test_a_face_alone_fills_the_medallion(name):
    head = max(shapely.get_parts(drawn(emblem(CASES / name))), key=lambda part: part.length)
    assert shapely.Polygon(head.exterior).area > 0.9 * np.pi * 20**2


def test_fur_is_dropped_and_leaves_no_blot():
    shape = drawn(emblem(CASES / "colouring-page-with-fur.png"))
    assert not shape.intersects(shapely.box(-3, -14, 3, -6)) and shape.bounds[1] == pytest.approx(-20, abs=0.1)


def photograph(tmp_path, draw):
    page = Image.new("RGB", (900, 700), PAPER)
    draw(ImageDraw.Draw(page))
    grain = np.random.default_rng(1).normal(0, 3, (700, 900, 3))
    lit = np.asarray(page) * np.linspace(0.7, 1, 900)[:, None] + grain
    Image.fromarray(lit.clip(0, 255).astype("u1")).save(tmp_path / "drawing.jpg")
    return emblem(tmp_path / "drawing.jpg")


def photographed(tmp_path, draw):
    return drawn(photograph(tmp_path, draw))


def test_faint_strokes_that_would_crowd_a_drawing_are_left_out_and_its_owner_is_told(tmp_path):
    def draw(pen):
        for x in range(130, 780, 30):
            pen.line([x, 100 + x % 70, x + 25, 350], (160, 158, 155), 3)
            pen.line([x + 20, 365, x, 560 + x % 50], (160, 158, 155), 3)
        pen.ellipse([110, 60, 800, 640], None, "black", 8)

    found = photograph(tmp_path, draw)
    assert counts(drawn(found)) == (1, 1)
    assert ["left out" in each and "ttt-models trace" in each for each in found.warnings] == [True]


@pytest.mark.parametrize("sky", [(208, 220, 230), PAPER])
def test_pale_colouring_that_is_left_out_is_told(tmp_path, sky):
    def draw(pen):
        pen.rectangle([80, 60, 820, 260], sky, width=0)
        pen.ellipse([300, 330, 600, 630], None, "black", 8)

    found = photograph(tmp_path, draw)
    assert counts(drawn(found)) == (1, 1) and len(found.warnings) == (sky != PAPER)


def test_a_broad_felt_line_is_drawn_once(tmp_path):
    assert counts(photographed(tmp_path, lambda pen: pen.ellipse([200, 100, 700, 600], None, "purple", 24))) == (1, 1)


def test_a_pencil_line_is_kept_beside_a_black_one(tmp_path):
    def draw(pen):
        pen.ellipse([150, 200, 450, 500], None, "black", 8)
        pen.ellipse([500, 220, 760, 480], None, (120, 118, 116), 4)

    assert counts(photographed(tmp_path, draw)) == (2, 2)


def test_a_straight_wall_is_not_taken_for_ruling(tmp_path):
    def draw(pen):
        for y in range(30, 700, 42):
            pen.line([0, y, 900, y + 9], (190, 195, 205), 2)
        pen.line([(250, 322), (250, 600), (650, 604), (650, 326), (450, 90), (250, 322), (650, 326)], (90, 90, 90), 4)

    assert counts(photographed(tmp_path, draw)) == (1, 2)


def test_every_line_drawing_has_the_same_cover_and_a_silhouette_its_own():
    def recipes(value, *more):
        return {part.name: part.recipe for part in emblem(value, *more).design().parts}

    cat, tree, turned = recipes(CASES / "dim-room.jpg"), recipes("🐙"), recipes("🐙", "lid.turn=90")
    assert cat["case-top"] == tree["case-top"] == turned["case-top"] != recipes("M")["case-top"]
    assert len({each["case-x"] for each in (cat, tree, turned)}) == 3


def test_a_turn_is_clockwise():
    def middle(*more):
        return sized(emblem("L", *more).settings).case.x.window.shape.drawn.centroid.coords[0]

    (x, y), turned = middle(), middle("lid.turn=90")
    assert turned == pytest.approx((y, -x)) and abs(x) > 1


def test_the_emblem_s_picture_has_only_the_colours_that_will_print():
    def hues(*more):
        found = emblem("o", "lid.emblem=🙂", "colors.player1=red", "colors.case=white", *more)
        pixels = np.asarray(pictures.relief(found.guide().relief, found.settings.colors, 300), int)
        return (pixels[..., 2] - pixels[..., 0] > 100).mean()

    assert hues() == 0 and hues("colors.ground=blue") > 0.25


@pytest.mark.parametrize("mark", ["🦖", "🐙", "MW", "😀", "Zö"])
def test_a_mark_is_never_plainer_on_a_larger_cone_and_its_owner_is_told(mark):
    found = resolved("quick", f"teams.player1={mark}")
    forms = [placed(Marked(blank(cone, found.settings), mark))[1] for cone in sized(found.settings).cones]
    order = [list(Carved).index(form) for form in forms]
    assert order == sorted(order, reverse=True) and len(found.warnings) == sum(map(bool, order))
    assert mark != "MW" or forms[0] is Carved.INITIAL


@pytest.mark.parametrize("setting", ["lid.emblem", "lid.text", "teams.player1"])
@pytest.mark.parametrize("newer", ["\U0001fae9", "\U0001f9d1\u200d\U0001fa70"], ids=["one", "a sequence"])
def test_an_emoji_that_is_newer_than_the_font_is_refused_as_that(setting, newer):
    with pytest.raises(UserError, match="newer than our font"):
        resolved(None, f"{setting}={newer}")


@pytest.mark.parametrize("tag", ["<image {} width='99' height='99'/>", "<filter id='f'><feImage {}/></filter>"])
def test_a_link_that_looks_like_a_name_opens_no_file(tmp_path, monkeypatch, tag):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (9, 9), "red").save("#secret", "PNG")
    shapes = tag.format("href='#secret'") + "<rect width='9' height='9' filter='url(#f)'/>"
    image = svg.drawn(f"<svg viewBox='0 0 99 99'>{shapes}</svg>".encode(), 50)
    assert not (np.asarray(image)[..., 0] > 200).any()


def test_a_jpeg_over_its_limit_is_told_that_limit():
    file = io.BytesIO()
    Image.new("L", (8, 8)).save(file, "JPEG")
    huge = re.sub(rb"(?s)(\xff\xc0...)\x00\x08\x00\x08", rb"\g<1>PPPP", file.getvalue())
    with pytest.raises(BadValue, match="over 178 megapixels"):
        files.pixels(huge)
