"""Pieces of two designs in one set: which of the older ones can stay, and what the mixture is then held to.

Two specifications can say that pieces go together: today's, and the one that the owner's set was last checked by.
Either will do, as each knows only its own mechanisms, and where they sit.
"""

import heapq
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from ttt_gen.cad.modeller import Checked, Load
from ttt_gen.checks.parts import by_itself
from ttt_gen.checks.result import Result
from ttt_gen.checks.run import results_of
from ttt_gen.checks.settling import settled
from ttt_gen.measure.body import Body
from ttt_models.description import requirements as kinds
from ttt_models.description.design import Design
from ttt_models.description.requirements import Gap, Hooks, OfScene, Requirement, Retired, Shortfall
from ttt_models.description.specification import Specification

# Whether pieces go together. How well one prints, or how strong it is, has no bearing on that.
FITTING = kinds.Between | kinds.Assembly | kinds.Threaded | kinds.Inlay
STRENGTHS = kinds.Lock | kinds.Knob | kinds.OutOfReach | kinds.Dovetail | kinds.Engaged | kinds.Captive


def _is_fitting(requirement: Requirement) -> bool:
    return isinstance(requirement, FITTING) and not isinstance(requirement, STRENGTHS)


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
        for requirement in filter(_is_fitting, self.spec.requirements):
            involved = self.spec.involved(requirement)
            if not involved.isdisjoint(one) and not involved.isdisjoint(other):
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


Asked = Callable[[Mixture, Collection[str]], Iterator[Requirement]]  # what the older parts that stay must pass


def everything(mixture: Mixture, staying: Collection[str]) -> Iterator[Requirement]:
    """What an upgrade asks."""
    spec = mixture.spec
    every = (*map(by_itself, spec.parts), *spec.requirements)
    return (requirement for requirement in every if not spec.involved(requirement).isdisjoint(staying))


def staying(today: Checked, older: Mapping[str, Body], asked: Asked) -> dict[str, Body]:
    """The older parts that can stay in today's set, so that the least plastic is printed.

    Any older part in a failed check may be the one to blame, so each is tried in turn, the cheapest way first.
    """
    excused = {found.figure for found in today.report.failures}  # of a draft
    volumes = {
        part.name: sum(part.copies.values()) * today.load(part.name).solid.volume() for part in today.design.parts
    }
    ways, tried = [(0.0, tuple(older))], set[tuple[str, ...]]()
    while True:
        cost, names = heapq.heappop(ways)
        mixture = Mixture.of(today.design, today.load, {name: older[name] for name in names})
        for requirement in sorted(
            asked(mixture, names), key=lambda requirement: len(mixture.spec.involved(requirement))
        ):
            if any(found.figure not in excused for found in mixture.faults(requirement)):
                break
        else:
            return {name: older[name] for name in names}
        for blamed in mixture.spec.involved(requirement).intersection(names):
            if (rest := tuple(name for name in names if name != blamed)) not in tried:
                tried.add(rest)
                heapq.heappush(ways, (cost + volumes[blamed], rest))


def held_to(design: Design, today: Mixture, before: Mixture) -> Design:
    """The design of a set with older parts, which has each requirement of either specification that they meet."""
    older, names = {part.name for part in design.parts if part.older}, {part.name for part in design.parts}
    met, scenes = list[Requirement](), dict(today.spec.scenes)
    for requirement in sorted(
        today.spec.requirements, key=lambda requirement: not isinstance(requirement, STRENGTHS)
    ):  # the gravest first
        involved = today.spec.involved(requirement)
        if (
            found := requirement
            if involved <= names - older and not isinstance(requirement, OfScene)
            else today.as_met(requirement)
        ):
            met.append(found)
            continue
        met.append(
            Shortfall(requirement.id, design.check_title(requirement.id), joint=getattr(requirement, "joint", ""))
        )
        if isinstance(requirement, OfScene):
            scenes.pop(requirement.scene, None)
    met = [requirement for requirement in met if not isinstance(requirement, OfScene) or requirement.scene in scenes]
    earlier_scenes = {
        name: scene
        for name, scene in before.spec.scenes.items()
        if name not in scenes and {piece.part for piece in scene} <= names
    }
    for requirement in (
        before.spec.requirements if any(isinstance(requirement, Shortfall) for requirement in met) else ()
    ):
        if isinstance(requirement, Retired | Shortfall) or older.isdisjoint(before.spec.involved(requirement)):
            continue
        if (not isinstance(requirement, OfScene) or requirement.scene in earlier_scenes) and (
            found := before.as_met(requirement)
        ):
            met.append(found)
    return replace(design, scenes=scenes | earlier_scenes, requirements=tuple(dict.fromkeys(met)))
