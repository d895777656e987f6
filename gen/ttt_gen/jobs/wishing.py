"""What a command asks of a printed set. A printer is where pieces are printed, and no reason to redraw the rest."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ttt_gen.jobs.planner import Wish
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.output import wording
from ttt_gen.stored.printed import PrintedSet
from ttt_models import tuning
from ttt_models.errors import about
from ttt_models.reading import keys, refusals
from ttt_models.reading.entries import ConfigError
from ttt_models.reading.resolve import Resolved, from_values
from ttt_models.settings import schema
from ttt_models.settings.chosen import Settings
from ttt_models.settings.own import OWN

PRINTER = "printer."


@dataclass(frozen=True, kw_only=True)
class Asked:
    path: Path
    flags: Request = field(default_factory=Request)
    complaints: Mapping[str, str] = field(default_factory=dict)  # the owner's word, by the setting that cures it
    pieces: str = ""
    upgrade: bool = False
    printed: bool = False
    out: Path | None = None


def _printer_of(settings: Settings) -> dict[str, Any]:
    return {key: value for key, value in settings.values.items() if key.startswith(PRINTER)}


def _without_printer(request: Request) -> Request:
    others = [each for each in request.assignments if not keys.normal(each.partition("=")[0]).startswith(PRINTER)]
    return Request(request.config, assignments=others)


def _would_redraw(own: Resolved, there: Resolved) -> bool:
    """Whether the set, made for that printer, would have other pieces, though its clearance and fits are the same."""
    game, changed = own.game, own.settings.changes(there.settings)
    if any(key == schema.CLEARANCE.key or not key.startswith(PRINTER) for key in changed):
        return False
    unbuildable = refusals.faults(game, there.settings) or refusals.shape_faults(game, own.settings)
    return bool(unbuildable or tuning.reprints(game, own.settings, there.settings))


def _words(asked: Asked, old: Settings, wish: Wish) -> Iterator[str]:
    """They go in the manifest, and the customiser shows them, so they have no path or flag."""
    if asked.printed:
        yield "all printed so far"
    if asked.upgrade:
        yield "today's design"
    for key, word in asked.complaints.items():
        symptoms = keys.joint_symptoms()[key]
        symptom = dict(zip(symptoms.words, (symptoms.too_tight, symptoms.too_loose), strict=True)).get(word.lower())
        yield f"{symptoms.flag} {word} ({symptom})" if symptom else f"{symptoms.flag} {word}"
    changes = old.changes(wish.resolved.settings)
    yield from (wording.setting(key, value) for key, (_, value) in changes.items() if key not in asked.complaints)
    if wish.elsewhere:
        yield f"on {wording.printer(wish.elsewhere.settings)}"


def _cured(old: Settings, asked: Asked, *, own: Resolved, there: Resolved) -> Wish:
    """The set is to have its `own` settings, and any cures. Its pieces are to come from the printer `there`."""
    for key, word in asked.complaints.items():
        own = replace(own, settings=own.settings.changed({key: tuning.cured(own.game, own.settings, key, word)}))
    elsewhere = replace(there, settings=own.settings.changed(_printer_of(there.settings)))
    is_elsewhere = (elsewhere.settings, elsewhere.project) != (own.settings, own.project)
    found = Wish(own, "", asked.pieces, asked.upgrade, asked.printed, elsewhere if is_elsewhere else None)
    return replace(found, asked=", ".join(_words(asked, old, found)))


def wish(old: PrintedSet, asked: Asked) -> Wish:
    request = replace(asked.flags, config=str(asked.path))
    own, there = (resolve(each, buildable=False) for each in (_without_printer(request), request))
    if asked.pieces or (asked.flags.printer and _would_redraw(own, there)):
        request = _without_printer(request)
    else:
        own = there
    if asked.complaints or asked.upgrade or own.settings != old.resolved.settings:
        own = resolve(request)  # only a change must be something that today's design allows
    return _cured(old.resolved.settings, asked, own=own, there=there)


def _on_its_own_printer(old: Resolved, asked: Asked, there: Resolved, reading: Mapping[str, float]) -> Resolved:
    """Unless its new settings need the other one."""
    printer = _printer_of(old.settings) | dict(reading)
    project = there.project if _printer_of(there.settings) == printer else old.project
    settings = there.settings.changed(printer)
    if settings == old.settings and not (asked.complaints or asked.upgrade):
        return replace(old, project=project)
    with suppress(ConfigError):
        return replace(from_values(settings.values, ""), project=project)
    taken = from_values(there.settings.changed(reading).values, "")
    warning = about(schema.PRINTER_NAME, "Your whole set takes this printer, as that change would not work on its own.")
    return replace(taken, project=there.project, warnings=(warning, *taken.warnings))


def _about_what_is_left(asked: Asked, own: Resolved) -> Asked:
    """Without any loss or complaint that is about a part which a change has taken out of the set."""
    design, joints = own.design(), tuning.joints(own.game, own.settings)

    def is_left(name: str, _count: str, role: str) -> bool:
        return any(role in part.copies for part in design.parts_called(name))

    pieces = ",".join(piece for piece in asked.pieces.split(",") if piece and is_left(*piece.split(":")))
    return replace(
        asked, pieces=pieces, complaints={key: asked.complaints[key] for key in joints if key in asked.complaints}
    )


def from_settings(old: Resolved, asked: Asked, there: Resolved, clearance: float | None) -> Wish:
    """The customiser's wish, which is seen before anything is written. So a cure that is cut back is only a caution.

    `there` has the set's new settings, and the printer that is to print. `clearance` is any new one for the set.
    """
    reading = {schema.CLEARANCE.key: clearance} if clearance else {}
    if there.settings.clearance == old.settings.clearance:  # no other printer's has been given
        there = replace(there, settings=there.settings.changed(reading))
    own = _on_its_own_printer(old, asked, there, reading)
    if own.settings != old.settings:
        asked = _about_what_is_left(asked, own)
    left = tuning.cut_back(old.game, old.settings, _cured(old.settings, asked, own=own, there=there).resolved.settings)
    found = _cured(old.settings, asked, own=replace(own, settings=own.settings.changed(left)), there=there)
    cautions = (
        about(keys.every_field()[key], f"This cuts an earlier cure back, to: {wording.cure(key, value)}.")
        for key, value in left.items()
    )
    return replace(found, cautions=tuple(cautions))


def redraws(old: PrintedSet, new: Resolved) -> list[str]:
    """What a maker must change by hand before this tuning can be had."""
    before = old.resolved.settings
    if not before[OWN] or new.settings[OWN] != before[OWN]:
        return []
    untuned = {key: value for key, value in before.values.items() if key.startswith(keys.TUNING)}
    return tuning.redraws(new.game, new.settings.changed(untuned), new.settings)
