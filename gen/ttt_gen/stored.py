"""Opening a built folder or a release zip to measure it afresh. No stored result, limit or hash is believed."""

import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from ttt_gen import coupon, files
from ttt_gen.config import layers, load
from ttt_gen.errors import UserError, shown
from ttt_gen.measure.body import Body
from ttt_gen.output import manifest
from ttt_gen.release import STANDARD_FIT
from ttt_models.coupon import design as coupon_design
from ttt_models.design import Design

LARGEST_STL = 16 * files.MIB
LARGEST_ZIP = 256 * files.MIB
MOST_SETS = 8
MOST_ENTRIES = 2000

_Read = Callable[[str, int, str], bytes]  # from a path inside the set, a size limit, and what the file is


@dataclass(frozen=True)
class Stored:
    design: Design
    bodies: dict[str, Body]


def _from_folder(folder: Path, name: str, limit: int, what: str) -> bytes:
    path = folder / name
    if not path.exists():
        raise UserError(f"{path} is missing. Give the folder that `ttt-models build` wrote, with all its files.")
    if not path.resolve().is_relative_to(folder.resolve()):
        raise UserError(f"{path} is a link that leads outside the folder. Put the file itself there.")
    return files.read(path, limit, what)


def _from_zip(archive: zipfile.ZipFile, folder: PurePosixPath, name: str, limit: int, what: str) -> bytes:
    entry = str(folder / name)
    source = f"{archive.filename}: {shown(entry, 200)}"
    try:
        if archive.getinfo(entry).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError  # the others cannot be unpacked a bounded piece at a time
        with archive.open(entry) as file:
            data = file.read(limit + 1)
    except KeyError:
        raise UserError(f"{source} is missing. Download the release again.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError) as error:
        raise UserError(
            f"{source} is damaged, encrypted or oddly compressed. Unzip it, or download it again."
        ) from error
    if len(data) > limit:
        raise files.too_large(source, limit, what)
    return data


def _open_set(read: _Read, place: str) -> Stored:
    source = f"{place}/{manifest.NAME}"
    record = manifest.decode(read(manifest.NAME, manifest.LARGEST, "a manifest"), source)
    if "settings" not in record:
        config = read(manifest.CONFIG, layers.LARGEST_CONFIG, "a config")
        design = load.settle(layers.from_yaml(config, f"{place}/{manifest.CONFIG}")).design()
    elif isinstance(record["settings"], dict):
        design = load.from_values(record["settings"], source).design()
    else:
        raise manifest.malformed(source, "`settings` is not an object")

    listed, names = {part["name"]: part["file"] for part in record["parts"]}, [part.name for part in design.parts]
    if sorted(part["name"] for part in record["parts"]) != sorted(names):
        raise manifest.malformed(source, f"its parts should be {', '.join(names)}")
    scenes = {name: manifest.scene(record, name, names, design.roles, source) for name in design.scenes}
    data = {name: read(listed[name], LARGEST_STL, "an STL file") for name in names}
    return Stored(replace(design, scenes=scenes), {name: Body(f"{place}/{listed[name]}", data[name]) for name in names})


def _with_coupon(sets: dict[str, Stored], read: _Read, place: Path) -> dict[str, Stored]:
    """A release's coupon has no manifest of its own: it was made with the settings of the standard fit."""
    if STANDARD_FIT not in sets:
        return sets
    design = coupon_design(sets[STANDARD_FIT].design.settings)
    names = {part.name: f"{coupon.FOLDER}/{coupon.stl_name(part)}" for part in design.parts}
    bodies = {part: Body(f"{place}/{name}", read(name, LARGEST_STL, "an STL file")) for part, name in names.items()}
    return sets | {coupon.FOLDER: Stored(design, bodies)}


def _open_zip(path: Path) -> dict[str, Stored]:
    if path.stat().st_size > LARGEST_ZIP:
        raise files.too_large(path, LARGEST_ZIP, "a release")
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise UserError(f"{path} is not a built folder or a whole zip file. Give one, or download it again.") from error
    with archive:
        entries = archive.infolist()
        if sum(entry.file_size for entry in entries) > LARGEST_ZIP:
            raise files.too_large(f"{path}, unpacked,", LARGEST_ZIP, "a release")
        names = [PurePosixPath(entry.filename) for entry in entries[:MOST_ENTRIES]]
        folders = [name.parent for name in names if name.name == manifest.NAME]
        if len(entries) > MOST_ENTRIES or len(set(names)) < len(names) or not 1 <= len(folders) <= MOST_SETS:
            wanted = f"1 to {MOST_SETS} sets with a {manifest.NAME} each, in up to {MOST_ENTRIES} files, none twice"
            raise UserError(f"{path} is not a release, which holds {wanted}. Check that it is the right file.")
        has_coupon = PurePosixPath(coupon.FOLDER) in (name.parent for name in names)
        sets = {
            shown(folder).removeprefix("."): _open_set(partial(_from_zip, archive, folder), f"{path}: {shown(folder)}")
            for folder in folders
        }
        return _with_coupon(sets, partial(_from_zip, archive, PurePosixPath()), path) if has_coupon else sets


def open_sets(path: Path) -> dict[str, Stored]:
    """Each set at `path`, by the name of its folder in the release; a lone set's name is empty."""
    if not path.exists():
        raise UserError(f"{path} does not exist. Give a folder that `ttt-models build` wrote, or a release zip.")
    if path.name == manifest.NAME and path.is_file():
        path = path.parent
    if not path.is_dir():
        if not path.is_file():
            raise UserError(f"{path} is not a folder or a zip file. Give one.")
        return _open_zip(path)
    inner = [] if (path / manifest.NAME).exists() else sorted(found.parent for found in path.glob(f"*/{manifest.NAME}"))
    if len(inner) > MOST_SETS:
        raise UserError(f"{path} holds more than {MOST_SETS} sets, the limit. Give one set's folder.")
    folders = {folder.name: folder for folder in inner} or {"": path}
    sets = {name: _open_set(partial(_from_folder, folder), str(folder)) for name, folder in folders.items()}
    return _with_coupon(sets, partial(_from_folder, path), path) if (path / coupon.FOLDER).is_dir() else sets
