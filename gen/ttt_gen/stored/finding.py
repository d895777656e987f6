"""Which set is meant by a built folder or a download. This loads no mesh library, so it answers at once."""

import zipfile
from pathlib import Path, PurePosixPath

from ttt_gen.stored import manifest
from ttt_gen.system.sources import Source
from ttt_models.errors import UserError


def is_package(path: Path) -> bool:
    """A folder or a zip, and not a config."""
    return path.is_dir() or (path.is_file() and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path)))


def set_in(source: Source, path: Path) -> PurePosixPath:
    """The folder of its one set, or of a release's standard fit."""
    folders = source.find(manifest.CONFIG)
    if not folders:
        raise UserError(
            f"{path} is not a built set: it has no {manifest.CONFIG}. Give the folder that has guide.html, or its zip."
        )
    meant = [folder for folder in folders if len(folders) == 1 or folder.name == manifest.STANDARD_FIT]
    if len(meant) != 1:
        raise UserError(f"{path} holds several sets. Give one set's folder, such as {source.place(folders[0])}")
    return meant[0]
