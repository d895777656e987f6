"""A built set's settings: its config.yaml, which its owner may edit, and its manifest's, which it was made with."""

import io
import json
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from ttt_gen.config import dump, layers
from ttt_gen.printers.profile import LARGEST_PROFILE, parse_json
from ttt_gen.stored import finding, manifest, remixes
from ttt_gen.system import about, sources
from ttt_models.errors import BadValue, UserError
from ttt_models.reading import folders
from ttt_models.reading.entries import Entry
from ttt_models.settings import colors
from ttt_models.settings.chosen import Settings
from ttt_models.settings.own import OWN


def as_kept(settings: Settings) -> Mapping[str, Any]:
    """With a maker's shapes named where the folder has them."""
    return settings.changed({OWN.key: tuple(replace(shape, file="") for shape in settings[OWN])}).values


def files(settings: Settings) -> dict[str, bytes]:
    heading = f"The resolved settings, {about.generator()}. Building this file gives the same set."
    shapes: dict[str, bytes] = {shape.kept_as: bytes(shape.data) for shape in settings[OWN]}
    return shapes | {manifest.CONFIG: dump.to_yaml(as_kept(settings), heading, commented=False).encode()}


def unedited(whole: Mapping[str, bytes], record: Mapping[str, Any], settings: Settings) -> dict[str, bytes]:
    """A set's files, with a config of these settings if its own has been edited or lost."""
    if manifest.lists(record, manifest.CONFIG, whole.get(manifest.CONFIG, b"")):
        return dict(whole)
    made = files(settings)
    return {**made, **whole, manifest.CONFIG: made[manifest.CONFIG]}


def _in_package(path: Path, folder: PurePosixPath) -> folders.Opener:
    if path.is_dir():
        return folders.in_folder(path / folder, confined=True)

    def read(name: str, limit: int) -> bytes:
        if not manifest.inside(name):
            raise BadValue(folders.OUTSIDE)
        with sources.opened(path) as source:
            return source.read(folder / name, limit, "a shape or picture")

    return read


def _from_manifest(record: Mapping[str, Any]) -> bytes:
    """A config. The manifest has each colour as a code, and apart from that its owner's word for it."""
    settings = json.loads(json.dumps(record["settings"]))
    with suppress(KeyError, TypeError, AttributeError):
        for role, word in record["color_names"].items():
            with suppress(ValueError):
                if colors.code(word) == settings["colors"][role]:
                    settings["colors"][role] = word
    return json.dumps(settings, ensure_ascii=False).encode()


def entries(path: Path, *, as_built: bool = False) -> list[Entry]:
    """Of a built folder or a zip. `as_built`, they are without any edit that has been made since."""
    with sources.opened(path) as source:
        folder = finding.set_in(source, path)
        file, record = folder / manifest.CONFIG, finding.record_in(source, folder)
        is_lost = "settings" in record and not source.has(file)
        data = b"" if is_lost else source.read(file, layers.LARGEST_CONFIG, "a config")
        if is_lost or (as_built and "settings" in record and not manifest.lists(record, manifest.CONFIG, data)):
            data = _from_manifest(record)
        name, opener = source.place(file), _in_package(path, folder)
        found = layers.from_yaml(data, name, opener)
        return remixes.migrated(found, record, origin=name, opener=opener, has=lambda file: source.has(folder / file))


def project(path: Path) -> dict[str, Any] | None:
    """Its owner's slicer settings, which only the set's own project holds."""
    with sources.opened(path) as source, suppress(UserError, ValueError, zipfile.BadZipFile):
        data = source.read(finding.set_in(source, path) / manifest.PROJECT, finding.LARGEST_FILE, "a project")
        inner = sources.ZipSource(zipfile.ZipFile(io.BytesIO(data)), manifest.PROJECT)
        return parse_json(inner.read(PurePosixPath(manifest.PROJECT_SETTINGS), LARGEST_PROFILE, "settings"), "")
    return None
