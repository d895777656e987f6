"""Time whole commands in turn, as ratios to importing CadQuery in the same run.

uv run --group test python -m tools.benchmark --rounds 7 --site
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
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from statistics import median
from typing import Annotated, NamedTuple

import psutil
import typer
from PIL import Image
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).parents[1]
COMMAND = str(Path(sys.executable).with_name("ttt-models"))


class Work(NamedTuple):
    name: str
    command: Sequence[str]
    fresh: bool = True  # start from an empty folder, and not from what the work before it left
    status: int = 0


def _python(script: str, *arguments: str) -> tuple[str, ...]:
    return sys.executable, "-c", script, *arguments


def _setting(*assignments: str) -> tuple[str, ...]:
    return tuple(word for assignment in assignments for word in ("--set", assignment))


DRAWING, PHOTO, REMIX, SET = "flower.svg", "fish.jpg", "gems.yaml", "out/default"
TEAMS, EMBLEM = _setting("teams.player1=cat", "teams.player2=owl"), _setting(f"lid.emblem={PHOTO}")
BUILD, ONLY_STL = (COMMAND, "build"), (COMMAND, "build", "--only", "stl")
UNCHECKED = """from ttt_models import TicTacThree
game = TicTacThree()
for name in game.parts:
    game.part(name).val().exportStl(f"{name}.stl", 0.02, 0.6, relative=False)"""
CHECKED = "import ttt_gen; ttt_gen.build(ttt_gen.load(), 'out/default')"
READ = """import sys
from ttt_models.pictures.reading import Picture
Picture(open(sys.argv[1], "rb").read()).readings()"""
IMPORT = Work("import cadquery", _python("import cadquery"))
WORK = (
    Work("A CadQuery script that exports the default parts, unchecked", _python(UNCHECKED)),
    Work("`build --only stl`", ONLY_STL),
    Work("`build`", BUILD),
    Work("again, unchanged", BUILD, fresh=False),
    Work("`check` of that", (COMMAND, "check", SET), fresh=False),
    Work("`reprint` of a lost piece", (COMMAND, "reprint", SET, "cone2:1:player2"), fresh=False),
    Work("`calibrate --lid tight`", (COMMAND, "calibrate", SET, "--lid", "tight"), fresh=False),
    Work("`reprint --lid tight`", (COMMAND, "reprint", SET, "--lid", "tight"), fresh=False),
    Work("`ttt_gen.build` from a script", _python(CHECKED)),
    Work("Cats and owls, `--only stl`", (*ONLY_STL, *TEAMS)),
    Work("then painted, whole", (*BUILD, *TEAMS, *_setting("colors.faces=white")), fresh=False),
    Work("`build`, with a photograph as the emblem", (*BUILD, *EMBLEM)),
    Work("`build lawn`", (*BUILD, "lawn")),
    Work("`build lawn`, at 1500 mm", (*BUILD, "lawn", *_setting("lawn.size=1500"))),
    Work("`coupon`", (COMMAND, "coupon")),
    Work("`snap-test`", (COMMAND, "snap-test")),
    Work("`--help`", (COMMAND, "--help")),
    Work("`config`", (COMMAND, "config")),
    Work("A refusal", (*BUILD, *_setting("scale=3")), status=2),
    Work(
        "A refusal with two teams and a photograph",
        (*BUILD, *TEAMS, *EMBLEM, *_setting("printer.nozzle=0.8")),
        status=2,
    ),
    Work("Reading an SVG", _python(READ, DRAWING)),
    Work("All the readings of a 12 MP photograph", _python(READ, PHOTO)),
    Work("`trace` of that", (COMMAND, "trace", PHOTO)),
)
SLOW = (
    Work("`build`, with three STEP cones", (*BUILD, REMIX)),
    Work("`build`, at scale 3.5", (*BUILD, *_setting("scale=3.5", "printer.bed=500x500x500"))),
    Work("`build --copies 20`", (*BUILD, "--copies", "20")),
    Work("`release`", (COMMAND, "release")),
    Work("`site`", (COMMAND, "site")),
)
PAGES = {  # each customiser's flags, and the sliders that are moved: from one part modelled again to all
    "Customiser": ((), ("Cover on board", "Scale")),
    "Customiser with cats and owls": (TEAMS, ("Clearance",)),
}
STAGES = ("sketched", "drawn", "checked")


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


def _run(work: Work, folder: Path, *, watch: bool = False) -> tuple[float, float]:
    """Seconds, and with `watch` the peak MiB of the process and its children together. Watching costs a little time."""
    if work.fresh:
        shutil.rmtree(folder / "out", ignore_errors=True)
    start, peak = time.perf_counter(), 0.0
    with psutil.Popen(work.command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while watch and process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, _mebibytes(process))
            time.sleep(0.05)
        process.communicate()
    if process.returncode != work.status:
        raise SystemExit(f"{work.name} exited with {process.returncode}")
    return time.perf_counter() - start, peak


def _mebibytes(process: psutil.Process) -> float:
    return sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 2**20


STEP_AND_TIME = """slider => new Promise(done => {
    const [viewer, status] = [document.querySelector(".viewer"), document.querySelector("[role=status]")];
    const [start, draws] = [performance.now(), []];
    let working = false, checked = 0;
    const seconds = () => (performance.now() - start) / 1000;
    const observer = new MutationObserver(changes => {
        if (changes.some(change => change.target === viewer)) draws.push(seconds());
        if (!status.textContent.includes("Every check passed")) working = true;
        else if (working) checked ||= seconds();
        if (checked && draws.length && viewer.dataset.standIn === "false") {
            done([draws[0], draws.at(-1), checked]);
            observer.disconnect();
        }
    });
    observer.observe(viewer, { attributeFilter: ["data-drawn"] });
    observer.observe(status, { childList: true, characterData: true, subtree: true });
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

    def change(self, label: str) -> list[float]:
        """Seconds from one step of a slider to each of the stages."""
        return self.page.get_by_label(f"{label} slider").evaluate(STEP_AND_TIME)

    def peak(self) -> float:
        """The server's most memory, through a drag and a download."""
        samples, done = [0.0], threading.Event()

        def watch() -> None:
            while not done.wait(0.05):
                with suppress(psutil.Error):
                    samples.append(_mebibytes(self.server))

        threading.Thread(target=watch).start()
        try:
            for _ in range(10):
                self.page.get_by_label("Scale slider").press("ArrowRight", delay=300)
            with self.page.expect_download():
                self.page.get_by_role("button", name="Download print set").click()
            self.change("Scale")
        finally:
            done.set()
        return max(samples)


@contextmanager
def _customiser(flags: Sequence[str]) -> Iterator[_Customiser]:
    command = [COMMAND, "serve", "--port", "0", "--no-browser", *flags]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            switches = ["--disable-background-networking", "--enable-unsafe-swiftshader"]
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=switches)
            yield _Customiser(browser.new_page(viewport={"width": 1280, "height": 720}), server)
        finally:
            server.terminate()


@dataclass
class _Row:
    seconds: list[float] = field(default_factory=list)
    ratios: list[float] = field(default_factory=list)
    peak: float = 0.0

    def add(self, seconds: float, *, importing: float) -> None:
        self.seconds.append(seconds)
        self.ratios.append(seconds / importing)

    def __str__(self) -> str:
        spread = f"{min(self.ratios):.2f} to {max(self.ratios):.2f}" if self.ratios[1:] else ""
        return f"{median(self.seconds):.2f} | {median(self.ratios):.2f} | {spread} | {round(self.peak) or ''}"


def _time_commands(rows: dict[str, _Row], works: Sequence[Work], folder: Path, rounds: int) -> None:
    for work in (IMPORT, *works):  # this also warms the disk cache
        rows[work.name].peak = _run(work, folder, watch=True)[1]
    for _ in range(rounds):
        importing = median(_run(IMPORT, folder)[0] for _ in range(3))
        rows[IMPORT.name].add(importing, importing=importing)
        for work in works:
            rows[work.name].add(_run(work, folder)[0], importing=importing)


def _time_customisers(rows: dict[str, _Row], folder: Path, rounds: int) -> None:
    for page, (flags, sliders) in PAGES.items():
        with _customiser(flags) as customiser:
            for _, slider in product(range(rounds), sliders):
                importing, _ = _run(IMPORT, folder)
                for stage, seconds in zip(STAGES, customiser.change(slider), strict=True):
                    (row := rows[f"{page}: {slider}, {stage}"]).add(seconds, importing=importing)
            row.peak = customiser.peak()


def _time_once(row: _Row, work: Work, folder: Path) -> None:
    before = _run(IMPORT, folder)[0]
    seconds, row.peak = _run(work, folder, watch=True)
    print(f"{work.name} wrote {sum(path.stat().st_size for path in folder.glob('out/**/*.*')) / 1e6:.0f} MB.")
    row.add(seconds, importing=(before + _run(IMPORT, folder)[0]) / 2)


def main(
    rounds: Annotated[int, typer.Option(min=1, help="How many times to run each command.")] = 7,
    site: Annotated[bool, typer.Option("--site", help="Also time the site and other slow work, once each.")] = False,
    only: Annotated[
        str, typer.Option(metavar="TEXT", help="Only the work that starts afresh, and has this in its name.")
    ] = "",
) -> None:
    for source in ("gen", "models"):  # as an installed copy would be
        compileall.compile_dir(ROOT / source, quiet=1)
    rows: dict[str, _Row] = defaultdict(_Row)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        _write_inputs(folder)
        _time_commands(rows, [work for work in WORK if not only or (work.fresh and only in work.name)], folder, rounds)
        if only in "Customiser":
            _time_customisers(rows, folder, rounds)
        for work in SLOW if site else ():
            _time_once(rows[work.name], work, folder)
    print("| Work | Seconds | Ratio | Range | Peak MiB |\n|---|---|---|---|---|")
    for name, row in rows.items():
        print(f"| {name} | {row} |")


if __name__ == "__main__":
    typer.run(main)
