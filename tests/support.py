"""Shortcuts that several test files share."""

import asyncio
import io
import json
import os
import re
import shutil
import sys
import zipfile
import zlib
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold

from ttt_gen.checks.result import unmeasured
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.measure.body import Body, arrays
from ttt_gen.serve.choices import Choices
from ttt_gen.serve.session import Session
from ttt_gen.system import archive
from ttt_gen.system.workers import Workers

# Each team once, on the smallest set that has it or at an end of the range.
MATCHES = (
    ("quick", "teams.player1=monster", "teams.player2=swirl"),
    ("mini", "teams.player1=gnome", "teams.player2=tree"),
    ("quick", "teams.player1=owl", "teams.player2=M", "cones.diameters=19,26", "printer.nozzle=0.6"),
    ("quick", "teams.player1=cat", "teams.player2=dinosaur", "cones.diameters=20,26", "colors.faces=white"),
    ("quick", "teams.player1=unicorn", "teams.player2=gnome", "cones.diameters=20,28", "printer.nozzle=0.8"),
    ("quick", "teams.player1=robot", "teams.player2=swirl", "cones.diameters=15,21", "printer.clearance=0.5"),
)
# Settings that do not bear on one another share a set, as each set takes seconds to model and check.
MIXTURES = (
    ("lid.text=Game night", "printer.clearance=0.05", "lid.emblem=o"),
    ("lid.text=Game\nnight", "printer.clearance=0.36", "lid.emblem=heart"),
    ("lid.text=Ida ♥\\nTom ★", "printer.material=PETG", "lid.emblem=star"),
    ("lid.text=The quick brown fox jumps over lazy dog", "printer.material=asa", "lid.emblem=🦄"),
    ("lid.text=" + "e" * 39, "printer.clearance=0.5"),
)
ROOT = Path(__file__).parents[1]
PACKAGES = {"ccx": "calculix-ccx", "pdftoppm": "poppler-utils", "CuraEngine": "cura-engine cura"}
NOT_IN_DEBIAN = {"uv": "Run: pip install uv"}
COMMAND = str(Path(sys.executable).with_name("ttt-models"))


class InThisProcess(Workers):
    """For a test whose patches the kernel must see."""

    def __init__(self):
        super().__init__(0, int)


@dataclass
class Ran:
    status: int
    out: str
    err: str


def resolved(config=None, *assignments, printer=None):
    return resolve(Request(config, printer, None, assignments))


def saved_project(folder, changes):
    """A project of Bambu Studio, with PLA in each slot."""
    bed = {"printable_area": ["0x0", "256x0", "256x256", "0x256"], "printable_height": "250"}
    slots = {"nozzle_diameter": ["0.4"], "filament_type": ["PLA"] * len(changes.get("filament_colour", [""]))}
    path = folder / "mine.3mf"
    path.write_bytes(archive.pack({"Metadata/project_settings.config": json.dumps(bed | slots | changes).encode()}))
    return str(path)


def extended(*values):
    """A further case of a test, which the README's command leaves to CI."""
    return pytest.param(*values, marks=pytest.mark.extended)


def mixed(assignment):
    """The default preset with this assignment, and any others that it shares a set with."""
    return None, *next((mixture for mixture in MIXTURES if assignment in mixture), (assignment,))


def failing(spec, bodies):
    """In place of measuring a requirement."""
    return (unmeasured(*spec.requirements),)


def stl(solid: Manifold) -> bytes:
    return trimesh.Trimesh(*arrays(solid), process=False).export(file_type="stl")


def body(solid: Manifold) -> Body:
    return Body("test", stl(solid))


def block(low, high) -> Manifold:
    return Manifold.cube(np.subtract(high, low)).translate(low)


class FileBytes(bytes):
    """Shown briefly, or pytest takes many minutes to describe how two sets differ."""

    def __repr__(self):
        return f"<{len(self)} bytes, CRC {zlib.crc32(self):08x}: {self[:40]!r}>"


def snapshot(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): FileBytes(path.read_bytes()) for path in files}


def program(name: str) -> str:
    """An outside program. Without it a test skips, except in CI, where it fails."""
    if found := shutil.which(name):
        return found
    if os.environ.get("CI"):
        pytest.fail(f"CI must have {name}")
    from_debian = f"On Debian or Ubuntu: sudo apt-get install {PACKAGES.get(name, name)}"
    pytest.skip(f"{name} is missing. {NOT_IN_DEBIAN.get(name, from_debian)}")


def extrusions(gcode: str):
    """Each extruded segment as (z, kind, width, start, end)."""
    here, z, kind, width = (0.0, 0.0), 0.0, "", 0.0
    for line in gcode.splitlines():
        if line.startswith(";Z:"):
            z = float(line[3:])
        elif line.startswith(";TYPE:"):
            kind = line[6:]
        elif line.startswith(";WIDTH:"):
            width = float(line[7:])
        elif move := re.match(r"G1 X([-\d.]+) Y([-\d.]+)( E)?", line):
            there = (float(move[1]), float(move[2]))
            if move[3]:
                yield z, kind, width, here, there
            here = there


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--enable-unsafe-swiftshader"]
        flags += ["--disable-gpu-compositing", "--disable-smooth-scrolling"]  # both are slow with no graphics card
        yield playwright.chromium.launch(executable_path=program("chromium"), args=flags)


def contents(path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as opened:
        return {name: FileBytes(opened.read(name)) for name in opened.namelist()}


def on_plates(files, folder="reprint/plates/") -> Counter:
    """The pieces that a set's plates hold, by part and colour, read from the 3MF files themselves."""
    found = Counter()
    for name, data in files.items():
        if name.startswith(folder) and name.endswith(".3mf"):
            model = contents(io.BytesIO(data))["3D/3dmodel.model"].decode()
            role = Path(name).stem.rpartition("-")[0]
            found.update((part, role) for part in re.findall(r'<object [^>]*name="(\S+) \d+"', model))
    return found


class Tab:
    """Stands in for the customiser's page."""

    def __init__(self, modeller):
        self.models, self.sets, self.problems = [], [], []
        self.session = Session(Choices(), modeller, self)

    def change(self, changes):
        self.session.use(self.session.choices.changed(changes))

    def offer(self, choices):
        async def settle():
            self.session.use(choices)
            return await self.session.passed()

        return asyncio.run(settle())

    def working(self, stage):
        self.problems = []

    def refused(self, problems):
        self.problems = problems

    def warned(self, warnings):
        pass

    def modelled(self, resolved, model):
        self.models.append(model)

    def measured(self, found):
        self.sets.append(found.checked.design.settings.clearance)
