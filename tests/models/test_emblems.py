"""Emblems, and SVG as drawing programs save it."""

import random
from contextlib import suppress
from functools import reduce

import pytest
import shapely

from support import resolved
from ttt_gen.config import dump
from ttt_models.errors import UserError
from ttt_models.geometry import drawing

SQUARE = "M0 0H100V100H0Z"
SAME_WAY, OTHER_WAY = "M25 25H75V75H25Z", "M25 25V75H75V25Z"


@pytest.fixture
def emblem(tmp_path):
    def saved(shapes, prolog=""):
        root = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 100 100"'
        (tmp_path / "mark.svg").write_text(f'{prolog}<svg {root} width="2in" height="2in">{shapes}</svg>')
        return f"lid.emblem={tmp_path / 'mark.svg'}"

    return saved


def filled(assignment):
    """The share of its own bounding box that a drawing fills."""
    rings = drawing.rings(resolved(None, assignment).settings.values["lid.emblem"])
    shape = reduce(shapely.symmetric_difference, map(shapely.Polygon, rings))
    return shape.area / shapely.envelope(shape).area


@pytest.mark.parametrize(
    ("shapes", "share"),
    [
        (f'<path d="{SQUARE}{SAME_WAY}"/>', 1),
        (f'<path d="{SQUARE}{SAME_WAY}" fill-rule="evenodd"/>', 0.75),
        (f'<g style="fill-rule:evenodd"><path d="{SQUARE}{SAME_WAY}"/></g>', 0.75),
        (f'<path d="{SQUARE}{OTHER_WAY}"/>', 0.75),
        ('<circle cx="9" cy="9" r="5"/>', 0.785),
        ('<path d="M0 50a50 50 0 0 1 100 0z"/>', 0.785),
        ('<g transform="translate(50 9) rotate(45)"><rect width="30" height="30"/></g>', 0.5),
        ('<rect id="a" width="30" height="90"/><use xlink:href="#a" x="60"/>', 2 / 3),
        ('<path d="M0 50H100M50 0V100" fill="none" stroke="#000" stroke-width="20"/>', 0.36),
    ],
)
def test_a_drawing_has_the_area_that_a_browser_would_fill(emblem, shapes, share):
    assert filled(emblem(shapes)) == pytest.approx(share, abs=0.02)


@pytest.mark.parametrize(
    ("shapes", "prolog", "message"),
    [
        ("<text>Hi</text>", "", "Object to Path"),
        ('<image href="a.png"/>', "", "Trace Bitmap"),
        ('<use href="other.svg#a"/>', "", "never opened"),
        ('<g id="a"><use href="#a"/></g>', "", "loop"),
        ("&a;", '<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>', "never followed"),
        ('<rect width="1" height="1"/>' * 5001, "", "the limit"),
        ("", "", "nothing|no "),
    ],
    ids=["text", "bitmap", "link", "loop", "entity", "too many", "empty"],
)
def test_what_cannot_be_an_emblem_says_what_to_do(emblem, shapes, prolog, message):
    with pytest.raises(UserError, match=message):
        resolved(None, emblem(shapes, prolog))


def test_seeded_damage_gives_a_drawing_or_a_message(emblem, capped):
    whole = f'<g transform="rotate(9) scale(2)"><path d="{SQUARE}{OTHER_WAY}a5 5 0 0 1 9 9" stroke="red"/></g>'
    pick, drawn = random.Random(1), 0
    for _ in range(60):
        at, noise = pick.randrange(len(whole)), pick.choice(["", "1e999", "-", "nan", "0", " ", "%"])
        with suppress(UserError):
            drawn += filled(emblem(whole[:at] + noise + whole[at + pick.randrange(3) :])) > 0
    assert 0 < drawn < 60


@pytest.mark.parametrize("name", ["o", "heart", "star"])
def test_a_named_emblem_passes_every_check(checked, name):
    found = checked(None, f"lid.emblem={name}")
    assert found.report.passed and found.load("case-x").data != checked().load("case-x").data


def test_a_drawing_with_an_island_builds_and_its_config_needs_no_file(checked, emblem, tmp_path):
    found = checked(None, emblem(f'<path d="{SQUARE}{OTHER_WAY}"/><circle cx="135" cy="50" r="20"/>'))
    (tmp_path / "config.yaml").write_text(dump.to_yaml(found.design.settings.values, ""), encoding="utf-8")
    (tmp_path / "mark.svg").unlink()
    assert resolved(str(tmp_path / "config.yaml")).design().parts == found.design.parts
