"""The download site, on a smaller matrix, as a visitor uses it."""

import re
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from support import chromium, contents, resolved, snapshot
from ttt_gen.jobs import site
from ttt_gen.output.folder import OutputFolder
from ttt_gen.system.progress import Progress

MATRIX = {"presets": ("mini",), "steps": (0.2, 0.35)}


@pytest.fixture(scope="module")
def published(modeller, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    OutputFolder(folder, index=site.INDEX).commit(site.make(modeller, Progress(quiet=True), **MATRIX))
    return folder


def test_every_link_leads_to_a_file_of_the_site(published):
    for page in published.rglob("*.html"):
        links = re.findall(r'(?:href|src)="(?!data:|#)([^"]*)"', page.read_text(encoding="utf-8"))
        assert links and all((page.parent / link).is_file() and not link.startswith("/") for link in links), page
    assert b"CC BY 4.0" in (published / "LICENSE.txt").read_bytes()


def test_a_visitor_on_a_phone_gets_a_checked_set_and_one_part_by_keyboard(published, run, modeller):
    def fetched(link):
        return Path(unquote(urlsplit(link.evaluate("link => link.href")).path))

    with chromium() as browser:
        page, asked = browser.new_page(viewport={"width": 360, "height": 700}), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto((published / "index.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        with page.expect_navigation():
            page.get_by_role("link", name="Fit mini to your printer").press("Enter")
        page.get_by_label(".20").press("ArrowRight")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert page.get_by_role("link", name="Download the set for").count() == 1
        with page.expect_download() as started:
            page.get_by_role("link", name="Download the set for .35").press("Enter")
        started.value.save_as("set.zip")
        spare = fetched(page.get_by_role("link", name="Cover, lid-looser"))
    assert all(url.startswith(("file:", "data:")) for url in asked)
    assert run("check", "set.zip").status == 0 and b"clearance: 0.35" in contents("set.zip")["config.yaml"]
    looser = resolved("mini", "printer.clearance=0.35", "fits.lid=0.05").design()
    assert spare.name == "tic-tac-three-mini_0.35_case-top_lid-looser.zip"
    assert contents(spare)[spare.with_suffix(".stl").name] == modeller.model(looser)("case-top").data


def test_a_second_site_has_the_same_bytes_and_a_failed_check_leaves_it_whole(run, monkeypatch):
    monkeypatch.setattr(site, "make", partial(site.make, presets=("quick",), steps=(0.2,)))
    assert run("site", "--out", "first").status == 0
    before = snapshot(Path("first"))
    assert run("site", "--out", "again").status == 0 and snapshot(Path("again")) == before
    monkeypatch.setattr("ttt_gen.checks.parts.CHORD_ERROR", 0.001)
    assert run("site", "--out", "again").status == 1 and snapshot(Path("again")) == before
