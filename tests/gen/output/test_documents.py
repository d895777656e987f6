"""The preview, the guide and the rules card."""

import io
import re
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from support import block, body, chromium, resolved
from ttt_gen.jobs import trials
from ttt_gen.output.totals import totals
from ttt_gen.pictures import render
from ttt_gen.system.progress import Progress
from ttt_models.description.guide import View
from ttt_models.description.scene import Piece

MARKUP = "<i>{{7*7}}&amp;"
PERSONAL = ("guide.language=de", "teams.player1=robot", "lid.text=Zoë\\nmit 7", "lid.emblem=o", "colors.ground=white")
OTHER = ("large", "cones.counts=1,3,2", "card.paper=letter", "colors.player2=lime", f"lid.text={MARKUP}")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def card(folder):
    (page,) = PdfReader(folder / "rules-card.pdf", strict=True).pages
    return page, " ".join(page.extract_text().split())


def test_a_nearer_face_hides_a_farther_one_in_either_order():
    blocks = {"wall": body(block((-20, 0, 0), (20, 2, 20))), "hidden": body(block((-2, 5, 0), (2, 9, 4)))}
    settings = resolved(None, "colors.case=blue", "colors.player1=red").settings.colors
    pieces = (Piece("wall", "case"), Piece("hidden", "player1"))
    for order in (pieces, pieces[::-1]):
        for azimuth, seen in ((0, False), (180, True)):
            pixels = np.array(
                render.render(View("", order, azimuth=azimuth, elevation=20), blocks.get, settings, (200, 150)), int
            )
            assert (pixels[..., 0] - pixels[..., 2] > 80).any() == seen


@pytest.mark.extended
def test_the_preview_shows_this_set_in_its_colours(built):
    def green(folder):
        pixels = np.array(Image.open(folder / "preview.png"), int)
        return (pixels[..., 1] - pixels[..., [0, 2]].max(axis=2) > 90).mean()

    assert green(built()) == 0 and green(built(*OTHER)) > 0.005


@pytest.mark.parametrize("preset", ["default", "lawn"])
@pytest.mark.extended
def test_the_guide_needs_no_network_and_its_links_lead_somewhere(built, preset):
    page = Page(built(preset) / "guide.html")
    assert "script" not in page.tags and page.tags.count("img") >= 3
    anchors = re.findall(r' id="([^"]+)"', (built(preset) / "guide.html").read_text(encoding="utf-8"))
    links = set(page.links) - {f"#{anchor}" for anchor in anchors}
    assert all(link.startswith("data:") or (built(preset) / link).is_file() for link in links)
    assert "has not been test-printed" in page.text
    assert ("ASA" in page.text) == (preset == "lawn")


@pytest.mark.extended
def test_the_guides_dimensions_are_measured_from_the_meshes(built):
    def dimensions(folder):
        return [
            float(value)
            for value in re.findall(r">([\d.]+)</text>", (folder / "guide.html").read_text(encoding="utf-8"))
        ]

    assert dimensions(built()) == pytest.approx([0.8, 0.8, 0.8], abs=0.03)
    assert dimensions(built("quick", "fits.nest=0.1")) == pytest.approx([0.9, 0.9], abs=0.03)


@pytest.mark.extended
def test_the_card_and_guide_follow_the_config_and_keep_text_as_text(built):
    (usual_page, usual), (other_page, other) = card(built()), card(built(*OTHER))
    assert (
        "8 cones each: 3 small, 3 medium and 2 large" in usual
        and "6 cones each: 1 small, 3 medium and 2 large" in other
    )
    assert "Choking hazard" in usual and "under 3" not in other
    assert all("5 and up" in text and "5 minutes" in text for text in (usual, other))
    assert "More ways to play" in usual and "Fold at the marks" in usual and len(usual_page.images) == 3
    assert (round(usual_page.mediabox.width), round(other_page.mediabox.width)) == (595, 612)
    guide = Page(built(*OTHER) / "guide.html")
    assert MARKUP in other and MARKUP in guide.text and "i" not in guide.tags
    assert "Choking" not in guide.text and "Choking" in Page(built() / "guide.html").text


@pytest.mark.parametrize("preset", [("default",), ("lawn",), (None, *PERSONAL)], ids=str)
@pytest.mark.extended
def test_the_guide_prints_on_a_few_pages_and_fits_a_phone(built, preset):
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 360, "height": 700})
        page.goto((built(*preset) / "guide.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        counts = page.locator(".copies span", has_text=re.compile("(Player|Spieler) 2")).all()
        assert counts and all(box["x"] + box["width"] <= 360 for box in (count.bounding_box() for count in counts))
        headings = page.locator("h2").all_inner_texts()
        for paper in ("A4", "Letter"):
            pages = [sheet.extract_text().strip() for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]
            assert len(pages) <= 4 and not [text for text in pages if text.rpartition("\n")[2] in headings]


@pytest.mark.extended
def test_the_guide_says_what_to_do_about_a_bad_fit_and_which_plates_repeat(built):
    text = " ".join(Page(built() / "guide.html").text.split())
    assert (
        re.search("The cover binds on the board ?--lid tight ?fits.lid=0.05 Cover", text)
        and "ttt-models reprint ." in text
    )
    assert "3 blue (Player 2)" in text and "checks passed" in text
    assert "5 plates alike" in Page(built("lawn") / "guide.html").text


@pytest.mark.extended
def test_the_card_tells_the_players_apart_in_black_and_white(built):
    winning = np.array(card(built())[0].images[1].image.convert("RGB"), int)
    warmth = winning[..., 0] - winning[..., 2]
    grey = winning @ (0.3, 0.59, 0.11)
    assert np.median(grey[warmth > 90]) > 1.7 * np.median(grey[warmth < -50])


@pytest.mark.extended
def test_the_lawn_card_has_scoring_and_the_toss_version(built):
    text = card(built("lawn"))[1]
    assert all(words in text for words in ("3 x 3 ft", "one point", "4 to 6 ft", "4 and up"))


@pytest.mark.extended
def test_the_guide_leads_with_the_test_prints_and_orders_its_plates_for_an_early_game(built):
    text = " ".join(Page(built() / "guide.html").text.split())
    marks = ("What you need", "The coupon is", "player2-1.3mf", "case-1.3mf", "Now you can play", "case-2.3mf")
    marks += (
        "Put it together",
        "elastic band",
        "If a print fails",
        "If a joint does not fit",
        "The snap test",
        "The joints",
    )
    assert sorted(marks, key=text.index) == list(marks)


@pytest.mark.extended
def test_the_test_prints_take_about_as_long_as_the_guide_says(built, modeller):
    text, chosen = " ".join(Page(built() / "guide.html").text.split()), resolved()
    said = re.findall(r"(?:of holes, and takes|The snap test,) about (?:(\d+) h )?(\d+) min", text)
    for (hours, minutes), design in zip(said, trials.designs(chosen), strict=True):
        seconds = totals(modeller.check(design, Progress(quiet=True))).seconds
        assert 3600 * int(hours or 0) + 60 * int(minutes) == pytest.approx(seconds, rel=0.3)


@pytest.mark.extended
def test_the_card_keeps_two_lines_as_two_and_leaves_off_a_name_that_it_cannot_spell(built):
    page, text = card(built("quick", "lid.text=Ida\\nTom", "listing.author=王 Mia"))
    assert "Ida\nTom" in page.extract_text() and "CC BY 4.0" in text
    assert not re.search(r"U\+|Mia|remix", text)
    (warning,) = resolved("quick", "listing.author=王 Mia").warnings
    assert warning.startswith("listing.author is left off the rules card, whose fonts lack 王.")


@pytest.mark.extended
def test_a_guide_speaks_only_of_its_own_set_and_printer(built):
    def words(*settings):
        page = (built(*settings) / "guide.html").read_text(encoding="utf-8")
        return re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", page)

    quick = re.sub(r"\S+\.(stl|3mf)", "", words("quick", "printer.name=Prusa MK4S"))
    assert not re.search(r"(?i)spring|latch|Bambu|case", quick) and "The quick set" in quick
    lawn = words("lawn-cord")
    assert lawn.index("What you need") < lawn.index("tent pegs") < lawn.index("Test first") and "latch" not in lawn
    assert "small children" in lawn and "Weave on the ends" in lawn and "files that are made for it" in words("lawn")
