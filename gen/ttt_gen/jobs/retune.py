"""Tuning the set in a built folder. Nothing is written: the answer is the one command that rebuilds it there."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ttt_gen.jobs.request import Request, resolve
from ttt_gen.output.folder import OutputFolder
from ttt_gen.stored import manifest
from ttt_gen.system import about
from ttt_models import tuning
from ttt_models.errors import UserError
from ttt_models.reading.node import plain
from ttt_models.settings.chosen import Settings


@dataclass(frozen=True)
class Retuned:
    settings: Settings
    changes: Mapping[str, tuple[Any, Any]]  # each setting's old and new value
    reprint: list[str]
    command: list[str]  # empty for a set with a maker's own shapes, which only their script can rebuild
    warnings: tuple[str, ...]


def _flags(record: Mapping[str, Any], folder: Path, *, project: bool) -> list[str]:
    """Those that the last build there had."""
    files, order = record.get("files", {}), record.get("order", {})
    return [
        *(["--printer", str(folder / manifest.PROJECT)] if project and manifest.PROJECT in files else []),
        *(["--only", "stl"] if files and "guide.html" not in files else []),
        *(["--step"] if any(name.endswith(".step") for name in files) else []),
        *(["--copies", str(order["copies"])] if order.get("copies", 1) > 1 else []),
    ]


def retune(folder: Path, request: Request, complaints: Mapping[str, str]) -> Retuned:
    """`complaints` are by `fits` key."""
    config = folder / manifest.CONFIG
    if not config.is_file():
        raise UserError(f"{folder} is not a built set: it has no {config.name}. Give the folder that has guide.html.")
    record = OutputFolder(folder).previous
    printed = resolve(Request(str(config)), buildable=False)
    asked = resolve(replace(request, config=str(config)))
    settings = asked.settings
    for key, complaint in complaints.items():
        settings = settings.changed({key: tuning.mended(asked.game, settings, key, complaint)})

    changes = {
        key: (old, settings.values[key]) for key, old in printed.settings.values.items() if old != settings.values[key]
    }
    reprint = [part.name for part in tuning.reprints(asked.game, printed.settings, settings)]
    printer = [
        *(["--printer", request.printer] if request.printer else []),
        *(["--profile", request.profile] if request.profile else []),
    ]
    assignments = (
        word for key, (_, new) in changes.items() for word in ("--set", f"{key}={'' if new is None else plain(new)}")
    )
    command = ["ttt-models", "build", str(config), *printer, *assignments, *_flags(record, folder, project=not printer)]
    own = any(part.get("own") for part in record.get("parts", ()))
    warnings = asked.warnings
    if record and record.get("generator") != about.generator():
        warnings += (
            "Another version of ttt-models built this set, so other parts may change too. The build lists them.",
        )
    return Retuned(settings, changes, reprint, [] if own else [*command, "--out", str(folder)], warnings)
