"""The download site, on a smaller matrix, as a visitor uses it."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support import chromium, contents, failing, resolved, snapshot
from ttt_gen.jobs import site
from ttt_gen.output.folder import OutputFolder
from ttt_gen.system.progress import Progress

pytestmark = pytest.mark.extended
MATRIX = {"presets": ("mini",), "steps": (0.2, 0.4), "team_names": ("fluted",)}


@pytest.fixture(scope="module")
def published(modeller, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    OutputFolder(folder, index=site.INDEX).commit(site.make(modeller, Progress(quiet=True), **MATRIX))
    return folder


def test_every_link_leads_to_a_file_of_the_site(published):
    for page in published.rglob("*.html"):
        links = re.findall(r'(?:href|src)="(?!data:|#)([^"]*)"', page.read_text(encoding="utf-8"))
        assert links and all(
            (page.parent / link.partition("#")[0]).is_file() and not link.startswith("/") for link in links
        ), page
    assert b"CC BY 4.0" in (published / "LICENSE.txt").read_bytes()


@pytest.fixture
def address(published):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=published)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def download(page, control):
    with page.expect_download() as started:
        control.press("Enter")
    started.value.save_as(started.value.suggested_filename)
    return started.value.suggested_filename


def test_a_visitor_on_a_phone_keeps_her_number_and_her_spares_add_up(address, run, modeller):
    with chromium() as browser:
        page, asked = browser.new_page(viewport={"width": 360, "height": 700}), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        team = download(page, page.get_by_role("link", name="Fluted cones, up to .20"))
        page.get_by_role("link", name="Fit mini to your printer").press("Enter")
        for symptom in ("cover wobbles", "cover binds", "hard to open", "holders rattle"):
            page.get_by_role("checkbox", name=symptom).check()
        expect(page.locator(".spares li:visible")).to_contain_text(["Print 2 in off-white", "Print 1 in off-white"])
        together = page.get_by_role("button", name="Download these as one file")
        page.route("**/parts/*", lambda route: route.fulfill(status=404), times=1)
        together.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("nothing was downloaded")
        spares = download(page, together)
        assert spares == "tic-tac-three-mini_0.20_spares_holder-tighter_lid-looser_latch-softer.zip"
        expect(page.locator("dt:text('cover binds') + dd")).to_contain_text("Two cures conflict")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        pasted = page.locator("dt:text('holders rattle') + dd").inner_text().split()
        page.get_by_role("link", name="All the sets").click()
        expect(page.get_by_role("heading", name="Pick a set")).to_be_visible()
        page.go_back()
        assert page.locator(".spares input:checked").count() == 3
        expect(page.locator(".spares li:visible")).to_have_count(2)
        page.get_by_label(".20").press("ArrowRight")
        page.go_forward()
        expect(page.get_by_role("link", name="Download the set")).to_contain_text("for .40")
        page.go_back()
        page.reload()
        page.get_by_role("link", name="Printing guide for .40").click()
        expect(page.get_by_role("link", name="rules-card.pdf")).to_have_attribute("href", "rules-card.pdf")
        expect(page.locator("body")).to_contain_text("This number has no ready-made spares")
        whole = download(page, page.get_by_role("link", name="one download"))
        page.goto(address)
        expect(page.get_by_role("link", name="Download the set")).to_have_attribute("href", f"mini/{whole}")
        page.goto(f"{address}mini/index.html#0.20")
        page.get_by_role("link", name="All the sets").click()
        page.evaluate("localStorage.setItem('ttt-number', '0.40')")  # as if she chose it on another set's page
        page.go_back()
        expect(page.get_by_label(".40")).to_be_checked()
    assert all(url.startswith((address, "data:", "blob:")) for url in asked)
    assert (
        run("check", whole).status == 0 and b"clearance: 0.4" in contents(whole)["tic-tac-three-mini-0.40/config.yaml"]
    )
    assert {"stl/tic-tac-three_0.20_cone3-fluted.stl", "fluted.3mf"} <= set(contents(team))
    cured = modeller.model(resolved("mini", "fits.lid=0.05", "fits.latch=0.2", "fits.holder=-0.05").design())
    assert {bytes(data) for name, data in contents(spares).items() if name.endswith(".stl")} == {
        cured(name).data for name in ("case-top", "cone-case")
    }
    tuned = resolved(spares).settings
    assert tuned.changed({"fits.holder": -0.1}) == resolved("mini", *pasted).settings
    assert run("reprint", spares, "--x", "tight", "--out", "mine").status == 0
    assert resolved("mine").settings == tuned.changed({"fits.x": 0.1})
    assert Path("mine/stl/tic-tac-three_case-top.stl").read_bytes() == cured("case-top").data


def test_a_second_site_has_the_same_bytes_and_a_failed_check_leaves_it_whole(run, monkeypatch):
    monkeypatch.setattr(site, "make", partial(site.make, presets=("quick",), steps=(0.2,), team_names=()))
    assert run("site", "--out", "first").status == 0
    before, download = snapshot(Path("first")), contents("first/quick/tic-tac-three-quick-0.20.zip")
    assert b"plates-with-teams/" in download["tic-tac-three-quick-0.20/guide.html"]
    assert {"coupon/coupon.3mf", "plates-with-teams/case-1.3mf"} <= {name.partition("/")[2] for name in download}
    assert run("site", "--out", "again").status == 0 and snapshot(Path("again")) == before
    monkeypatch.setattr("ttt_gen.checks.run._answer", failing)
    assert run("site", "--out", "again").status == 1 and snapshot(Path("again")) == before
