"""Time whole commands in turn, as ratios to importing CadQuery in the same run.

uv run python -m tools.benchmark --rounds 7
"""

import cmath
import compileall
import math
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import Annotated, NamedTuple

import psutil
import typer
from PIL import Image
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).parents[1]
COMMAND = str(Path(sys.executable).with_name("ttt-models"))
MOST_MEMORY = 800  # MiB


class Work(NamedTuple):
    name: str
    command: Sequence[str]
    target: float | None = None
    against: str = "import cadquery"
    fresh: bool = True  # start from an empty folder
    status: int = 0


DRAWING, PHOTO, REMIX = "flower.svg", "fish.jpg", "gems.yaml"
LARGE = ("--set", "scale=3.5", "--set", "printer.bed=500x500x500")
TEAMS = ("--set", "teams.player1=cat", "--set", "teams.player2=owl")
READ = """import sys
from ttt_models.pictures import files, reading
reading.traced(files.pixels(open(sys.argv[1], "rb").read()))"""
CHECKED = "build --only stl"
WORK = (
    Work("import cadquery", (sys.executable, "-c", "import cadquery")),
    Work(CHECKED, (COMMAND, "build", "--only", "stl"), 1.8),
    Work("build", (COMMAND, "build"), 3.5),
    Work("build, unchanged", (COMMAND, "build"), 0.25, fresh=False),
    Work("reprint a lost piece", (COMMAND, "reprint", "out/default", "cone2:1:player2"), 0.7, fresh=False),
    Work("--help", (COMMAND, "--help"), 0.2),
    Work("config", (COMMAND, "config"), 0.2),
    Work("a config error", (COMMAND, "build", "--set", "scale=3"), 0.2, status=2),
    Work("build, scale 3.5", (COMMAND, "build", *LARGE), 3.0, "build"),
    Work("read an SVG", (sys.executable, "-c", READ, DRAWING), 0.7),
    Work("read a 12 MP photograph", (sys.executable, "-c", READ, PHOTO), 0.7),
    Work("build, photographed emblem", (COMMAND, "build", "--set", f"lid.emblem={PHOTO}"), 1.6, "build"),
    Work("cats and owls", (COMMAND, "build", "--only", "stl", *TEAMS), 3.0, CHECKED),
    Work(
        "again, painted",
        (COMMAND, "build", "--only", "stl", *TEAMS, "--set", "colors.faces=white"),
        2.0,
        CHECKED,
        fresh=False,
    ),
    Work("build, three STEP cones", (COMMAND, "build", REMIX), 2.0, "build"),
    Work("build lawn", (COMMAND, "build", "lawn")),
    Work("build lawn, 1500 mm", (COMMAND, "build", "lawn", "--set", "lawn.size=1500"), 3.0, "build lawn"),
)
HEADLINES = (
    WORK[0].name,
    CHECKED,
    "reprint a lost piece",
    "read a 12 MP photograph",
    "cats and owls",
    "again, painted",
)
SITE = Work("site", (COMMAND, "site"))
CHANGES = ("Cover on board", "Clearance", "Scale")  # sliders, from one part rebuilt to all seven
STAGES = {"sketch": 0.1, "parts": None}  # of a redraw, and their targets


def _flower(points: int = 2000) -> str:
    angles = [math.tau * step / points for step in range(points)]
    corners = (cmath.rect(40 + 9 * math.cos(9 * angle), angle) for angle in angles)
    outline = " ".join(f"{corner.real:.3f},{corner.imag:.3f}" for corner in corners)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100"><polygon points="{outline}"/></svg>'


def _write_inputs(folder: Path) -> None:
    (folder / DRAWING).write_text(_flower())
    Image.open(ROOT / "tests/pictures/drawing-on-paper.jpg").resize((4000, 3000)).save(folder / PHOTO)
    subprocess.run([sys.executable, ROOT / "examples/faceted_cones.py"], cwd=folder, check=True, capture_output=True)
    (folder / "out/faceted/own").rename(folder / "own")
    (folder / "out/faceted/config.yaml").rename(folder / REMIX)


def _run(work: Work, folder: Path, *, watch: bool = False) -> float:
    """Seconds; or with `watch`, the peak MiB of the process and its children together. Watching costs time."""
    if work.fresh:
        shutil.rmtree(folder / "out", ignore_errors=True)
    start, peak = time.perf_counter(), 0.0
    with psutil.Popen(work.command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while watch and process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, _mebibytes(process))
            time.sleep(0.01)
        process.communicate()
    if process.returncode != work.status:
        raise SystemExit(f"{work.name} exited with {process.returncode}")
    return peak if watch else time.perf_counter() - start


def _mebibytes(process: psutil.Process) -> float:
    return sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 2**20


STEP_AND_TIME = """slider => new Promise(done => {
    const [viewer, start, times] = [document.querySelector(".viewer"), performance.now(), []];
    new MutationObserver((_, observer) => {
        times.push((performance.now() - start) / 1000);
        if (viewer.dataset.standIn === "false") done(times), observer.disconnect();
    }).observe(viewer, { attributeFilter: ["data-drawn"] });
    slider.stepUp();
    slider.dispatchEvent(new Event("input"));
})"""


class _Customiser:
    """The real server, and its page in Chromium."""

    def __init__(self, page: Page, server: psutil.Popen) -> None:
        self.page, self.server = page, server
        page.set_default_timeout(120_000)
        page.goto(re.findall(r"http://\S+", server.stdout.readline())[0])
        page.get_by_role("combobox", name="View", exact=True).click()
        page.get_by_role("option", name="Exploded").click()  # it has every part
        for title in ("Your printer", "Sizes and fits"):
            page.get_by_role("button", name=f'Expand "{title}"').click()
        self._settle()

    def _settle(self) -> None:
        self.page.get_by_role("status").filter(has_text="Every check passed").wait_for()

    def change(self, label: str) -> tuple[float, float]:
        """Seconds from one step of a slider until the browser has drawn a stand-in, and then the real parts."""
        seconds = self.page.get_by_label(f"{label} slider").evaluate(STEP_AND_TIME)
        self._settle()
        return seconds[0], seconds[-1]

    def peak(self) -> float:
        """The server's most memory, through a drag and a download."""
        samples, done = [0.0], threading.Event()

        def watch() -> None:
            while not done.wait(0.02):
                with suppress(psutil.Error):
                    samples.append(_mebibytes(self.server))

        threading.Thread(target=watch).start()
        try:
            for _ in range(20):
                self.page.get_by_label("Scale slider").press("ArrowRight", delay=300)
            with self.page.expect_download():
                self.page.get_by_role("button", name="Download print set").click()
            self.change("Scale")
        finally:
            done.set()
        return max(samples)


@contextmanager
def _customiser() -> Iterator[_Customiser]:
    command = [COMMAND, "serve", "--port", "0", "--no-browser"]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            flags = ["--disable-background-networking", "--enable-unsafe-swiftshader"]
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
            yield _Customiser(browser.new_page(viewport={"width": 1280, "height": 720}), server)
        finally:
            server.terminate()


def main(
    rounds: Annotated[int, typer.Option(min=1, help="How many times to run each command.")] = 7,
    site: Annotated[bool, typer.Option("--site", help="Also measure the download site, in one round.")] = False,
    short: Annotated[bool, typer.Option("--short", help="Only the work that the manual gives figures for.")] = False,
) -> None:
    works, changes = ([work for work in WORK if work.name in HEADLINES], ()) if short else (WORK, CHANGES)
    for source in ("gen", "models"):  # as an installed copy would be
        compileall.compile_dir(ROOT / source, quiet=1)
    times: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        _write_inputs(folder)
        memory = {work.name: _run(work, folder, watch=True) for work in works}  # this also warms the disk cache
        with ExitStack() as running:
            customiser = running.enter_context(_customiser()) if changes else None
            for _ in range(rounds):
                for work in works:
                    times[work.name].append(_run(work, folder))
                for label in changes:
                    assert customiser
                    for stage, seconds in zip(STAGES, customiser.change(label), strict=True):
                        times[f"customiser, {label}: {stage}"].append(seconds)
            if customiser:
                memory[f"customiser, {CHANGES[-1]}: parts"] = customiser.peak()
        if site:
            memory[SITE.name] = _run(SITE, folder, watch=True)
            times[SITE.name].append(_run(SITE, folder))

    medians = {name: median(seconds) for name, seconds in times.items()}
    print("| Work | Seconds | Ratio | Range | Target | Peak MiB |\n|---|---|---|---|---|---|")
    redraws = (Work(f"customiser, {label}: {stage}", (), STAGES[stage]) for label in changes for stage in STAGES)
    for work in (*works, *[SITE] * site, *redraws):
        ratios = [own / other for own, other in zip(times[work.name], times[work.against], strict=False)]
        ratio, spread, peak = median(ratios), f"{min(ratios):.2f} to {max(ratios):.2f}", memory.get(work.name)
        base = "" if work.against == WORK[0].name else f" {work.against}"
        target = f"{work.target}x{' MISSED' if ratio > work.target else ''}" if work.target else ""
        mebibytes = f"{peak:.0f}{' MISSED' if peak >= MOST_MEMORY else ''}" if peak else ""
        print(f"| {work.name} | {medians[work.name]:.2f} | {ratio:.2f}x{base} | {spread} | {target} | {mebibytes} |")


if __name__ == "__main__":
    typer.run(main)
