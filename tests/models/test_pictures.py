"""Pictures as people have them, and the outline that each becomes."""

import base64
import gzip
import io
import random
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import shapely
import shapely.ops
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from shapely import box

from support import ROOT, resolved
from ttt_models.errors import UserError
from ttt_models.geometry import flat, fonts
from ttt_models.geometry.drawing import PEN

CASES = ROOT / "tests/pictures"


def path(*numbers):
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def disc(x, y, radius):
    return shapely.Point(x, y).buffer(radius)


def stroke(width, *numbers, **style):
    return shapely.LineString(path(*numbers)).buffer(width / 2, cap_style="flat", **{"join_style": "mitre"} | style)


def union(*shapes):
    return shapely.union_all(shapes)


# What each must give, from the coordinates in its own file. A line is at least a PEN of the whole.
AN_F = shapely.Polygon(path(30, 15, 75, 15, 75, 30, 46, 30, 46, 43, 68, 43, 68, 57, 46, 57, 46, 85, 30, 85))
SUNK_F = disc(50, 50, 48) - AN_F
BANDS = disc(50, 50, 40) & union(*(box(0, y, 100, y + 20) for y in (10, 40, 70)))
MOON = disc(50, 50, 42) - disc(66, 40, 30)
MOUTH = shapely.Polygon([(28 + 44 * t, 60 + 60 * t * (1 - t)) for t in np.linspace(0, 1, 30)])
HOUSE = ((15, 45, 85, 45, 85, 90, 15, 90, 15, 45), (8, 45, 50, 10, 92, 45, 8, 45), (42, 90, 42, 62, 60, 62, 60, 90))
HUT = (15, 90, 15, 45, 50, 12, 85, 45, 85, 90, 15, 90, 15, 89)
HELLO = (
    *((55, 12, 55, 38), (69, 12, 69, 38), (55, 25, 69, 25), (90, 12, 78, 12, 78, 38, 90, 38), (78, 25, 88, 25)),
    *((99, 12, 99, 38, 111, 38), (120, 12, 120, 38, 132, 38), (141, 12, 155, 12, 155, 38, 141, 38, 141, 12, 142, 12)),
)
HAT = box(34, 9, 66, 15) | box(40, 0, 60, 9)
SNOWMAN = union(disc(50, 68, 26), disc(50, 30, 17), HAT)
BUTTONS = union(disc(44, 28, 3), disc(56, 28, 3), disc(50, 60, 4), disc(50, 76, 4))
DASHES = (shapely.ops.substring(disc(50, 50, 40).exterior, 31.4 * n, 31.4 * n + 19) for n in range(8))
RESULTS = {
    "colour-on-colour.svg": disc(50, 50, 46) - union(disc(34, 38, 7), disc(66, 38, 7), MOUTH),
    "outlined-fill.svg": union(*(stroke(4, *line, join_style="round") for line in HOUSE)),
    "equal-tone-stripes.svg": box(0, 0, 90, 60) - box(30, 2, 60, 58),  # the middle one is sunk, within a rim
    "tinted-page.svg": AN_F,
    "see-through-tint.svg": box(22, 22, 78, 78).buffer(14) - AN_F,
    "pale-part.svg": SNOWMAN - BUTTONS - (HAT | box(44, 9, 56, 18)).buffer(-94 * PEN),  # what is black is sunk
    "mark-and-thin-word.svg": union(disc(22, 25, 20), *(stroke(154 * PEN, *line) for line in HELLO)),
    "thin-lines.svg": union(*(stroke(78 * PEN, *line) for line in (HUT, HOUSE[2]))),
    "clip-page-as-path.svg": AN_F,
    "clip-frame.svg": box(5, 30, 95, 45) | box(42, 45, 58, 70),
    "clip-real.svg": BANDS,
    "mask.svg": MOON,
    "size-in-em.svg": AN_F | box(60, 70, 75, 85),
    "marker.svg": stroke(9, 8, 50, 62, 50) | shapely.Polygon(path(54.8, 32, 90.8, 50, 54.8, 68)),
    "clip-by-class.svg": BANDS,
    "mask-by-class.svg": MOON,
    "css-descendant.svg": SUNK_F,
    "dark-mode-css.svg": SUNK_F,
    "white-gradient.svg": SUNK_F,
    "pattern.svg": disc(50, 50, 45) & union(*(box(x, 0, x + 10, 100) for x in range(0, 100, 20))),
    "opacity-0.0.svg": AN_F,
    "off-page.svg": AN_F,
    "symbol-sized.svg": disc(35, 50, 30) | box(72, 20, 88, 80),
    "dashes.svg": union(*(dash.buffer(4.5, cap_style="flat") for dash in DASHES)),
    "paint-order.svg": AN_F,
    "miter-limit.svg": stroke(10, 38, 85, 50, 35, 62, 85, join_style="bevel"),
    "non-scaling-stroke.svg": stroke(5, *HUT),
    "hidden-text-by-class.svg": AN_F,
}


def outline(value):
    return resolved(None, f"lid.emblem={value}").settings.values["lid.emblem"]


def form(shape):
    """Its pieces, its holes, and how much of its bounding box it fills."""
    shape = flat.drawn(shape, 20) if isinstance(shape, str) else shape
    parts = shapely.get_parts(shape)
    return len(parts), sum(len(part.interiors) for part in parts), shape.area / shapely.envelope(shape).area


def alike(first, second):
    one, other = flat.drawn(first, 20), flat.drawn(second, 20)
    return one.buffer(0.6).covers(other) and other.buffer(0.6).covers(one)


def svg(shapes, prolog=""):
    root = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 100 100"'
    return f"{prolog}<svg {root}>{shapes}</svg>".encode()


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def of(data, name="picture.png"):
        (tmp_path / name).write_bytes(data)
        return outline(tmp_path / name)

    return of


@cache
def winking_face():
    paper = Image.new("RGB", (1000, 760), (245, 243, 236))
    pen, ink = ImageDraw.Draw(paper), (40, 40, 60)
    pen.ellipse([280, 160, 720, 600], outline=ink, width=5)
    pen.ellipse([400, 290, 450, 340], fill=ink)
    pen.line([540, 315, 620, 315], fill=ink, width=5)
    pen.arc([380, 340, 620, 520], 20, 160, fill=ink, width=5)
    return paper


def photographed(table):
    """Askew on a table, with specks on it, under a warm lamp, in the shadow of a hand."""
    paper, scene = winking_face().convert("RGBA"), Image.new("RGB", (1400, 1050), table)
    for x, y in ((60, 70), (900, 650), (130, 600)):
        ImageDraw.Draw(paper).ellipse([x, y, x + 4, y + 4], fill=(80, 80, 80))
    paper = paper.rotate(1, Image.Resampling.BICUBIC, expand=True)
    scene.paste((80, 80, 80), (193, 139), paper.getchannel("A").filter(ImageFilter.GaussianBlur(2)))
    scene.paste(paper, (190, 135), paper)
    y, x = np.mgrid[:1050, :1400]
    light = (1 - 0.4 / (1 + np.exp((1100 - x - 0.6 * y) / 12))) * (1 - 0.15 * x / 1400)
    noise = np.random.default_rng(1).normal(0, 3, (1050, 1400, 3))
    return Image.fromarray((np.asarray(scene) * light[..., None] * (0.95, 0.9, 0.82) + noise).clip(0, 255).astype("u1"))


@pytest.mark.parametrize("name", sorted(path.name for path in CASES.glob("*.svg")))
def test_each_kind_of_file_gives_what_a_person_sees(name):
    assert form(outline(CASES / name)) == pytest.approx(form(RESULTS[name]), abs=0.06)


@pytest.mark.parametrize("table", [(120, 80, 45), (228, 228, 225)], ids=["dark table", "white table"])
def test_a_photograph_loses_its_table_shadow_and_specks_and_is_turned_as_it_was_held(read, table):
    turn = Image.Exif()
    turn[0x0112] = 6
    found = read(saved(photographed(table).rotate(90, expand=True), "JPEG", exif=turn))
    assert form(found)[:2] == (4, 1) and alike(found, read(saved(winking_face())))


def test_a_file_is_told_by_its_content_and_every_form_of_it_gives_one_shape(read):
    face = winking_face()
    embedded = f'<image width="100" height="76" href="data:image/png;base64,{base64.b64encode(saved(face)).decode()}"/>'
    deep = Image.fromarray(np.asarray(face.convert("L")).astype("u2") * 257)
    forms = (saved(face, "WEBP"), saved(face.convert("CMYK"), "JPEG"), saved(deep), gzip.compress(svg(embedded)))
    clean = read(saved(face))
    assert read(saved(face), "again.svg") == clean
    assert [alike(read(data, "picture.txt"), clean) for data in forms] == [True] * len(forms)


def test_live_text_is_set_in_our_font(read):
    assert alike(read(svg('<text x="9" y="80" font-size="90" font-family="Nowhere" font-weight="700">R</text>')), "R")


def small_print():
    page = Image.new("RGB", (1200, 900), "white")
    font = ImageFont.truetype(io.BytesIO(fonts.font_file()), 44)
    ImageDraw.Draw(page).multiline_text((50, 50), "The quick brown fox jumps over the lazy dog\n" * 12, "black", font)
    return saved(page)


def portrait():
    """Head and shoulders against a wall, in a camera's noise."""
    scene = Image.new("RGB", (600, 800), (200, 200, 195))
    ImageDraw.Draw(scene).ellipse([40, 500, 560, 1200], fill=(40, 60, 110))
    ImageDraw.Draw(scene).ellipse([170, 120, 430, 520], fill=(190, 130, 100))
    noise = np.random.default_rng(1).normal(0, 4, (800, 600, 3))
    return saved(Image.fromarray((np.asarray(scene.filter(ImageFilter.GaussianBlur(3))) + noise).astype("u1")), "JPEG")


def clones():
    groups = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(9))
    return svg(f'<rect id="g0" width="9" height="9"/>{groups}')


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
REFUSED = {
    "blank": (lambda: saved(Image.new("RGB", (400, 300), "white")), "blank"),
    "empty": (lambda: svg(""), "blank"),
    "portrait": (portrait, "a person or a scene"),
    "small print": (small_print, "too small to read"),
    "heic": (lambda: b"\0\0\0\x18ftypheic" + bytes(99), "as a JPEG"),
    "cut short": (lambda: saved(winking_face())[:900], "damaged"),
    "words": (lambda: b"a fish", "not an SVG, PNG"),
    "huge": (lambda: saved(Image.new("1", (20_000, 20_000))), "megapixels, the limit"),
    "linked picture": (lambda: svg(f'<image href="{CASES / "drawing-on-paper.jpg"}"/>'), "never opened"),
    "linked filter": (lambda: svg('<filter><feImage xlink:href="a.png"/></filter>'), "never opened"),
    "linked entity": (lambda: svg("&a;", '<!DOCTYPE svg [<!ENTITY a SYSTEM "a.txt">]>'), "entity"),
    "endless entities": (lambda: svg("&e9;", f'<!DOCTYPE svg [<!ENTITY e0 "ha">{ENTITIES}]>'), "amplification"),
    "endless clones": (clones, "cannot be drawn|to draw, the limit"),
    "endless zeros": (lambda: gzip.compress(b"<svg>" + b" " * 10**8), "the limit"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_survive_is_refused_with_the_reason(read, capped, case):
    make, message = REFUSED[case]
    with pytest.raises(UserError, match=message):
        read(make())


@pytest.mark.extended
def test_seeded_damage_gives_an_outline_or_a_message(read):
    whole = '<g transform="scale(2)"><path vector-effect="non-scaling-stroke" d="M0 0H9V4H4V9H0Z" stroke="red"/></g>'
    pick, drawn = random.Random(1), 0
    for _ in range(10):
        at, noise = pick.randrange(len(whole)), pick.choice(["", "1e999", "-", "nan", "0", " ", "%"])
        with suppress(UserError):
            drawn += form(read(svg(whole[:at] + noise + whole[at + pick.randrange(3) :])))[0] > 0
    assert 0 < drawn < 10


@pytest.mark.parametrize("typed", ["M", "42", "Zö", "🦄", "👩🏽‍🚀", "🇫🇷", "1️⃣", "❤️‍🔥"])
def test_an_initial_or_an_emoji_is_kept_as_it_was_typed(typed):
    assert outline(typed) == typed.replace("\ufe0f", "") and form(outline(typed))[0] > 0


@pytest.mark.parametrize("typed", ["Zoe", "🦄🦄", "?", "中"])
def test_anything_else_is_told_what_is_taken(typed):
    with pytest.raises(UserError, match="an emoji, one or two letters"):
        outline(typed)


@pytest.mark.extended
def test_nothing_of_a_photograph_but_its_outline_is_written(run):
    secret = Image.Exif()
    secret[0x010F] = "Hidden Camera Works"
    Path("from-grandma.jpg").write_bytes(saved(photographed((120, 80, 45)), "JPEG", exif=secret))
    assert run("build", "--set", "lid.emblem=from-grandma.jpg", "--set", "lid.text=Zoë 🦄", "--out", "set").status == 0
    written = b"".join(path.read_bytes() for path in Path("set").rglob("*") if path.is_file())
    assert b"grandma" not in written and b"Hidden Camera" not in written
    assert fonts.EMOJI_CREDIT in Path("set/guide.html").read_text(encoding="utf-8")
    assert np.asarray(Image.open("set/emblem.png").convert("L")).std() > 20
    first = resolved(None, "lid.emblem=from-grandma.jpg", "lid.text=Zoë 🦄").design().parts
    Path("from-grandma.jpg").unlink()
    assert resolved("set/config.yaml").design().parts == first
