"""The customiser, end to end in Chromium."""

import http.client
import json
import random
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

from support import ROOT, chromium, contents, extended, resolved, snapshot
from ttt_gen.jobs import trace
from ttt_gen.serve import links
from ttt_gen.serve.choices import Choices
from ttt_gen.system import archive
from ttt_models.pictures.frames import Frame

pytestmark = pytest.mark.extended
PATIENCE = 120_000  # ms. Every wait is for a condition, and this only ends a hang
expect.set_options(timeout=PATIENCE)


class Server:
    def __init__(self, folder, shelf):
        self.folder, self.shelf, self.port = folder, shelf, "0"

    def __enter__(self):
        script = f"import sys; sys.path.append({str(ROOT / 'tests')!r}); import sharing; sharing.command()"
        command = [sys.executable, "-c", script, self.shelf.folder, "serve", "--port", self.port, "--no-browser"]
        self.process = psutil.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.address, self.port = re.search(r"http://\S+:(\d+)/", self.process.stdout.readline()).group(0, 1)
        return self

    def __exit__(self, *_):
        self.process.terminate()
        errors = self.process.communicate()[1]
        assert "Traceback" not in errors, errors
        assert not list(self.folder.iterdir())


@pytest.fixture(scope="module")
def server(tmp_path_factory, shelf):
    with Server(tmp_path_factory.mktemp("served"), shelf) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def tab(server, browser):
    """Opens a tab. Afterwards, no tab may have asked for anything from elsewhere or met a script error."""
    strays = []

    def opened(address=None, size=(900, 600), **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        page = browser.new_page(viewport=viewport, reduced_motion="reduce", **options)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", strays.append)
        page.route(
            re.compile(f"^(?!{re.escape(server.address)})"),
            lambda route: strays.append(route.request.url) or route.abort(),
        )
        page.goto(address or server.address)
        passed(page)
        page.locator(".viewer[data-stand-in=false]").wait_for()
        return page

    yield opened
    for context in browser.contexts:
        context.close()
    assert not strays


def passed(page):
    expect(page.get_by_role("status").first).to_have_text("Every check passed")


def box(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def retype(page, label, text):
    box(page, label).press("Control+a")
    box(page, label).press_sequentially(text)


def pick(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()


def unfold(page, *titles):
    """Waits for each section to stop sliding, or a control in it could move between a press and its release."""
    for title in titles:
        heading = page.get_by_role("button", name=f'Expand "{title}"')
        section = page.locator("#" + heading.get_attribute("aria-controls"))
        heading.click()
        expect(section).to_be_visible()
        expect(section).to_have_css("overflow-y", "visible")  # it is clipped while it slides


def download(page, button, clicks=1):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click(click_count=clicks)
    started.value.save_as(started.value.suggested_filename)
    return started.value.suggested_filename


def eye(page):
    return page.locator(".viewer").get_attribute("data-eye")


def test_type_as_people_do_download_at_once_and_get_what_build_gives(tab, run):
    page, downloads = tab(), []
    page.on("download", lambda each: downloads.append(each))
    unfold(page, "Your printer", "Print", "Every check", "The latch holds and opens")
    box(page, "Lid text").fill("<img src=x>")
    retype(page, "Clearance", "0,3")
    page.mouse.wheel(0, 200)
    package = download(page, "Download print set", clicks=2)
    expect(page.locator('[data-joint="x"]')).to_contain_text(re.compile(r"0\.4[12] mm"))
    expect(page.get_by_text("estimated hold of the latch")).to_be_visible()
    assert page.locator("img[src=x]").count() == 0

    config = download(page, "Save the settings as YAML")
    assert links.read(address(page))[0] == Choices(typed={"lid.text": "<img src=x>", "printer.clearance": "0,3"})
    assert len(downloads) == 2 and '"<img src=x>"' in Path(config).read_text(encoding="utf-8")
    assert run("build", config, "--out", "built").status == 0
    assert contents(package) == snapshot(Path("built"))
    other = tab()
    expect(box(other, "Lid text")).to_have_value("")
    other.locator("input[type=file]").set_input_files(config)
    expect(box(other, "Lid text")).to_have_value("<img src=x>")


def tile(page, group, name):
    return page.get_by_role("group", name=group).get_by_role("button", name=name, exact=True)


def test_she_sees_each_choice_and_loses_none_to_a_preset_a_reset_or_a_restart(tab, server):
    page = tab()
    viewer = page.locator(".viewer")
    tile(page, "Player 2's team", "Fluted").click()
    expect(viewer).to_have_attribute("data-view", "teams")
    retype(page, "Lid text", "Hi")
    expect(viewer).to_have_attribute("data-view", "text")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Emblem: use a picture").click()
    chooser.value.set_files(ROOT / "tests/pictures/colour-on-colour.svg")
    expect(page.get_by_alt_text("Your picture")).to_be_visible()
    expect(page.get_by_alt_text("As it will print")).to_be_visible()
    tile(page, "Emblem", "Star").click()
    expect(page.get_by_alt_text("As it will print")).to_be_hidden()
    tile(page, "Emblem", "Yours").click()
    pick(page, "Language", "Deutsch")
    pick(page, "Preset", "Lawn")
    retype(page, "Grid size", "4 ft")
    pick(page, "Preset", "Default")
    page.get_by_role("button", name="Reset settings").click()
    expect(box(page, "Lid text")).to_have_value("")
    page.get_by_role("button", name="Undo").click()
    expect(box(page, "Lid text")).to_have_value("Hi")
    page.wait_for_url(re.compile("lid.text"))

    link = page.url
    page.goto("about:blank")
    server.__exit__()
    server.__enter__()
    page = tab(link)
    expect(page.locator(".viewer")).to_have_attribute("data-stand-in", "false")
    for group, name in (("Emblem", "Yours"), ("Player 2's team", "Fluted")):
        expect(tile(page, group, name)).to_have_attribute("aria-pressed", "true")
    pick(page, "Preset", "Lawn")
    expect(box(page, "Grid size")).to_have_value("4 ft")


DROP = """(target, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "drawing.svg"));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_a_dropped_picture_goes_to_the_team_that_it_lands_on_or_else_to_the_cover(tab):
    page = tab()
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 9H9L4 0Z"/></svg>'
    for target, group, view in (
        (page.locator(".viewer"), "Emblem", "text"),
        (tile(page, "Player 2's team", "Owl"), "Player 2's team", "teams"),
    ):
        target.evaluate(DROP, drawing)
        expect(tile(page, group, "Yours")).to_have_attribute("aria-pressed", "true")
        expect(page.locator(".viewer")).to_have_attribute("data-view", view)


def test_on_a_phone_she_crops_turns_and_chooses_a_reading_of_a_mark_and_gets_what_trace_gives(tab, run):
    page, rain = tab(size=(390, 800), has_touch=True), ROOT / "tests/pictures/cases/rain-photo.jpg"
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Player 1's team: use a picture").tap()
    chooser.value.set_files(rain)
    ways = page.get_by_role("group", name="Ways to read the picture for Player 1's team")
    (shape := ways.get_by_role("button", name="One solid shape")).tap()
    (cropper := ways.locator(".cropper")).evaluate("it => it.scrollIntoView({block: 'end'})")
    area, touch = cropper.bounding_box(), page.context.new_cdp_session(page)
    for kind, (x, y) in (("touchStart", (0.2, 0.41)), ("touchMove", (0.5, 0.3)), ("touchMove", (0.8, 0.02))):
        point = {"x": area["x"] + x * area["width"], "y": area["y"] + y * area["height"]}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(ways.get_by_role("textbox")).to_have_value("20,2,80,41")
    ways.get_by_role("button", name="Turn").tap()
    config = download(page, "Download print set")
    expect(ways.get_by_role("textbox")).to_have_value("59,20,98,80")
    expect(shape).to_have_attribute("aria-pressed", "true")
    assert trace.read(rain, Frame((20, 2, 80, 41), 90))[0]["shape"].outline.encode() in contents(config)["config.yaml"]
    page.get_by_role("button", name="Undo").tap()
    expect(ways.get_by_role("textbox")).to_have_value("20,2,80,41")
    expect(shape).to_have_attribute("aria-pressed", "true")


def test_printers_files_and_messages(tab, run):
    page = tab()
    unfold(page, "Your printer", "Print")
    pick(page, "Printer", "Bambu Lab P1S")
    expect(page.locator("[data-bed]")).to_contain_text("excluded areas")
    retype(page, "Bed 1", "180,5")
    expect(page.locator("[data-bed]")).to_be_hidden()
    expect(page.get_by_role("combobox", name="Printer", exact=True)).to_have_value("")
    settings = resolved(download(page, "Save the settings as YAML")).settings
    assert (settings.bed.width, settings.bed.exclude) == (180.5, ())

    Path("model.3mf").write_bytes(archive.pack({"3D/3dmodel.model": b""}))
    page.locator("input[type=file]").set_input_files("model.3mf")
    expect(page.get_by_text("Model.3mf is a 3MF of models alone")).to_be_visible()
    Path("mine.3mf").write_bytes(archive.pack({"Metadata/Slic3r_PE.config": b"; bed_shape = 0x0,99x0,99x99,0x99\n"}))
    page.get_by_role("button", name='Collapse "Your printer"').click()
    expect(box(page, "Bed 1")).to_be_hidden()
    page.locator("input[type=file]").set_input_files("mine.3mf")
    message = page.locator('[data-key="printer.bed"] [role=alert]')
    expect(message).to_be_visible()
    expect(message).to_contain_text("set Bed to [")


def choose(page, menu, item):
    page.get_by_role("button", name=menu).click()
    page.get_by_role("menuitem", name=item, exact=True).click()
    expect(page.get_by_role("menuitem")).to_have_count(0)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_she_mends_her_zip_and_only_she_says_what_is_printed(tab, run, modeller, built):
    page = tab()
    to_print, which_set = page.locator(".to-print"), page.locator("[data-set]")
    Path("mine.zip").write_bytes(archive.pack(snapshot(built(None, "lid.text=Hi", "lid.inlay=true"))))
    expect(button(page, "Mend a printed set")).to_be_in_viewport()
    button(page, "Mend a printed set").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Open your zip").click()
    chooser.value.set_files("mine.zip")
    expect(which_set).to_contain_text("mine.zip is the Default set; Lid text: Hi")
    expect(page.get_by_role("combobox", name="Preset")).to_be_hidden()

    page.get_by_role("checkbox", name="The cover binds on the board").press("Space")
    cover = "Cover, 1 in off-white: reprint/plates/case-1.3mf"
    expect(to_print).to_contain_text(cover)
    expect(page.locator("[data-cures]")).to_contain_text("Cover on board 0.05 mm looser")
    cured = resolved(None, "lid.text=Hi", "fits.lid=0.05").design()
    files = contents(changed := download(page, "Download print set"))
    assert (
        changed == "mine-step-1-lid-tight.zip"
        and "reprint/plates/case-1.3mf" in files
        and run("check", changed).status == 0
    )
    assert files["reprint/stl/tic-tac-three_case-top.stl"] == modeller.model(cured)("case-top").data
    pick(page, "Small cone, blue", "3")
    expect(to_print).to_contain_text("Small cone, 3 in blue")
    button(page, "Undo").click()
    expect(to_print).not_to_contain_text("Small cone")
    page.reload()
    expect(to_print).to_contain_text(cover)
    expect(to_print).to_be_in_viewport()

    button(page, "I have printed these").click()
    expect(page.get_by_text("You have not just downloaded this list")).to_be_visible()
    assert download(page, "Download print set") == changed and contents(changed) == files
    button(page, "I have printed these").click()
    expect(which_set).to_contain_text("Step 1: lid tight")
    page.get_by_role("checkbox", name="The X is too hard to press in").click()
    expect(to_print).to_contain_text("X lid, 1 in orange")
    expect(to_print).not_to_contain_text(cover)
    button(page, "Make a new set like it").click()
    expect(to_print).to_be_hidden()
    values = links.read(address(page))[0].resolved().settings.values
    assert (values["lid.text"], values["fits.lid"], values["fits.x"]) == ("Hi", 0.05, 0.1)


def address(page):
    return parse_qs(urlsplit(page.evaluate("location.href")).query)["settings"][0]


def test_on_a_phone_an_old_set_says_what_it_misses_and_its_list_stays_in_sight(tab):
    page = tab(size=(390, 844), has_touch=True, is_mobile=True)
    page.locator("input[type=file]").set_input_files(ROOT / "tests/stored/0.3.0-case.zip")
    status = page.get_by_role("status").first
    expect(status).to_have_text(re.compile(r"Your older pieces miss \d+ of today's checks"))
    missed = int(re.search(r"\d+", status.inner_text())[0])
    assert page.locator("[data-gains]").inner_text().count("•") == missed > 3
    page.get_by_role("checkbox", name="Upgrade to today's design").tap()
    passed(page)
    page.get_by_role("button", name='Expand "Sizes and fits"').scroll_into_view_if_needed()
    for always in (
        page.get_by_text("Print these:"),
        page.locator("[data-cures]"),
        button(page, "Download print set"),
        status,
    ):
        expect(always).to_be_in_viewport(ratio=0.95)


def test_each_warning_is_at_its_control_and_counted_until_it_is_stale(tab):
    page = tab(size=(1366, 768))

    def at(key, kind=".advice"):
        return page.locator(f'[data-key="{key}"] {kind}')

    retype(page, "Player 2", "#ff000")
    expect(at("colors.player2", "[role=alert]")).to_contain_text("not a colour")
    box(page, "Player 2").fill("orange")
    page.get_by_role("switch", name="Inlaid letters").click()
    expect(at("colors.player2")).to_contain_text("look alike")
    expect(at("lid.inlay")).to_contain_text("has no letters")
    page.get_by_role("button", name='Collapse "Make it yours"').click()
    button(page, "2 warnings").click()
    expect(page.locator(".advice:focus")).to_be_in_viewport()
    for _ in range(2):
        button(page, "Undo").click()
    expect(page.get_by_role("button", name="warning")).to_be_hidden()

    tile(page, "Player 1's team", "Cat").click()
    box(page, "Faces").fill("white")
    expect(at("colors.faces")).to_contain_text(re.compile(r"printer that changes filament.* g of waste.* h more"))
    unfold(page, "Print")
    expect(page.locator("[data-grams]")).to_contain_text(re.compile(r"and \d+ to \d+ g of waste"))
    retype(page, "Only these parts", "cover")
    expect(page.locator("[data-grams]")).to_have_text(re.compile(r"at \d\d g of PLA \(case \d\d g\)$"))
    retype(page, "Copies", "lots")
    expect(at("copies", "[role=alert]")).to_have_text(re.compile("^Give a whole number"))
    expect(page.get_by_role("status").first).to_have_text(re.compile("^Copies: give a whole number"))

    pick(page, "Preset", "Lawn")
    page.locator("input[type=file]").set_input_files(ROOT / "tests/pictures/drawing-on-paper.jpg")
    expect(page.get_by_text("drawing-on-paper.jpg is a picture, and this set has no place")).to_be_visible()


def test_enter_picks_a_printer_a_drag_is_one_undo_and_a_refused_picture_stays_at_its_control(tab, run):
    page = tab()
    unfold(page, "Your printer")
    printers = page.get_by_role("combobox", name="Printer", exact=True)
    for typed, shown in (
        ("a1 mini", "Bambu Lab A1 mini"),
        ("A1", "Bambu Lab A1"),
        ("180x180", ""),
        ("p1s", "Bambu Lab P1S"),
        ("no such thing", "Bambu Lab P1S"),
    ):
        printers.click()
        printers.fill(typed)
        printers.press("Enter")
        expect(page.get_by_role("status").first).to_have_text(re.compile("passed$" if shown else "^Bed: .*its height"))
        expect(printers).to_have_value(shown)
        expect(printers).to_be_focused()
    slider = page.get_by_label("Clearance slider")
    slider.scroll_into_view_if_needed()
    area = slider.bounding_box()
    for start, end in ((0.35, 0.5), (0.5, 1)):
        page.mouse.move(area["x"] + start * area["width"], area["y"] + area["height"] / 2)
        page.mouse.down()
        page.mouse.move(area["x"] + end * area["width"], area["y"] + area["height"] / 2, steps=5)
        page.mouse.up()
    expect(box(page, "Clearance")).to_have_value("0.5")
    for value in (re.compile(r"0\.2[78]"), "0.2"):
        page.get_by_role("button", name="Undo").click()
        expect(box(page, "Clearance")).to_have_value(value)
    Image.new("RGB", (99, 99), "white").save("blank.png")
    page.locator("input[type=file]").set_input_files("blank.png")
    refusal = page.locator('[data-key="lid.emblem"] [data-refusal]')
    expect(refusal).to_contain_text("lank.png")
    passed(page)
    expect(refusal).to_be_visible()
    page.locator("input[type=file]").set_input_files(ROOT / "tests/pictures/drawing-on-paper.jpg")
    assert b'emblem: "traced' in contents(download(page, "Download print set"))["config.yaml"]
    expect(refusal).to_be_hidden()


def test_no_late_reply_takes_a_control_from_under_the_hand_or_opens_a_menu_again(tab, tmp_path, run, checked):
    page, sent = tab(), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    passed(page)
    unfold(page, "Your printer", "Print", "Every check")
    assert run("check", download(page, "Download the coupon")).status == 0
    page.get_by_role("button", name="Coupon number").click()
    in_use = [
        page.get_by_role("menuitem", name="0.25").element_handle(),
        page.get_by_role("button", name="Snap test result").element_handle(),
        page.get_by_role("button", name='Expand "The latch holds and opens"').element_handle(),
    ]
    tuned = tmp_path / "tuned.yaml"
    tuned.write_text("version: 1\nfits: {x: 0.1}\n", encoding="utf-8")
    page.locator("input[type=file]").set_input_files(tuned)  # a change that leaves the menu open
    expect(page.locator('[data-joint="x"]')).to_contain_text(re.compile(r"0\.4[12] mm"))
    assert [control.evaluate("control => control.isConnected") for control in in_use] == [True] * len(in_use)
    sent.clear()
    in_use[0].click()
    expect(box(page, "Clearance")).to_have_value("0.25")
    assert len([frame for frame in sent if '["event"' in frame]) == 1

    pick(page, "Preset", "Quick")
    quick = checked("quick")
    expect(page.get_by_role("button", name="Snap test result")).to_be_hidden()
    expect(page.locator(".check .q-item__label")).to_have_text(list(map(quick.design.check_title, quick.report.by_id)))


def search(page, typed, title):
    field = page.get_by_role("combobox", name="Printer", exact=True)
    field.click()
    field.press("Control+a")
    field.press_sequentially(typed)
    page.get_by_role("option", name=f"{title} ({typed})").click()


def test_after_every_step_of_a_long_visit_the_controls_the_address_and_the_download_agree(tab, run):
    project = {
        "printable_area": ["0x0", "200x0", "200x200", "0x200"],
        "printable_height": "99",
        "nozzle_diameter": ["0.5"],
    }
    Path("mine.3mf").write_bytes(archive.pack({"Metadata/project_settings.config": json.dumps(project).encode()}))
    page, pick_one = tab(), random.Random(3)

    def unfolded():
        unfold(page, "Your printer", "Print", "Sizes and fits")

    # Each step, and what it must leave in the settings. Whatever it does not name stays as it was.
    steps = [
        (lambda: pick(page, "Preset", "Quick"), {"scale": 1, "case.cover": False}),
        (lambda: retype(page, "Scale", "1,1"), {"scale": 1.1}),
        (lambda: choose(page, "Coupon number", "0.25"), {"printer.clearance": 0.25}),
        (lambda: retype(page, "Cone over cone", "0.1"), {"fits.nest": 0.1}),
        (lambda: page.locator("input[type=file]").set_input_files("mine.3mf"), {"printer.nozzle": 0.5}),
        (lambda: search(page, "bambu p1s", "Bambu Lab P1S"), {"printer.nozzle": 0.4}),
        (lambda: (page.reload(), unfolded()), {}),
    ]
    unfolded()
    expected = {"scale": 1, "printer.clearance": 0.2, "printer.nozzle": 0.4, "fits.nest": 0}
    for step, changes in [steps[0], *pick_one.sample(steps[1:], len(steps) - 1)]:
        step()
        expected |= changes
        for key in expected.keys() - {"case.cover"}:
            typed = re.escape(f"{expected[key]:g}").replace(r"\.", "[.,]")
            expect(page.locator(f'[data-key="{key}"]').get_by_role("textbox")).to_have_value(re.compile(f"^{typed}$"))
        settings = resolved(download(page, "Save the settings as YAML")).settings.values
        assert {key: settings[key] for key in expected} == expected
        link = json.loads(address(page))
        assert links.read(json.dumps(link))[0].resolved().settings.values == settings
        assert ("project" in link.get("kept", {})) == (expected["printer.nozzle"] == 0.5)


def test_views_open_framed_and_the_keyboard_turns_them_and_steps_a_slider(tab):
    page = tab(size=(1024, 768))
    viewer, far = page.locator(".viewer"), eye(page)
    viewer.press("ArrowLeft")
    expect(viewer).not_to_have_attribute("data-eye", far)
    page.get_by_role("button", name="Reset view").click()
    expect(viewer).to_have_attribute("data-eye", far)
    pick(page, "View", "The latch")
    expect(page.locator(".caption")).to_contain_text("barb")
    expect(viewer).to_have_attribute("data-view", "latch")
    assert max(abs(int(value)) for value in eye(page).split(",")) < 80

    unfold(page, "Your printer")
    page.get_by_label("Clearance slider").focus()
    for _ in range(15):
        page.keyboard.down("ArrowRight")
    expect(box(page, "Clearance")).to_have_value("0.35")


@pytest.mark.parametrize("size", [(390, 844), extended((844, 390))])
def test_on_a_phone_the_model_the_verdict_and_download_stay_in_sight(tab, size):
    page = tab(size=size, has_touch=True, is_mobile=True)
    area, touch = page.locator(".viewer").bounding_box(), page.context.new_cdp_session(page)
    x, y = area["x"] + area["width"] / 2, area["y"] + area["height"] - 10
    for kind, rise in (("Start", 0), *(("Move", step) for step in range(10, 200, 10)), ("End", None)):
        points = [] if rise is None else [{"x": x, "y": y - rise}]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    page.wait_for_function("scrollY > 50")
    page.get_by_role("button", name='Expand "Sizes and fits"').scroll_into_view_if_needed()
    for always in (page.locator(".viewer"), page.get_by_role("status").first, page.get_by_text("Download print set")):
        expect(always).to_be_in_viewport(ratio=0.95)
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_it_listens_on_loopback_only_and_serves_no_file(server, run):
    process, address = server.process, urlsplit(server.address)

    def status(path, host=address.netloc):
        connection = http.client.HTTPConnection(address.netloc)
        connection.request("GET", path, headers={"Host": host})
        return connection.getresponse().status

    assert status("/model/..%2F..%2Fpyproject.toml.glb") == status("/model/unknown.glb") == 404
    assert status("/", "another-site.example") == 400
    assert {c.laddr.ip for c in process.net_connections() if c.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    assert "Choose another with --port" in run("serve", "--port", address.port).err
