"""PrusaSlicer, run without a screen, for real grams and times."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ttt_gen.plates.threemf import shift
from ttt_gen.plates.timing import SPEEDS
from ttt_gen.system import files
from ttt_models.errors import UserError, shown
from ttt_models.physics import printing
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import SPEED

SETTING = "TTT_MODELS_SLICER"
NAMES = ("prusa-slicer", "prusa-slicer-console", "PrusaSlicer", "prusaslicer")
MAC_PROGRAM = "PrusaSlicer.app/Contents/MacOS/PrusaSlicer"
FLATPAK = "com.prusa3d.PrusaSlicer"
PATIENCE = 1800  # seconds for one plate
_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}


def _installs() -> list[Path]:
    """Where its installers put it, off PATH."""
    programs = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMW6432")))
    applications = (Path("/Applications"), Path.home() / "Applications")
    return [
        *(Path(folder, "Prusa3D", "PrusaSlicer", "prusa-slicer-console.exe") for folder in programs),
        *(folder / inner / MAC_PROGRAM for folder in applications for inner in ("", "Original Prusa Drivers")),
        *(folder / "flatpak/exports/bin" / FLATPAK for folder in (Path.home() / ".local/share", Path("/var/lib"))),
    ]


def find() -> str:
    if chosen := os.environ.get(SETTING):
        path = files.expanded(chosen)
        if found := shutil.which(path / MAC_PROGRAM.partition("/")[2] if path.suffix == ".app" else path):
            return str(found)
        raise UserError(f"{SETTING} is '{shown(chosen, 200)}', which is not a program. Set it to PrusaSlicer's path.")
    if found := next(filter(None, map(shutil.which, (*NAMES, *map(str, _installs())))), None):
        return found
    raise UserError(
        "--slice needs PrusaSlicer. Install it (Debian or Ubuntu: sudo apt-get install prusa-slicer; "
        f"elsewhere: prusa3d.com/prusaslicer), or set {SETTING} to its path."
    )


def _options(settings: Settings) -> list[str]:
    bed, (across, back) = settings.bed, shift(settings.bed)
    outline = bed.outline(radius=1 / 0.99)  # a polygon right round a circle
    corners = (f"{x + across:.3f}x{y + back:.3f}" for x, y in outline)
    options = {
        "bed-shape": ",".join(corners),
        "max-print-height": min(bed.height, 1200),
        "nozzle-diameter": settings.nozzle,
        "layer-height": settings.layer_height,
        "first-layer-height": settings.first_layer_height,
        "perimeters": printing.perimeters(settings.nozzle),
        "top-solid-layers": printing.solid_layers(settings.layer_height),
        "bottom-solid-layers": printing.solid_layers(settings.layer_height),
        "fill-density": f"{printing.INFILL:.0%}",
        "filament-density": f"{settings.material.density:g}",  # without it, the weight is 0
        "skirts": 0,
        **SPEEDS[settings[SPEED]].slicer,
    }
    return ["--fill-pattern=grid", *(f"--{name}={value}" for name, value in options.items())]


def gcode(program: str, name: str, model: bytes, settings: Settings, extra: Sequence[str] = ()) -> str:
    """Slice a plate in place, or an STL at the bed's centre."""
    with tempfile.TemporaryDirectory() as folder:
        source, result = Path(folder, "model" + Path(name).suffix), Path(folder, "model.gcode")
        source.write_bytes(model)
        place = ["--dont-arrange"] if source.suffix == ".3mf" else []
        # A Flatpak has a temporary folder of its own, and sees ours only if told to.
        launch = ["flatpak", "run", f"--filesystem={folder}", FLATPAK] if Path(program).name == FLATPAK else [program]
        command = [*launch, "--export-gcode", *_options(settings), *place, *extra, f"--output={result}", str(source)]
        try:
            done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=PATIENCE)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise UserError(f"PrusaSlicer did not finish {name} ({type(error).__name__}). Check {program}.") from error
        if done.returncode or not result.exists():
            # "Nothing to print" goes to standard output, with status 0.
            lines = (
                stream.decode(errors="replace").strip().rpartition("\n")[2] for stream in (done.stdout, done.stderr)
            )
            said = " ".join(filter(None, lines)) or f"exit status {done.returncode}"
            raise UserError(f"PrusaSlicer could not slice {name}: {shown(said, 300)}. Build without --slice.")
        return result.read_text(encoding="utf-8", errors="replace")


def totals(code: str) -> dict[str, float]:
    grams = re.search(r"; (?:total )?filament used \[g\] = ([\d.]+)", code)
    time = re.search(r"; estimated printing time \(normal mode\) = (.*)", code)
    if not grams or not time:
        raise UserError("PrusaSlicer's G-code gives no weight or time. Use version 2.5 or later, or drop --slice.")
    seconds = sum(int(count) * _SECONDS[unit] for count, unit in re.findall(r"(\d+)([dhms])", time[1]))
    return {"grams": float(grams[1]), "seconds": seconds}
