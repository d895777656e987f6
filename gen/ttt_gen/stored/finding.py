"""Which set is meant by a built folder or a download, and its files. This loads no mesh library."""

import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from ttt_gen.stored import manifest
from ttt_gen.system import about, files, sources
from ttt_gen.system.sources import Source
from ttt_models.errors import Message, UserError, said

LARGEST_FILE = 64 * files.MIB


def is_package(path: Path) -> bool:
    """A folder or a zip, and not a config."""
    return path.is_dir() or (path.is_file() and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path)))


def folder_of(path: Path) -> Path:
    """A set's config, manifest or reprint/ stands for its folder."""
    is_its_own = path.name in (manifest.CONFIG, manifest.NAME, manifest.REPRINT) and path.exists()
    return path.parent if is_its_own and (path.parent / manifest.NAME).is_file() else path


def sets_in(source: Source) -> list[PurePosixPath]:
    """The folders nearest the top that have a manifest or a config. A set that has been replaced is never meant."""
    found = {folder for name in (manifest.NAME, manifest.CONFIG) for folder in source.find(name)}
    current = [folder for folder in found if not (folder.parent.name == manifest.KEPT and folder.name.isdigit())]
    return sorted(folder for folder in current if len(folder.parts) == min(len(each.parts) for each in current))


def set_in(source: Source, path: Path) -> PurePosixPath:
    """The folder of its one set, or of a release's standard fit."""
    folders = [
        each for each in sets_in(source) if source.has(each / manifest.CONFIG) or "settings" in record_in(source, each)
    ]
    if not folders:
        raise UserError(
            f"{path} is not a built set: it has no {manifest.CONFIG}. Give the folder that has guide.html, or its zip."
        )
    meant = [folder for folder in folders if len(folders) == 1 or folder.name == manifest.STANDARD_FIT]
    if len(meant) != 1:
        one = Message.either(f"Give one set's folder, such as {source.place(folders[0])}", on_page="Zip just one.")
        raise UserError(said(f"{path} holds several sets. ", one))
    return meant[0]


def kept_from(path: Path) -> Path | None:
    """The folder in which a kept set was replaced."""
    whole = path.resolve()
    if not (path.is_dir() and whole.name.isdigit() and whole.parent.name == manifest.KEPT):
        return None
    return path.parents[1] if path.parent.name == manifest.KEPT else whole.parents[1]


def kept_numbers(folder: Path) -> list[int]:
    return sorted(int(path.name) for path in (folder / manifest.KEPT).glob("*") if path.name.isdecimal())


def record_in(source: Source, folder: PurePosixPath) -> dict[str, Any]:
    """A set's manifest. It is empty if there is none that can be read."""
    with suppress(UserError):
        return manifest.decode(source.read(folder / manifest.NAME, manifest.LARGEST, "a manifest"), "")
    return {}


def files_of(source: Source, folder: PurePosixPath) -> dict[str, bytes]:
    """All that we wrote of a set, as it now is."""
    record = record_in(source, folder)
    names = [
        manifest.NAME,
        manifest.CONFIG,
        *manifest.listed(record),
        *(part["file"] for part in record.get("parts", ())),
    ]
    names += [name.relative_to(folder).as_posix() for name in source.below(folder / manifest.REPRINT)]
    found = {}
    for name in filter(manifest.inside, dict.fromkeys(names)):
        with suppress(UserError):  # it is missing, or is its owner's own and too large
            found[name] = source.read(folder / name, LARGEST_FILE, "a file of a set")
    return found


def record_of(path: Path) -> dict[str, Any]:
    with sources.opened(path) as source:
        return record_in(source, set_in(source, path))


def may_be_older(record: Mapping[str, Any]) -> bool:
    """Whether today's design could differ from a set's."""
    other_version = record.get("generator", about.generator()) != about.generator()
    return other_version or any(part.get("older") for part in record.get("parts", ()))
