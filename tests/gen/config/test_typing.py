"""Whatever is typed for a setting gives settings or a refusal."""

import random
import re
from contextlib import suppress
from functools import cache

import pytest
from PIL import ImageColor

from support import resolved
from ttt_gen.config import layers
from ttt_models.errors import UserError, keys_of, on_page
from ttt_models.reading import keys
from ttt_models.reading.node import plain
from ttt_models.reading.resolve import from_values
from ttt_models.sets import games

SCRAPS = [
    *"#.,;:-+ \t\n\\/'\"[]{}()%*x\u00d7e0159aFMßİ²½٣王♥🐈\u200d\ufe0f\u0301\u202e\0\ud800",
    *(
        "ff",
        "fff",
        "ff000",
        "ff0000",
        "rgb(",
        "rgba(",
        "hsl(",
        "255",
        "999",
        "50%",
        "red",
        "dark",
        "nan",
        "inf",
        "1e999",
    ),
    *("mm", "cm", "in", "true", "null", "~", "traced ", "M0 0 9 0 9 9Z", "M0 0 0 0 0 0Z", ".png", "9" * 90),
]
TYPED = [(game, field) for game in games().values() for field in keys.fields(game).values() if field.kind != "shapes"]


def is_whole(found):
    return _drawn(found.game, found.settings)


@cache
def _drawn(game, settings):
    return settings.color_names and game.design(settings) and game.guide(settings)


def attempts(field, count):
    """Scraps put together, and its usual value with a slip in it."""
    chance, usual = random.Random(field.key), plain(field.default)
    for _ in range(count):
        cut = chance.randrange(len(usual) + 1)
        yield "".join(chance.choices(SCRAPS, k=chance.randint(1, 4)))
        yield usual[:cut] + chance.choice(["", *SCRAPS]) + usual[cut + chance.randint(0, 1) :]


@pytest.mark.parametrize(("game", "field"), TYPED, ids=lambda each: getattr(each, "key", None) or each.name)
def test_nothing_typed_raises_anything_but_a_refusal(game, field):
    for typed in attempts(field, 12):
        with suppress(UserError):
            assert is_whole(resolved(None, f"set={game.name}", f"{field.key}={typed}"))
        try:  # as the customiser reads it
            found = from_values({"set": game.name, field.key: typed}, "")
        except UserError as refusal:
            assert not re.search(r"--[a-z]", on_page(refusal).replace(typed.strip(), ""))
        else:
            assert is_whole(found)


@pytest.mark.parametrize("typed", ["#ff000", "#ff00", "#ff000080", "#ggg", "rgb(300,0,0)", "transparent", "hsl(0)"])
def test_a_slip_in_a_colour_is_not_a_colour(typed):
    with pytest.raises(UserError, match="is not a colour"):
        resolved(None, f"colors.player1={typed}")


def test_every_css_name_is_a_colour():
    assert len(ImageColor.colormap) == 148
    for name in ImageColor.colormap:
        assert from_values({"colors.case": name.upper()}, "", buildable=False).settings.color_names["case"] == name
    assert resolved(None, "colors.case=Rebecca Purple").settings.colors["case"] == "#663399"


@pytest.mark.parametrize(("typed", "advised"), [("M.", "M"), ("J. K.", "JK")])
def test_an_initial_with_a_full_stop_is_not_taken_for_a_file(typed, advised):
    with pytest.raises(UserError, match=f"full stop.*write '{advised}'"):
        resolved(None, f"teams.player1={typed}")
    assert resolved(None, f"teams.player1={advised}")


@pytest.mark.parametrize(
    ("settings", "key"),
    [
        ((None, "colors.player2=orange"), "colors.player2"),
        (("mini", "teams.player2=🦓"), "teams.player2"),
        ((None, "lid.inlay=true"), "lid.inlay"),
        ((None, "printer.xy_compensation=0.1,0"), "printer.xy_compensation"),
        (("lawn", "lawn.size=1500", "printer.bed=150x150x150"), "lawn.size"),
    ],
)
def test_a_warning_knows_its_control(settings, key):
    assert {keys_of(warning)[0] for warning in resolved(*settings).warnings} == {key}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"C:\Users\Zoë\cat.png"', r"C:\Users\Zoë\cat.png"),
        (r'"C:\temp\new.png"  # mine', r"C:\temp\new.png"),
        (r'"C:\\temp\\new.png"', r"C:\temp\new.png"),
        (r'"\\nas\art\Ida\'s.jpeg"'.replace("\\'", "'"), r"\\nas\art\Ida's.jpeg"),
    ],
)
def test_a_windows_path_in_double_quotes_is_that_path(typed, meant):
    (emblem,) = layers.from_yaml(f"lid:\n  emblem: {typed}\n".encode(), "a.yaml")
    assert emblem.node.text == meant
