"""Spare parts for people with only a download: each is a step of fit away from their set."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from ttt_gen.cad.modeller import Modeller
from ttt_gen.jobs.owned import Owned
from ttt_gen.jobs.renewing import Wish, renewed
from ttt_gen.system.progress import Progress
from ttt_models import tuning
from ttt_models.description.design import Design, Part
from ttt_models.reading import cures
from ttt_models.reading.resolve import Resolved
from ttt_models.tuning import Remedy


@dataclass(frozen=True)
class Spare:
    """It cures one symptom, or several that fall on the same part."""

    remedies: tuple[Remedy, ...]
    files: dict[str, bytes]  # one for each of its parts

    @property
    def label(self) -> str:
        return "_".join(remedy.label for remedy in self.remedies)

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.remedies[0].parts


def _wanted(resolved: Resolved) -> Iterator[tuple[tuple[Remedy, ...], Design]]:
    """Every mixture of the remedies that change the same parts, so that one cure never undoes another."""
    by_parts: dict[tuple[str, ...], dict[str, list[Remedy]]] = defaultdict(lambda: defaultdict(list))
    for remedy in (each for each in tuning.remedies(resolved.game, resolved.settings) if each.parts):
        by_parts[tuple(part.name for part in remedy.parts)][remedy.key].append(remedy)
    for joints in by_parts.values():
        for mixture in product(*([None, *ways] for ways in joints.values())):
            remedies = tuple(filter(None, mixture))
            settings = resolved.settings.changed({remedy.key: remedy.value for remedy in remedies})
            if remedies and not cures.faults(resolved.game, settings):
                yield remedies, tuning.designed(resolved.game, settings)


def start(resolved: Resolved, modeller: Modeller) -> None:
    """Set the kernel to work on a set and its spares, so that it runs ahead of the checks."""
    for design in (resolved.design(), *(design for _, design in _wanted(resolved))):
        modeller.model(design)


def make(resolved: Resolved, stem: str, modeller: Modeller, progress: Progress) -> Iterator[Spare]:
    """Each file's name is `stem`, its part, and what it cures."""
    start(resolved, modeller)
    owned = Owned.of(resolved, modeller.check(resolved.design(), progress))
    for remedies, design in _wanted(resolved):
        wish = Wish(replace(resolved, settings=design.settings))
        renewal, label = renewed(owned, wish, modeller.check(design, progress)), Spare(remedies, {}).label
        parts = renewal.print_list
        yield Spare(remedies, {f"{stem}_{part.name}_{label}.stl": renewal.new.load(part.name).data for part in parts})
