"""Tuning a set that has been printed from a folder or a download. Nothing is written: the answer is one command."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ttt_gen.cad.modeller import Modeller
from ttt_gen.jobs import compare
from ttt_gen.jobs.request import Request, package_name, resolve
from ttt_gen.stored import finding, manifest
from ttt_gen.stored.opening import open_set
from ttt_gen.system import sources
from ttt_models import tuning
from ttt_models.reading.node import plain
from ttt_models.settings.chosen import Settings
from ttt_models.settings.own import OWN


@dataclass(frozen=True)
class Retuned:
    settings: Settings
    changes: Mapping[str, tuple[Any, Any]]  # each setting's old and new value
    reprint: list[str]
    knock_on: list[str]  # those of them that only the others' fit asks for
    redraws: list[str]  # what its maker must change by hand
    command: list[str]  # empty if it has shapes that its config does not hold, which only their script can make
    warnings: tuple[str, ...]


def _last_flags(record: Mapping[str, Any]) -> list[str]:
    """Those that the set was built with."""
    files, order = (value if isinstance(value := record.get(key), dict) else {} for key in ("files", "order"))
    return [
        *(["--only", "stl"] if files and "guide.html" not in files else []),
        *(["--step"] if any(name.startswith("step/") for name in files) else []),
        *(["--copies", str(order["copies"])] if order.get("copies", 1) != 1 else []),
        *(["--parts", str(order["parts"])] if order.get("parts") else []),
        *(["--draft"] if record.get("draft") else []),
    ]


def _printer_flags(request: Request, folder: Path) -> list[str]:
    if request.printer:
        return ["--printer", request.printer, *(["--profile", request.profile] if request.profile else [])]
    return ["--printer", str(folder / manifest.PROJECT)] if (folder / manifest.PROJECT).is_file() else []


def retune(path: Path, request: Request, complaints: Mapping[str, str], modeller: Modeller) -> Retuned:
    """`complaints` are by `fits` key."""
    printed, asked = resolve(Request(str(path)), buildable=False), resolve(replace(request, config=str(path)))
    settings = asked.settings
    for key, complaint in complaints.items():
        settings = settings.changed({key: tuning.mended(asked.game, settings, key, complaint)})
    changes = {
        key: (old, settings.values[key]) for key, old in printed.settings.values.items() if old != settings.values[key]
    }

    with sources.opened(path) as source:
        inner = finding.set_in(source, path)
        old, folder = open_set(source, inner), path / inner
    design = tuning.designed(asked.game, settings)
    wanted = [part.name for part in tuning.reprints(asked.game, printed.settings, settings)]
    hers = [part.name for part in design.parts if part.own and part.name in wanted]
    reprint = wanted if hers else compare.to_print(old, design, modeller.model(design), wanted)

    in_place = path.is_dir() and os.access(folder, os.W_OK)
    command = [
        *("ttt-models", "build", str(folder / manifest.CONFIG if path.is_dir() else path)),
        *_printer_flags(request, folder),
        *(
            word
            for key, (_, new) in changes.items()
            for word in ("--set", f"{key}={'' if new is None else plain(new)}")
        ),
        *_last_flags(old.record),
        *("--out", str(folder if in_place else Path("out", f"{package_name(path)}-tuned"))),
    ]
    return Retuned(
        settings=settings,
        changes=changes,
        reprint=reprint,
        knock_on=[name for name in reprint if name not in wanted],
        redraws=tuning.redraws(asked.game, printed.settings, settings),
        command=[] if any(part.own for part in old.spec.parts) and not settings[OWN] else command,
        warnings=asked.warnings,
    )
