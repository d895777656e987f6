"""The preview, the guide and the rules card."""

import re
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from support import block, body, resolved
from ttt_gen.pictures import render
from ttt_models.scene import Piece, View

MARKUP = "<i>{{7*7}}&amp;"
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
    settings = resolved(None, "colors.case=blue", "colors.player1=red").settings
    pieces = (Piece("wall", "case"), Piece("hidden", "player1"))
    for order in (pieces, pieces[::-1]):
        for azimuth, seen in ((0, False), (180, True)):
            pixels = np.array(
                render.render(View("", order, azimuth=azimuth, elevation=20), blocks.get, settings, (200, 150)), int
            )
            assert (pixels[..., 0] - pixels[..., 2] > 80).any() == seen


def test_the_preview_shows_this_set_in_its_colours(built):
    def green(folder):
        pixels = np.array(Image.open(folder / "preview.png"), int)
        return (pixels[..., 1] - pixels[..., [0, 2]].max(axis=2) > 90).mean()

    assert green(built()) == 0 and green(built(*OTHER)) > 0.005


@pytest.mark.parametrize("preset", ["default", "lawn"])
def test_the_guide_needs_no_network_and_its_links_lead_somewhere(built, preset):
    page = Page(built(preset) / "guide.html")
    assert "script" not in page.tags and page.tags.count("img") >= 3
    assert all(link.startswith("data:") or (built(preset) / link).is_file() for link in page.links)
    assert "has not been test-printed" in page.text
    assert ("ASA" in page.text) == (preset == "lawn")


def test_the_guides_dimensions_are_measured_from_the_meshes(built):
    def dimensions(folder):
        return [
            float(value)
            for value in re.findall(r">([\d.]+)</text>", (folder / "guide.html").read_text(encoding="utf-8"))
        ]

    assert dimensions(built()) == pytest.approx([0.8, 0.8, 0.8, 1.5, 0.32, 0.32, 0.32], abs=0.02)
    assert dimensions(built(None, "fits.lid=0.1"))[4] == 0.42


def test_the_card_and_guide_follow_the_config_and_keep_text_as_text(built):
    (usual_page, usual), (other_page, other) = card(built()), card(built(*OTHER))
    assert (
        "8 cones each: 3 small, 3 medium and 2 large" in usual
        and "6 cones each: 1 small, 3 medium and 2 large" in other
    )
    assert "Choking hazard" in usual and "Not under 3" in usual and "under 3" not in other
    assert "Our additions" in usual and "Fold at the marks" in usual and len(usual_page.images) == 2
    assert (round(usual_page.mediabox.width), round(other_page.mediabox.width)) == (595, 612)
    guide = Page(built(*OTHER) / "guide.html")
    assert MARKUP in other and MARKUP in guide.text and "i" not in guide.tags
    assert "Choking" not in guide.text and "Choking" in Page(built() / "guide.html").text


def test_the_lawn_card_has_scoring_and_the_toss_version(built):
    text = card(built("lawn"))[1]
    assert all(words in text for words in ("3 x 3 ft", "one point", "4 to 6 ft", "3 and up"))
