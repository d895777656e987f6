"""The customiser, end to end in Chromium."""

import http.client
import re
import subprocess
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from support import COMMAND, program, snapshot

expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with psutil.Popen(
        [COMMAND, "serve", "--port", "0", "--no-browser"],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
        assert "Traceback" not in process.communicate()[1]
    assert not list(folder.iterdir())


@pytest.fixture
def tab(server):
    """Opens a tab. Afterwards, no tab may have asked for anything from elsewhere or met a script error."""
    strays = []
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=flags)

        def opened():
            page = browser.new_page(viewport={"width": 1100, "height": 500})
            page.set_default_timeout(90_000)
            page.on("pageerror", strays.append)
            page.route(
                lambda url: not url.startswith(server[1]),
                lambda route: strays.append(route.request.url) or route.abort(),
            )
            with page.expect_response("**/model/*.glb"):
                page.goto(server[1])
            passed(page)
            return page

        yield opened
        browser.close()
    assert not strays


def passed(page):
    expect(page.get_by_role("status")).to_have_text("Every check passed")


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    started.value.save_as(started.value.suggested_filename)
    return started.value.suggested_filename


def test_change_a_value_see_the_gap_change_download_and_check(tab, run):
    page, other = tab(), tab()
    expect(page.locator('[data-joint="lid"]')).to_contain_text("0.32 mm")
    page.get_by_label("Lid text").fill("<img src=x>")
    page.get_by_label("Clearance").fill("0.3")
    expect(page.locator('[data-joint="lid"]')).to_contain_text("0.42 mm")
    passed(page)
    expect(other.locator('[data-joint="lid"]')).to_contain_text("0.32 mm")
    assert page.locator("img[src=x]").count() == 0
    other.close()

    config, package = download(page, "YAML"), download(page, "Download print set")
    assert '"<img src=x>"' in Path(config).read_text(encoding="utf-8")
    assert run("check", package).status == run("build", config, "--out", "built").status == 0
    with zipfile.ZipFile(package) as opened:
        assert {name: opened.read(name) for name in opened.namelist()} == snapshot(Path("built"))


def test_an_impossible_value_then_other_views_a_printer_and_the_lawn_set(tab):
    page = tab()
    page.get_by_label("Cone diameters 2").fill("21")
    expect(page.locator('[data-key="cones.diameters"]')).to_contain_text("too close to nest")
    expect(page.get_by_role("button", name="Download print set")).to_be_disabled()
    for view in ("Closed", "Exploded", "Cut through"):
        with page.expect_response("**/model/*.glb") as model:
            page.get_by_role("button", name=view).click()
        assert model.value.ok

    page.get_by_label("Preset").click()
    page.get_by_role("option", name="lawn").click()
    expect(page.locator('[data-joint="grid"]')).to_contain_text("0.31 mm")  # 0.32 less faceting
    grams = page.locator("[data-grams]").inner_text()
    page.get_by_role("button", name="Printer").first.click()
    page.get_by_role("combobox", name="Printer").click()
    page.get_by_role("option", name="Voron 0.1").click()
    expect(page.locator("[data-grams]")).not_to_have_text(grams)
    passed(page)


def test_it_listens_on_loopback_only_and_serves_no_file(server, run):
    process, address = server[0], urlsplit(server[1])

    def status(path, host=address.netloc):
        connection = http.client.HTTPConnection(address.netloc)
        connection.request("GET", path, headers={"Host": host})
        return connection.getresponse().status

    assert status("/model/..%2F..%2Fpyproject.toml.glb") == status("/model/unknown.glb") == 404
    assert status("/", "another-site.example") == 400
    assert {c.laddr.ip for c in process.net_connections() if c.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    assert "Choose another with --port" in run("serve", "--port", address.port).err
