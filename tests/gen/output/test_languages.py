"""The guide, the card and a reprint's note in other languages."""

import html
import io
import re
from pathlib import Path
from string import Formatter

import pytest
from pypdf import PdfReader
from tools.translations import phrases

from support import resolved
from ttt_gen.jobs import trials
from ttt_models import languages

NOT_WORDS = (
    r"(?s)<(style|code)>.*?</\1>|<a class=\"file\".*?</a>|`.*?`|src=\".*?\"|[\w./-]{1,80}\.(3mf|stl)|made by ttt-models"
)
THE_SAME_ANYWHERE = {"mm", "PLA", "Zoë", "PrusaSlicer", "Bambu", "Studio", "OrcaSlicer", "Cura", "relief"}


def blanks(words):
    return {name for _, name, _, _ in Formatter().parse(words.replace("{metres", "{feet")) if name}


@pytest.mark.parametrize("code", list(languages.names())[1:])
def test_every_language_has_every_phrase_with_the_same_blanks_and_no_other(code):
    words, english = languages.language(code).words, [each.id for each in phrases() if each.id]
    assert len(english) > 300 and set(words) == set(english)
    assert all(blanks(words[each]) == blanks(each) for each in english)


@pytest.mark.parametrize(("typed", "code"), [("Deutsch", "de"), ("español", "es"), ("French", "fr"), ("EN", "en")])
def test_a_language_is_known_by_its_name(typed, code):
    settings = resolved(None, f"guide.language={typed}", f"card.language={typed}").settings
    assert settings.language.code == settings.values["card.language"] == code


@pytest.fixture
def made_up(monkeypatch):
    """French gives way to a language whose every letter is the same."""
    words = {
        each.id: re.sub(r"({.*?})|[A-Za-z0-9]", lambda found: found[1] or "þ", each.id) for each in phrases() if each.id
    }
    for name, value in {"words": words, "decimal_mark": "'"}.items():
        monkeypatch.setitem(vars(languages.language("fr")), name, value)


def test_the_snap_test_s_note_has_no_english_but_its_commands(made_up):
    design = trials.snap_test(resolved(None, "guide.language=fr", "fits.x=-0.08"))
    note = "\n".join(map(design.settings.language.say, (design.title, *design.instructions)))
    assert "--set fits.latch=0.2" in note and not re.search("[a-z]", re.sub("(--set|ttt-models) .*", "", note))


def english_in(page):
    labels = re.findall(r'(?:alt|aria-label|data-heading)="(.*?)"', page)
    text = html.unescape(re.sub(r"<[^>]*>", " ", re.sub(NOT_WORDS, " ", page)) + " ".join(labels))
    return set(re.findall(r"[A-Za-zë]{2,}", text)) - THE_SAME_ANYWHERE


@pytest.mark.parametrize(
    "settings",
    [
        (None, "lid.text=Zoë", "lid.emblem=🦄", "colors.ground=navy", "colors.case=lightgoldenrodyellow"),
        ("quick", "teams.player1=cat", "teams.player2=M", "cones.diameters=20,26", "lid.text=Zoë"),
        ("quick", "teams.player1=cat", "cones.diameters=20,26", "colors.faces=white", "listing.author=Zoë"),
        ("lawn",),
        ("lawn-cord",),
    ],
    ids=str,
)
@pytest.mark.extended
def test_no_english_is_left_in_a_made_up_language(run, made_up, settings):
    preset, *more = settings
    flags = [f"--set={each}" for each in (*more, "guide.language=fr", "card.language=fr")]
    assert run("build", preset or "default", *flags, "--out", "set").status == 0
    piece = resolved(*settings).design().parts[-1].name
    assert run("reprint", "set", f"{piece}:1").status == 0
    guide, note = (Path("set", name).read_text(encoding="utf-8") for name in ("guide.html", "reprint/README.txt"))
    (card,) = PdfReader(io.BytesIO(Path("set/rules-card.pdf").read_bytes())).pages
    assert english_in(guide) == english_in(note) == english_in(card.extract_text()) == set()
    assert "0'4" in html.unescape(guide)
    assert not re.findall(r".{0,20}\d\.\d.{0,9}", re.sub(r"<[^>]*>", "", re.sub(NOT_WORDS, "", guide)))


@pytest.mark.parametrize("code", languages.names())
def test_no_cone_s_title_has_a_comma_to_lose_it_in_a_list(code):
    parts = resolved("trio", "teams.player1=cat", "teams.player2=M").design().parts
    titles = [languages.language(code).say(part.title) for part in parts if part.variant_of]
    assert len(titles) == 9 and "," not in "".join(titles)
