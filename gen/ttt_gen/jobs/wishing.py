"""What a command asks of a printed set. A printer is where pieces are printed, and no reason to redraw the rest."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from ttt_gen.jobs.planner import Wish
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.output import wording
from ttt_gen.stored.printed import PrintedSet
from ttt_models import tuning
from ttt_models.reading import keys, refusals
from ttt_models.reading.resolve import Resolved
from ttt_models.settings import schema
from ttt_models.settings.chosen import Settings
from ttt_models.settings.own import OWN

PRINTER = "printer."


@dataclass(frozen=True, kw_only=True)
class Asked:
    path: Path
    flags: Request
    complaints: Mapping[str, str] = field(default_factory=dict)  # the owner's word, by the setting that cures it
    pieces: str = ""
    upgrade: bool = False
    printed: bool = False
    out: Path | None = None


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
    """With no path in them, as they go in the manifest."""
    yield from ("--printed" if asked.printed else "", asked.pieces, "--upgrade" if asked.upgrade else "")
    yield from (f"--{keys.joint_symptoms()[key].flag} {word}" for key, word in asked.complaints.items())
    for key, (_, value) in old.changes(wish.resolved.settings).items():
        if key not in asked.complaints:
            yield key if key == OWN.key else f"{key}={wording.brief(value)}"
    if wish.elsewhere:
        yield f"on {wording.printer(wish.elsewhere.settings)}"


def wish(old: PrintedSet, asked: Asked) -> Wish:
    request = replace(asked.flags, config=str(asked.path))
    own, there = (resolve(each, buildable=False) for each in (_without_printer(request), request))
    resolved = there
    if asked.pieces or (asked.flags.printer and _would_redraw(own, there)):
        request, resolved = _without_printer(request), own
    if asked.complaints or asked.upgrade or resolved.settings != old.resolved.settings:
        resolved = resolve(request)  # only a change must be something that today's design allows
    for key, word in asked.complaints.items():
        cure = {key: tuning.cured(resolved.game, resolved.settings, key, word)}
        resolved = replace(resolved, settings=resolved.settings.changed(cure))
    printer = {key: value for key, value in there.settings.values.items() if key.startswith(PRINTER)}
    elsewhere = replace(there, settings=resolved.settings.changed(printer))
    is_elsewhere = (elsewhere.settings, elsewhere.project) != (resolved.settings, resolved.project)
    found = Wish(resolved, "", asked.pieces, asked.upgrade, asked.printed, elsewhere if is_elsewhere else None)
    return replace(found, asked=" ".join(filter(None, _words(asked, old.resolved.settings, found))))


def redraws(old: PrintedSet, new: Resolved) -> list[str]:
    """What a maker must change by hand before this tuning can be had."""
    before = old.resolved.settings
    if not before[OWN] or new.settings[OWN] != before[OWN]:
        return []
    untuned = {key: value for key, value in before.values.items() if key.startswith(keys.TUNING)}
    return tuning.redraws(new.game, new.settings.changed(untuned), new.settings)
