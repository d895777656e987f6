"""Gathering settings from all that a command names. Later wins: defaults, CONFIG, --printer, --set, --clearance."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ttt_gen.config import bundled, layers
from ttt_gen.printers import choose
from ttt_gen.stored import config as stored_config
from ttt_gen.stored import finding, manifest
from ttt_gen.system import files
from ttt_models.errors import UserError, shown
from ttt_models.reading import folders, keys
from ttt_models.reading.entries import Entry
from ttt_models.reading.resolve import (
    BED_KEYS,
    DEFAULT_PRESET,
    SLICER_KEYS,
    Resolved,
    following,
    game_of,
    read_entries,
    settle,
)
from ttt_models.settings import schema

SLOW_TO_READ = [key for key, field in keys.every_field().items() if field.kind in ("emblem", "shapes")]


@dataclass(frozen=True)
class Request:
    """Where a command says that its settings are. It is only names and text, and nothing has been read yet."""

    config: str | None = None
    printer: str | None = None
    profile: str | None = None
    assignments: Sequence[str] = ()
    clearance: str | None = None


def package_name(path: Path) -> str:
    return (path.resolve().name if path.is_dir() else path.stem).strip(".") or DEFAULT_PRESET


def _config(config: str) -> tuple[str, list[Entry]]:
    path, presets = files.expanded(config), bundled.presets()
    if config.lower() in presets and not path.is_file():
        path = presets[config.lower()]
        return path.stem, layers.from_yaml(path.read_bytes(), f"preset {path.stem}")
    if not path.exists():
        close = difflib.get_close_matches(path.stem.lower(), presets, 1)
        hint = f"Did you mean {close[0]}?" if close else f"The presets are {', '.join(presets)}."
        raise UserError(f"There is no file or preset called '{shown(config, 200)}'. {hint}")
    if finding.is_package(path):
        return package_name(path), stored_config.entries(path)
    in_a_set = (path.parent / manifest.NAME).exists()
    if in_a_set and path.name == manifest.CONFIG:
        return path.stem, stored_config.entries(path.parent)
    data = files.read(path, layers.LARGEST_CONFIG, "a config", pipes=True)
    opener = folders.in_folder(path.parent if path.is_file() else Path(), confined=in_a_set)
    return path.stem.strip(".") or DEFAULT_PRESET, layers.from_yaml(data, str(path), opener)


def package(config: str | None) -> Path | None:
    """The built folder or zip that is named, or whose config is, unless a preset has that name."""
    path = finding.folder_of(files.expanded(config or ""))
    return path if config and config.lower() not in bundled.presets() and finding.is_package(path) else None


def copies(config: str | None) -> int:
    """How many sets it was built for, if it is a built set."""
    return manifest.copies(finding.record_of(built)) if (built := package(config)) else 1


def flag_entries(request: Request) -> list[Entry]:
    flags = [entry for assignment in request.assignments for entry in layers.from_flag(assignment)]
    if request.clearance is not None:
        flags += layers.from_flag(f"{schema.CLEARANCE.key}={request.clearance}", "--clearance")
    return flags


def resolve(request: Request, *, buildable: bool = True) -> Resolved:
    name, entries = _config(request.config or DEFAULT_PRESET)
    flags = flag_entries(request)
    printer, warnings, project = choose.printer(request.printer, request.profile)
    if any(entry.key == schema.BED.key for entry in printer):  # another bed has its own shape and corners
        gone = (*BED_KEYS, *SLICER_KEYS) if package(request.config) else BED_KEYS
        entries = [entry for entry in entries if entry.key not in gone]
    elif built := package(request.config):
        project = stored_config.project(built)
    if game := game_of(entries + flags):
        if package(request.config):  # its config has every setting, chosen or not
            plain = (entry for entry in entries if entry.key not in SLOW_TO_READ)
            unchosen = following(game, read_entries(plain, game)[0])
            entries = [entry for entry in entries if entry.key not in unchosen]
        # One printer file serves every set, so fits for another set's joints are no mistake there.
        foreign = [
            e for e in printer if e.key in keys.every_field() and e.key not in keys.fields(game) and not e.problem
        ]
        printer = [entry for entry in printer if entry not in foreign]
        if unused := [key for key, value in read_entries(foreign, None)[0].items() if value]:
            warnings.append(f"The {game.name} set has no joint for {', '.join(unused)} in the printer file.")
    resolved = settle(entries + printer + flags, buildable=buildable)
    return replace(resolved, name=name, warnings=(*warnings, *resolved.warnings), project=project)
