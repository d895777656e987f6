"""Reading a file that is opened from the page, or a printer that is picked there."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from ttt_gen.config import layers
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.printers import choose
from ttt_gen.serve.choices import Choices
from ttt_gen.system import files
from ttt_models.reading import keys
from ttt_models.reading.entries import ConfigError
from ttt_models.reading.resolve import from_values, read_entries
from ttt_models.settings import schema


class Change(NamedTuple):
    changes: dict[str, Any]
    warnings: list[str]
    project: dict[str, Any] | None


def printer(name: str) -> Change:
    entries, warnings, project = choose.printer(name)
    given, problems = read_entries(entries, None)
    if problems:
        raise ConfigError(problems)
    given.pop(keys.VERSION.key, None)
    shape = {schema.BED_SHAPE.key: schema.BED_SHAPE.default} if schema.BED.key in given else {}
    return Change(shape | given, warnings, project)


def file(path: Path) -> Choices | Change:
    """A config replaces every choice. A printer file, or anything from a slicer, changes only the printer."""
    if path.suffix.lower() == ".svg":
        emblem = next(field for field in keys.every_field().values() if field.kind == "emblem")
        drawn = from_values({emblem.key: path.name}, str(path), buildable=False, folder=path.parent)
        return Change({emblem.key: drawn.settings[emblem]}, [], None)
    if path.suffix.lower() in (".yaml", ".yml", ".txt"):
        entries = layers.from_yaml(files.read(path, layers.LARGEST_CONFIG, "a config"), str(path))
        if any(not entry.key.startswith((*keys.TUNING, keys.VERSION.key)) for entry in entries):
            return Choices.of(resolve(Request(str(path)), buildable=False))
    return printer(str(path))


def place(folder: Path, name: str) -> Path:
    """Where to keep an upload. It takes only the name's ending, and no search for a parent can leave the folder."""
    ending = re.search(r"(\.\w{1,16}){0,2}$", name[-40:], re.ASCII)
    return folder / "upload" / f"file{ending[0] if ending else ''}"
