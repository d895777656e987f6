"""Reading a file that is opened from the page, or a printer that is picked there."""

import json
import mimetypes
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ttt_gen.config import layers
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.printers import choose
from ttt_gen.serve import links, printed
from ttt_gen.serve.choices import Choices
from ttt_gen.serve.downloads import OTHER_SETS
from ttt_gen.serve.gallery_control import data_address
from ttt_gen.stored import manifest
from ttt_gen.stored.printed import opened
from ttt_gen.system import files, sources
from ttt_models.errors import BadValue, UserError
from ttt_models.reading import keys
from ttt_models.reading.entries import ConfigError
from ttt_models.reading.resolve import SLICER_KEYS, read_entries, settle
from ttt_models.settings import schema

THUMBNAIL = 320  # pixels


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
    of_the_last = (schema.BED_SHAPE.key, *SLICER_KEYS) if schema.BED.key in given else ()
    return Change({key: keys.every_field()[key].default for key in of_the_last} | given, warnings, project)


class Picture(NamedTuple):
    outline: str
    original: str  # small, as a data address. It is shown beside the outline, and never saved


class Saved(NamedTuple):
    choices: Choices
    printed: str = ""  # the shelf's name for it, if it is a whole set and not just settings


def _picture(path: Path) -> Picture:
    from ttt_models.pictures import files as pictures
    from ttt_models.pictures import reading

    try:
        image = pictures.pixels(files.read(path, pictures.LARGEST, "a picture"))
        outline = reading.traced(image)
    except BadValue as error:
        raise UserError(f"{path}: {error}.") from None
    image.thumbnail((THUMBNAIL, THUMBNAIL))
    return Picture(outline, data_address(image))


def _config(path: Path, data: bytes) -> Saved:
    choices = Choices.of(settle(layers.from_yaml(data, str(path)), buildable=False))
    with suppress(ValueError, RecursionError):
        rest = json.loads(data.partition(OTHER_SETS.encode())[2].partition(b"\n")[0])
        choices.typed = (rest if isinstance(rest, dict) and links.known(rest) else {}) | choices.typed
    return Saved(choices)


def _is_a_set(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with sources.opened(path) as source:
        return bool(source.find(manifest.CONFIG))


def is_picture(path: Path) -> bool:
    return (mimetypes.guess_type(path)[0] or "").startswith("image/") or path.suffix.lower() in ("", ".webp", ".heic")


def file(path: Path) -> Saved | Picture | Change:
    """A printer file, or anything from a slicer, changes only the printer."""
    if is_picture(path):
        return _picture(path)
    if _is_a_set(path):
        choices, found = Choices.of(resolve(Request(str(path)), buildable=False)), opened(path)
        if found:
            choices.copies = str(found.copies)
        return Saved(choices, printed.shelved(found.files) if found else "")
    if path.suffix.lower() in (".yaml", ".yml", ".txt"):
        data = files.read(path, layers.LARGEST_CONFIG, "a config")
        if any(
            not entry.key.startswith((*keys.TUNING, keys.VERSION.key)) for entry in layers.from_yaml(data, str(path))
        ):
            return _config(path, data)
    return printer(str(path))
