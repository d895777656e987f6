"""Spare parts for people with only a download: each is a step of fit away from their set."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from ttt_gen.cad.modeller import Modeller
from ttt_gen.jobs.planner import Wish, plan
from ttt_gen.stored.printed import PrintedSet
from ttt_gen.system.progress import Progress
from ttt_models import tuning
from ttt_models.description.design import Design, Part
from ttt_models.reading import refusals
from ttt_models.reading.resolve import Resolved
from ttt_models.tuning import Cure


@dataclass(frozen=True)
class Spare:
    """It cures one symptom, or several that fall on the same part."""

    cures: tuple[Cure, ...]
    files: dict[str, bytes]  # one for each of its parts

    @property
    def label(self) -> str:
        return "_".join(cure.label for cure in self.cures)

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.cures[0].parts


def _wanted(resolved: Resolved) -> Iterator[tuple[tuple[Cure, ...], Design]]:
    """Every mixture of the cures that change the same parts, so that one cure never undoes another."""
    by_parts: dict[tuple[str, ...], dict[str, list[Cure]]] = defaultdict(lambda: defaultdict(list))
    for cure in (each for each in tuning.cures(resolved.game, resolved.settings) if each.parts):
        by_parts[tuple(part.name for part in cure.parts)][cure.key].append(cure)
    for joints in by_parts.values():
        for mixture in product(*([None, *ways] for ways in joints.values())):
            cures = tuple(filter(None, mixture))
            settings = resolved.settings.changed({cure.key: cure.value for cure in cures})
            if cures and not refusals.faults(resolved.game, settings):
                yield cures, tuning.designed(resolved.game, settings)


def start(resolved: Resolved, modeller: Modeller) -> None:
    """Set the kernel to work on a set and its spares, so that it runs ahead of the checks."""
    for design in (resolved.design(), *(design for _, design in _wanted(resolved))):
        modeller.model(design)


def make(resolved: Resolved, stem: str, modeller: Modeller, progress: Progress) -> Iterator[Spare]:
    """Each file's name is `stem`, its part, and what it cures."""
    start(resolved, modeller)
    printed = PrintedSet.of(resolved, modeller.check(resolved.design(), progress))
    for cures, design in _wanted(resolved):
        listed = plan(printed, Wish(replace(resolved, settings=design.settings)), modeller, progress).now
        label = Spare(cures, {}).label
        yield Spare(cures, {f"{stem}_{part.name}_{label}.stl": listed.load(part.name).data for part in listed.parts})
