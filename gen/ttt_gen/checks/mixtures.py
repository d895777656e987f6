"""Whether pieces of different builds go together."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from ttt_gen.checks.result import Result
from ttt_gen.checks.run import results_of
from ttt_gen.checks.settling import settled
from ttt_gen.measure.body import Body, Load
from ttt_models.description.requirements import About, Gap, Hooks, Requirement
from ttt_models.description.specification import Specification


def _works(found: Result) -> bool:
    """A gap or hook may differ from the drawing and still work. Its joint's margin says whether it does."""
    if found.kind is Hooks and not found.floor:
        return True
    off_drawing = found.kind in (Gap, Hooks) and found.joint and found.measured > 0
    return bool(found.passed or off_drawing) and found.thin <= 0 <= found.fat


@dataclass(frozen=True)
class Mixture:
    """A specification, with guests in place of some of the parts that it was drawn for."""

    spec: Specification
    load: Load

    @staticmethod
    def of(spec: Specification, load: Load, guests: Mapping[str, Body]) -> "Mixture":
        return Mixture(settled(spec, load, guests), lambda part: guests.get(part) or load(part))

    def faults(self, requirement: Requirement) -> list[Result]:
        return [found for found in results_of(requirement, self.spec, self.load) if not _works(found)]

    def between(self, one: Collection[str], other: Collection[str]) -> Iterator[Requirement]:
        """What it takes for these parts to go with those."""
        for requirement in self.spec.requirements:
            involved = self.spec.involved(requirement)
            if requirement.about is About.FIT and not involved.isdisjoint(one) and not involved.isdisjoint(other):
                yield requirement

    def as_met(self, requirement: Requirement) -> Requirement | None:
        """With the gap or hook that these pieces have, so that they can be checked again. None if they fail it."""
        if not self.spec.involved(requirement) <= {part.name for part in self.spec.parts} or self.faults(requirement):
            return None
        results = results_of(requirement, self.spec, self.load)
        if all(found.passed for found in results):
            return requirement
        assert isinstance(requirement, Gap | Hooks)
        least = min((round(found.measured - 0.005, 2) for found in results if found.floor), default=0.0)
        return (
            replace(requirement, least=least)
            if isinstance(requirement, Gap)
            else replace(requirement, least=least or None, most=None)
        )


def misfits(spec: Specification, load: Load, name: str, guest: Body) -> list[str]:
    """What would not work in a set, with one guest in place of its own part."""
    mixture = Mixture.of(spec, load, {name: guest})
    return [found.finding() for requirement in mixture.between([name], [name]) for found in mixture.faults(requirement)]
