"""Finding the printer that --printer names."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ttt_gen.config import layers
from ttt_gen.printers import binary_gcode, catalogue, cura, gcode, orca, prusa, zips
from ttt_gen.printers.profile import A_BED_SIZE, LARGEST_PROFILE, Document, Profile, no_printer, parse_json
from ttt_gen.system import files, text
from ttt_models.errors import UserError, shown
from ttt_models.reading import keys
from ttt_models.reading.entries import Entry, from_tree
from ttt_models.reading.node import node_of
from ttt_models.reading.resolve import settle
from ttt_models.settings import schema

_YAML_KEY = re.compile(r'(?i)"(printer|fits)(\.\w+)?"\s*:')
_FILE_SUFFIX = re.compile(r"(?i)\.(3mf|[a-z][a-z_]+|g)")
BED_SIZE = re.compile(r"(?i)\s*[\d.,]+(\s*(mm|cm|in)?\s*[x\u00d7*]\s*[\d.,]+){1,2}\s*(mm|cm|in)?\s*")
_SLICER_SUFFIXES = (".ini", ".json", ".cfg", ".3mf", ".orca_printer", ".bbscfg", ".curaprofile", ".zip")
_SNIFFED = 16 * files.KIB
_MODEL_SUFFIXES = (".stl", ".step", ".obj")
ASSUMED_HEIGHT = 180.0


class Chosen(NamedTuple):
    entries: list[Entry]
    warnings: list[str]
    project: Document | None = None  # every setting of the Bambu Studio or OrcaSlicer project that it came from


def printer_file(data: bytes, name: str) -> list[Entry]:
    """A YAML file that holds only `printer` and `fits`."""
    misplaced = "a printer file holds only `printer` and `fits`. Move this to a config"
    return [
        replace(entry, problem=misplaced)
        if entry.key in keys.every_field() and not entry.key.startswith(keys.TUNING) and entry.key != "version"
        else entry
        for entry in layers.from_yaml(data, name)
    ]


def _from_text(path: Path, data: bytes, choice: str | None) -> Profile | None:
    """Told apart by content, as people rename files. None if it is not a slicer's."""
    content = text.decode(data, str(path)).text
    if not content.strip() and path.suffix.lower() in _SLICER_SUFFIXES:
        raise UserError(f"{path} is empty. Export the profile from the slicer again.")
    start = re.sub(r"(?m)^[ \t]*[#;].*", "", content[:100_000]).lstrip()
    if (path.suffix.lower() == ".json" or re.match(r'\{\s*"', start)) and not _YAML_KEY.search(start[:2000]):
        document = parse_json(data, str(path))
        is_cura = "overrides" in document or "settings" in document or cura.named(path)
        return (cura.read if is_cura else orca.read)(path, document)
    if start.startswith("[general]"):
        return cura.read_instance(path, content)
    if re.match(r"\[[^\]\n]+\]|\w+ *=", start):
        return prusa.read(content, str(path), choice)
    return None


def _from_file(path: Path, choice: str | None) -> Profile | bytes:
    """A slicer's profile, or else the bytes of a printer file."""
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(_SNIFFED)
            if start.startswith(b"PK"):
                return zips.read(path, choice)
            if start.startswith(binary_gcode.MAGIC) or path.suffix.lower() == binary_gcode.SUFFIX:
                return binary_gcode.read(file, str(path))
            if path.suffix.lower() in _MODEL_SUFFIXES:
                raise no_printer(path, "a model")
            if path.suffix.lower() in gcode.SUFFIXES or gcode.looks_like(start):
                return gcode.read(file, str(path))
    data = files.read(path, LARGEST_PROFILE, "a printer file or slicer profile", pipes=True)
    return _from_text(path, data, choice) or data


def _bundled(printer: catalogue.BundledPrinter, name: str) -> list[Entry]:
    extra = {schema.PRINTER_NAME.key: printer.title, schema.NOZZLE.key: catalogue.nozzle_in(name)}
    named = from_tree(node_of({key: value for key, value in extra.items() if value}), printer.slug)
    return printer_file(printer.path.read_bytes(), f"printer {printer.slug}") + named


def _completed(profile: Profile) -> Profile:
    """A preset whose parent is missing, from the bundled printer of that name or by itself."""
    parent, source = profile.missing_parent, profile.source
    if len(known := catalogue.exactly(parent)) == 1:
        settings = settle(_bundled(known[0], parent), buildable=False).settings
        bed = settings.bed
        base = Profile(
            source=source,
            outline=bed.outline(),
            height=bed.height,
            nozzle=settings.nozzle,
            speed=settings[schema.SPEED],
            exclude=[list(area) for area in bed.exclude],
        )
        note = f"{source} inherits from '{shown(parent)}', which is missing. Our {known[0].title} stands in."
        return replace(profile.over(base), notes=[*profile.notes, note])
    if profile.outline is None or profile.nozzle is None:
        raise UserError(
            f"{source} inherits from '{shown(parent)}', and that parent is missing. "
            f"Give a project saved from the slicer or {A_BED_SIZE}, "
            "or copy the parent's file into the same folder."
        )
    unknown = "any excluded areas" + ("" if profile.height else f", and its height, taken as {ASSUMED_HEIGHT:g} mm")
    note = (
        f"{source} inherits from '{shown(parent)}', which is missing. Its bed and nozzle are used. Unknown: {unknown}."
    )
    return replace(profile, height=profile.height or ASSUMED_HEIGHT, notes=[*profile.notes, note])


def printer(name: str | None, choice: str | None = None) -> Chosen:
    path, profile = files.expanded(name or ""), None
    if name is None:
        chosen = Chosen([], [])
    elif not path.is_file() and BED_SIZE.fullmatch(name):
        chosen = Chosen(layers.from_flag(f"{schema.BED.key}={name}", "--printer"), [])
    elif not path.is_file() and not _FILE_SUFFIX.fullmatch(path.suffix) and len(path.parts) <= 1:
        chosen = Chosen(_bundled(catalogue.find(name), name), [])
    elif isinstance(read := _from_file(path, choice), bytes):
        chosen = Chosen(printer_file(read, str(path)), [])
    else:
        profile = _completed(read) if read.missing_parent else read
        chosen = Chosen(from_tree(node_of(profile.values()), str(path)), profile.warnings(), profile.project)
    if choice is not None and not (profile and profile.from_bundle):
        raise UserError("--profile picks one printer in a slicer's bundle. Give the bundle with --printer, or drop it.")
    return chosen
