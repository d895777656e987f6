"""A picture's readings, as files to choose from and to edit."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ttt_gen.output.folder import OutputFolder
from ttt_gen.pictures import encoded, sheet
from ttt_gen.system import files, swapping, terminal
from ttt_models.description.guide import Relief
from ttt_models.errors import BadValue, UserError
from ttt_models.pictures import files as pictures
from ttt_models.pictures import outlines
from ttt_models.pictures.frames import Frame
from ttt_models.pictures.reading import READINGS, Picture, Reading
from ttt_models.reading import keys
from ttt_models.reading.resolve import from_values

SHEET = "choices.png"
LEGEND = "What is blue is raised. Choose one, and put its name in this command:"


@dataclass(frozen=True)
class Traced:
    titles: dict[str, str]  # of the SVGs, by name
    command: str  # that uses the first
    why_not_usual: str


def read(path: Path, frame: Frame) -> tuple[dict[str, Reading], str]:
    """And why the usual reading is not among them, if it is not."""
    try:
        return Picture(files.read(path, pictures.LARGEST, "a picture"), frame).readings()
    except BadValue as error:
        raise UserError(f"{path}: {error}.") from None


def _as_printed(outline: str) -> Relief:
    relief = from_values({keys.emblem().key: outline}, "", buildable=False).guide().relief
    assert relief
    return relief


def _put(folder: OutputFolder, made: Mapping[str, bytes]) -> None:
    """In place of another picture's readings, unless one has been edited."""
    with folder.locked():
        there = [name for name in (f"{each}.svg" for each in READINGS) if os.path.lexists(folder.path / name)]
        unedited = [name for name in there if outlines.in_svg(folder.read(name) or b"")]
        if edited := [name for name in there if name not in unedited]:
            raise UserError(
                f"{folder.path / edited[0]} has been edited, or is not a reading, and will not be overwritten. "
                "Rename it, or choose another --out."
            )
        folder.claim([SHEET])
        swapping.swap(folder.path, made, gone=[name for name in there if name not in made], moved={})


def trace(path: Path, frame: Frame, out: Path) -> Traced:
    folder = OutputFolder(out)
    found, why_not_usual = read(path, frame)
    titles = {f"{name}.svg": READINGS[name] for name in found}
    command = terminal.command(["ttt-models", "build", "--set", f"{keys.emblem().key}={out / next(iter(titles))}"])
    reliefs = {f"{name}.svg: {READINGS[name].lower()}": _as_printed(each.outline) for name, each in found.items()}
    made = {f"{name}.svg": outlines.as_svg(each.outline) for name, each in found.items()}
    _put(folder, made | {SHEET: encoded.png(sheet.draw(reliefs, (LEGEND, command)))})
    return Traced(titles, command, why_not_usual)
