"""Saving what the coupon showed, and curing one joint of a printed set."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ttt_gen.config import dump, editing, layers
from ttt_gen.jobs.request import Request, flag_entries, resolve
from ttt_gen.printers import choose
from ttt_gen.system import files
from ttt_models import tuning
from ttt_models.errors import BadValue, UserError
from ttt_models.reading import keys, refusals, values
from ttt_models.reading.entries import ConfigError
from ttt_models.reading.resolve import BED_KEYS, from_values, read_entries
from ttt_models.settings import schema
from ttt_models.settings.chosen import Settings

HEADING = "A printer file for ttt-models. Use it with: ttt-models build --printer FILE"


@dataclass(frozen=True)
class Calibration:
    changes: Mapping[str, tuple[Any, Any]]  # each setting's old and new value
    reprint: list[str]  # the parts that differ from those built before
    redraws: list[str]  # what a maker must change by hand
    warnings: tuple[str, ...]


def clearance(typed: str) -> float:
    try:
        return values.number(typed, schema.CLEARANCE)
    except BadValue as error:
        hundredths = typed.strip().isdigit() and 5 <= int(typed) <= 50
        hint = f" The coupon's numbers start with a point: did you mean {int(typed) / 100:.2f}?" if hundredths else ""
        raise UserError(f"--slides: {error}.{hint}") from None


def calibrate(out: Path, request: Request, complaints: Mapping[str, str]) -> Calibration:
    """Update the printer file `out`, or start one. `complaints` are by `fits` key."""
    saved = files.read(out, layers.LARGEST_CONFIG, "a printer file") if out.exists() else b""
    entries = choose.printer_file(saved, str(out))
    stored, problems = read_entries(entries, None)
    if problems:
        raise ConfigError(problems)

    # The file itself is a layer between the set's config and the command line, which is saved into it.
    printer, warnings, _ = choose.printer(request.printer, request.profile)
    given = printer + flag_entries(request)
    base = resolve(Request(request.config, str(out) if saved else None), buildable=False)
    changes, problems = read_entries(given, None)
    if problems:
        raise ConfigError(problems)
    if stray := [key for key in changes if not key.startswith((*keys.TUNING, "version"))]:
        raise UserError(f"A printer file cannot hold {stray[0]}. Put it in a config.")
    if any(entry.key == schema.BED.key for entry in printer):
        changes = {key: keys.every_field()[key].default for key in BED_KEYS if key in stored} | changes

    tuned = {key: value for key, value in changes.items() if key in base.settings.values}
    settings = from_values({**base.settings.values, **tuned}, "", buildable=bool(complaints)).settings
    for key, complaint in complaints.items():
        changes[key] = tuning.cured(base.game, settings, key, complaint)
        settings = settings.changed({key: changes[key]})

    changes = {key: changes[key] for key in keys.every_field() if key in changes and key != "version"}
    content = editing.edited(saved, str(out), changes, HEADING)
    if read_entries(choose.printer_file(content, str(out)), None)[0] != stored | changes:
        raise UserError(f"{out} cannot be edited safely. Set these by hand: {dump.nested(changes)}")
    files.write(out, content)

    # The printed set came from the printer that is named, if one is, and not from the file that is being started.
    named = {key: value for key, value in read_entries(printer, None)[0].items() if key in tuned}
    printed = base.settings.changed(named)
    buildable = not refusals.faults(base.game, printed) and not refusals.faults(base.game, settings)
    reprint = [part.name for part in tuning.reprints(base.game, printed, settings)] if buildable else []
    redraws = tuning.redraws(base.game, printed, settings) if buildable else []
    old = {**stored, **base.settings.values}
    return Calibration(
        {key: (old.get(key), value) for key, value in changes.items()}, reprint, redraws, tuple(warnings)
    )


def save_tuning(out: Path, settings: Settings) -> Mapping[str, tuple[Any, Any]]:
    """A set's clearance and fits, in a printer file, for other sets to use."""
    fits = {key: value for key, value in settings.values.items() if key.startswith("fits.")}
    assignments = [f"{key}={value}" for key, value in fits.items()]
    return calibrate(out, Request(assignments=assignments, clearance=str(settings.clearance)), {}).changes
