"""Pieces of two designs in one set: which of the older ones can stay, and what the set is then held to.

Two specifications can say that pieces go together: today's, and the one that the owner's set was last checked by.
Either will do, as each knows only its own mechanisms, and where they sit.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ttt_gen.cad.modeller import Checked
from ttt_gen.checks.mixtures import Mixture
from ttt_gen.checks.parts import by_itself
from ttt_gen.measure.body import Body, Load
from ttt_gen.stored.printed import PrintedSet, described
from ttt_models import tuning
from ttt_models.description import laying
from ttt_models.description.design import Design, Part
from ttt_models.description.requirements import About, Assembly, OfScene, Requirement, Retired, Shortfall
from ttt_models.description.scene import Piece
from ttt_models.reading import refusals

Meshes = Mapping[str, Body]  # by part
Asked = Callable[[Mixture, Collection[str]], Iterator[Requirement]]  # what the older parts that stay must pass


def _everything(mixture: Mixture, staying: Collection[str]) -> Iterator[Requirement]:
    every = (*map(by_itself, mixture.spec.parts), *mixture.spec.requirements)
    return (requirement for requirement in every if not mixture.spec.involved(requirement).isdisjoint(staying))


def _places(parts: Collection[Part]) -> dict[tuple[str, str], str]:
    return {(part.variant_of or part.name, role): part.name for part in parts for role in part.copies}


@dataclass(frozen=True)
class Merger:
    """An owner's set, and the one that a build would make of their new settings."""

    old: PrintedSet
    today: Checked

    @cached_property
    def _old_parts(self) -> tuple[Part, ...]:
        return described(self.old).parts

    @cached_property
    def _drawn_before(self) -> tuple[Part, ...]:
        """The parts that today's design has at the old settings."""
        game, settings = self.old.resolved.game, self.old.resolved.settings
        return () if refusals.shape_faults(game, settings) else tuning.designed(game, settings).parts

    @cached_property
    def older(self) -> Meshes:
        """The owner's mesh of each part that the change of settings leaves alone, where today's differs from it."""
        names = {part.name for part in self._old_parts}
        meshes = {part.recipe: self.old.load(part.name) for part in self._drawn_before if part.name in names}
        alike = ((part.name, meshes[part.recipe]) for part in self.today.design.parts if part.recipe in meshes)
        return {name: body for name, body in alike if body != self.today.load(name)}

    def _with(self, staying: Meshes) -> Load:
        return lambda name: staying.get(name) or self.today.load(name)

    def _new(self, load: Load) -> set[str]:
        """The parts of which the owner's set has no piece in any colour."""
        had = {self.old.load(part.name) for part in self._old_parts}
        return {part.name for part in self.today.design.parts if load(part.name) not in had}

    def _in_old_places(self, design: Design, load: Load) -> Mixture:
        """The new set's pieces, each where the owner's own specification has the one that it takes the place of."""
        old, new = _places(self._old_parts), _places(design.parts)
        successors = {(old[place], place[1]): new[place] for place in old.keys() & new.keys()}

        def successor(piece: Piece) -> Piece:
            return piece._replace(part=successors.get((piece.part, piece.color), piece.part))

        def renamed(requirement: Requirement) -> Requirement:
            if isinstance(requirement, Assembly) and requirement.counts:
                counts = Counter(piece.part for piece in scenes[requirement.scene])
                return replace(requirement, counts=tuple(counts.items()))
            return requirement.with_pieces(successor)

        scenes = {name: tuple(map(successor, scene)) for name, scene in self.old.spec.scenes.items()}
        spec, names = replace(design, scenes=scenes), {part.name for part in design.parts}
        required = (each for each in map(renamed, self.old.spec.requirements) if spec.involved(each) <= names)
        before = {after: self.old.load(name) for (name, _), after in successors.items()}
        guests = {name: load(name) for name, body in before.items() if load(name) != body}
        return Mixture.of(
            replace(spec, requirements=tuple(required)), lambda name: before.get(name) or load(name), guests
        )

    def _cheapest(self, asked: Asked) -> Meshes:
        """The older parts that pass what is asked, such that the least plastic is printed.

        Any older part in a failed check may be the one to blame, so each is tried in turn, the cheapest way first.
        """
        design, load = self.today.design, self.today.load
        excused = {found.figure for found in self.today.report.failures}  # of a draft
        volumes = {part.name: sum(part.copies.values()) * load(part.name).solid.volume() for part in design.parts}
        ways, tried = [(0.0, tuple(self.older))], set[tuple[str, ...]]()
        while True:
            cost, names = heapq.heappop(ways)
            staying = {name: self.older[name] for name in names}
            mixture = Mixture.of(design, load, staying)
            simplest_first = sorted(asked(mixture, names), key=lambda each: len(mixture.spec.involved(each)))
            failing = (each for each in simplest_first if {found.figure for found in mixture.faults(each)} - excused)
            if not (failed := next(failing, None)):
                return staying
            for blamed in mixture.spec.involved(failed).intersection(names):
                if (rest := tuple(name for name in names if name != blamed)) not in tried:
                    tried.add(rest)
                    heapq.heappush(ways, (cost + volumes[blamed], rest))

    def _going_with_the_new(self) -> Meshes:
        """How the older parts go with each other is as it always was."""
        design, load = self.today.design, self._with(self.older)
        as_before = self._in_old_places(design, load)
        placed = {name for requirement in as_before.spec.requirements for name in as_before.spec.involved(requirement)}
        known = all(part.name in placed or part.accessory for part in design.parts)
        if known and not any(map(as_before.faults, as_before.between(self._new(load), self.older))):
            return self.older
        return self._cheapest(lambda mixture, staying: mixture.between(self._new(mixture.load), staying))

    def _of_today(self, requirement: Requirement, mixture: Mixture, design: Design) -> Requirement:
        """A shortfall instead, if an old version's piece fails it, and its own manifest did not have that check."""
        drawn_today = {part.name for part in design.parts if not part.older}
        if mixture.spec.involved(requirement) <= drawn_today and not isinstance(requirement, OfScene):
            return requirement
        if met := mixture.as_met(requirement):
            return met
        if not self.old.has_old_pieces or self.old.was_held_to(requirement):
            return requirement
        return Shortfall(requirement.id, design.check_title(requirement.id), joint=getattr(requirement, "joint", ""))

    def _with_its_own_too(self, design: Design, staying: Meshes) -> Design:
        """What the older pieces were held to before makes up for today's checks that they miss."""
        before, names = self._in_old_places(design, self._with(staying)), {part.name for part in design.parts}
        whole = (name for name, scene in before.spec.scenes.items() if {piece.part for piece in scene} <= names)
        scenes = {name: before.spec.scenes[name] for name in whole if name not in design.scenes}

        def is_wanted(requirement: Requirement) -> bool:
            is_about_them = not staying.keys().isdisjoint(before.spec.involved(requirement))
            if isinstance(requirement, Retired | Shortfall) or not is_about_them:
                return False
            return not isinstance(requirement, OfScene) or requirement.scene in scenes

        own = filter(None, map(before.as_met, filter(is_wanted, before.spec.requirements)))
        required = tuple(dict.fromkeys((*design.requirements, *own)))
        return replace(design, scenes={**design.scenes, **scenes}, requirements=required)

    def _held_to(self, design: Design, staying: Meshes) -> Design:
        """With each requirement, of either specification, that its pieces meet."""
        guests = {part.name: staying[part.name] for part in self.today.design.parts if part.name in staying}
        mixture = Mixture.of(self.today.design, self.today.load, guests)
        mixture = replace(mixture, spec=replace(mixture.spec, parts=design.parts))
        gravest_first = sorted(mixture.spec.requirements, key=lambda each: each.about is not About.STRENGTH)
        held = {each: self._of_today(each, mixture, design) for each in gravest_first}
        missed = [each for each in held if isinstance(held[each], Shortfall)]
        untrue = {each.scene for each in missed if isinstance(each, OfScene)}
        scenes = {name: scene for name, scene in mixture.spec.scenes.items() if name not in untrue}
        required = (each for each in held.values() if not isinstance(each, OfScene) or each.scene in scenes)
        design = replace(design, scenes=scenes, requirements=tuple(dict.fromkeys(required)))
        return self._with_its_own_too(design, staying) if missed else design

    def _mixed(self, parts: tuple[Part, ...], staying: Meshes) -> tuple[Design, Load]:
        def marked(part: Part) -> Part:
            if not (body := staying.get(part.name)):
                return part
            listed = next(each for each in self._old_parts if self.old.load(each.name) == body)
            return replace(part, older=True, lettering=listed.lettering, recipe=laying.of_mesh(part.name, body.data))

        design = replace(self.today.design, parts=tuple(map(marked, parts)))
        return self._held_to(design, staying) if staying else design, self._with(staying)

    def upgraded(self) -> tuple[Design, Load]:
        """Only those older parts stay that pass all of today's checks."""
        return self._mixed(self.today.design.parts, self._cheapest(_everything))

    def changed(self) -> tuple[Design, Load]:
        """All those stay that go with the new parts."""
        parts = self.today.design.parts
        now, before = ([(part.recipe, part.copies) for part in each] for each in (parts, self._drawn_before))
        if now == before:
            return self._untouched()
        return self._mixed(parts, self.older and self._going_with_the_new())

    def _untouched(self) -> tuple[Design, Load]:
        """No piece changes, so the print list and the sizes stay its own, even if today's has other parts."""
        drawn = {part.name: part for part in self.today.design.parts}
        retired = {part.name: self.old.load(part.name) for part in self._old_parts if part.name not in drawn}
        parts = tuple(replace(drawn.get(part.name, part), copies=part.copies) for part in self._old_parts)
        design, load = self._mixed(parts, {**self.older, **retired})
        return replace(design, sizes={**design.sizes, **self.old.sizes}), load
