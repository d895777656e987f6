"""Spare parts for people with only a download: one for each symptom, a step of fit away from their set."""

from dataclasses import dataclass, replace

from ttt_gen.cad.modeller import Checked, ChecksFailed, Modeller
from ttt_gen.checks.run import check
from ttt_gen.system.progress import Progress
from ttt_models import tuning
from ttt_models.description.design import Design
from ttt_models.reading.resolve import Resolved
from ttt_models.tuning import Remedy


@dataclass(frozen=True)
class Spare:
    remedy: Remedy
    files: dict[str, bytes]  # one for each of its parts; none at the end of a range


def checked_parts(design: Design, names: set[str], modeller: Modeller, progress: Progress) -> Checked:
    """Every other part has the same bytes as in the set that has passed, so only what involves these is measured."""
    load, needs = modeller.model(design), tuple(need for need in design.requirements if names & design.involved(need))
    checked = Checked(design, load, check(replace(design, requirements=needs), load, progress, alone=names))
    if not checked.report.passed:
        raise ChecksFailed(checked)
    return checked


def _design(resolved: Resolved, remedy: Remedy) -> Design:
    return tuning.designed(resolved.game, resolved.settings.changed({remedy.key: remedy.value}))


def start(resolved: Resolved, modeller: Modeller) -> None:
    """Set the kernel to work on a set and its spares, so that it runs ahead of the checks."""
    modeller.model(resolved.design())
    for remedy in tuning.remedies(resolved.game, resolved.settings):
        if remedy.parts:
            modeller.model(_design(resolved, remedy))


def make(resolved: Resolved, stem: str, modeller: Modeller, progress: Progress) -> list[Spare]:
    """Each file's name is `stem`, its part, and what it cures."""
    start(resolved, modeller)
    spares = []
    for remedy in tuning.remedies(resolved.game, resolved.settings):
        names, files = [part.name for part in remedy.parts], {}
        if names:
            load = checked_parts(_design(resolved, remedy), set(names), modeller, progress).load
            files = {f"{stem}_{name}_{remedy.label}.stl": load(name).data for name in names}
        spares.append(Spare(remedy, files))
    return spares
