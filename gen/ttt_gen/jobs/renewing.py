"""The one step after a first print: from a printed set and a wish, to the new set and what to print.

The command line, the customiser and the spares all come through `renewed`.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from ttt_gen.cad.modeller import Checked, Load
from ttt_gen.jobs import mixing
from ttt_gen.jobs.mixing import Mixture
from ttt_gen.jobs.owned import Owned, as_printed
from ttt_gen.measure.body import Body
from ttt_gen.plates.order import Order, one_set, with_inlays
from ttt_models import tuning
from ttt_models.description.design import Design, Part
from ttt_models.description.recipe import Recipe
from ttt_models.description.requirements import Assembly, Requirement, Shortfall
from ttt_models.description.scene import Piece
from ttt_models.reading import refusals
from ttt_models.reading.resolve import Resolved


@dataclass(frozen=True)
class Wish:
    resolved: Resolved  # the settings, with any cure or change
    lost: str = ""  # pieces, named as for --parts
    upgrade: bool = False
    copies: int = 1  # of the whole set, that its owner has

    def is_only_a_loss(self, owned: Owned) -> bool:
        return bool(self.lost) and not self.upgrade and self.resolved.settings == owned.resolved.settings


@dataclass(frozen=True, kw_only=True)
class Renewal:
    new: Owned
    to_print: Counter[Piece]
    knock_on: tuple[Part, ...] = ()  # printed only because the old ones would not go with the new parts

    @property
    def print_list(self) -> list[Part]:
        """Each part to print, with how many of it in each colour."""
        wanted = self.to_print.items()
        counts = (
            (part, {piece.color: n for piece, n in wanted if piece.part == part.name}) for part in self.new.design.parts
        )
        return [replace(part, copies=copies) for part, copies in counts if copies]

    @property
    def shortfalls(self) -> list[str]:
        """What an upgrade would gain."""
        return list(
            dict.fromkeys(
                requirement.subject
                for requirement in self.new.design.requirements
                if isinstance(requirement, Shortfall)
            )
        )


def _lacking(owned: Owned, design: Design, load: Load) -> Counter[Piece]:
    """A piece is its mesh and its colour, whatever it is called."""
    had, lacking = Counter[tuple[bytes, str]](), Counter[Piece]()
    for piece, count in one_set(owned.design).items():
        had[owned.load(piece.part).data, piece.color] += count
    for piece, count in one_set(design).items():
        used = min(count, had[load(piece.part).data, piece.color])
        had[load(piece.part).data, piece.color] -= used
        lacking[piece] = count - used
    return +lacking


def _drawn_before(owned: Owned) -> tuple[Part, ...]:
    """The parts that today's design has at the owner's old settings."""
    game, settings = owned.resolved.game, owned.resolved.settings
    return () if refusals.shape_faults(game, settings) else tuning.designed(game, settings).parts


def _older(owned: Owned, today: Checked) -> dict[str, Body]:
    """The owner's mesh of each part that the change of settings leaves alone, where today's differs from it."""
    names = {part.name for part in owned.design.parts}
    meshes = {part.recipe: owned.load(part.name) for part in _drawn_before(owned) if part.name in names}
    alike = ((part.name, meshes[part.recipe]) for part in today.design.parts if part.recipe in meshes)
    return {name: body for name, body in alike if body.data != today.load(name).data}


def _in_old_places(owned: Owned, design: Design, load: Load) -> Mixture:
    """The new set's pieces, each where the owner's own specification has the piece that it takes the place of."""

    def places(parts: Collection[Part]) -> dict[tuple[str, str], str]:
        return {(part.variant_of or part.name, role): part.name for part in parts for role in part.copies}

    old, new = places(owned.design.parts), places(design.parts)
    successors = {(old[place], place[1]): new[place] for place in old.keys() & new.keys()}

    def successor(piece: Piece) -> Piece:
        return piece._replace(part=successors.get((piece.part, piece.color), piece.part))

    scenes = {name: tuple(map(successor, scene)) for name, scene in owned.design.scenes.items()}

    def renamed(requirement: Requirement) -> Requirement:
        if isinstance(requirement, Assembly) and requirement.counts:
            return replace(
                requirement, counts=tuple(Counter(piece.part for piece in scenes[requirement.scene]).items())
            )
        return requirement.with_pieces(successor)

    spec = replace(design, scenes=scenes, requirements=tuple(map(renamed, owned.design.requirements)))
    names, before = {part.name for part in design.parts}, {after: name for (name, _), after in successors.items()}
    spec = replace(
        spec,
        requirements=tuple(requirement for requirement in spec.requirements if spec.involved(requirement) <= names),
    )
    guests = {name: load(name) for name in before if load(name) != owned.load(before[name])}
    return Mixture.of(spec, lambda name: owned.load(before[name]) if name in before else load(name), guests)


def _new_to(owned: Owned, design: Design, load: Load) -> set[str]:
    """The parts of which the owner has no piece in any colour."""
    had = {owned.load(part.name).data for part in owned.design.parts}
    return {part.name for part in design.parts if load(part.name).data not in had}


def _with(today: Checked, older: Mapping[str, Body]) -> Load:
    return lambda name: older.get(name) or today.load(name)


def _going_together(owned: Owned, today: Checked, older: Mapping[str, Body]) -> Mapping[str, Body]:
    """The older parts that can stay beside the new ones. How they go with each other is as it always was."""
    load = _with(today, older)
    as_before, new = _in_old_places(owned, today.design, load), _new_to(owned, today.design, load)
    placed = {name for requirement in as_before.spec.requirements for name in as_before.spec.involved(requirement)}
    known = all(part.name in placed or part.accessory for part in today.design.parts)
    if known and not any(map(as_before.faults, as_before.between(new, older))):
        return older

    def with_the_new(mixture: Mixture, staying: Collection[str]) -> Iterator[Requirement]:
        return mixture.between(_new_to(owned, today.design, mixture.load), staying)

    return mixing.staying(today, older, with_the_new)


def _mixed(owned: Owned, today: Checked, older: Mapping[str, Body], parts: tuple[Part, ...]) -> Design:
    def marked(part: Part) -> Part:
        if part.name not in older:
            return part
        (listed,) = (each for each in owned.design.parts if owned.load(each.name) is older[part.name])
        return replace(part, older=True, lettering=listed.lettering, recipe=as_printed(older[part.name].digest))

    design, names = replace(today.design, parts=tuple(map(marked, parts))), {part.name for part in today.design.parts}
    as_today = Mixture.of(today.design, today.load, {name: older[name] for name in older.keys() & names})
    as_today = replace(as_today, spec=replace(as_today.spec, parts=design.parts))
    return mixing.held_to(design, as_today, _in_old_places(owned, design, _with(today, older)))


def _print_list(parts: Collection[Part]) -> list[tuple[Recipe, Mapping[str, int]]]:
    return [(part.recipe, part.copies) for part in parts]


def _changed(owned: Owned, wish: Wish, today: Checked) -> tuple[Design, Load, Collection[str]]:
    """The new set, and the older parts that could not stay in it."""
    older, parts = _older(owned, today), today.design.parts
    if wish.upgrade:
        staying: Mapping[str, Body] = mixing.staying(today, older, mixing.everything)
    elif _print_list(_drawn_before(owned)) == _print_list(parts):
        # No piece is touched, so the print list stays, even if today's has other parts.
        drawn, parts = {part.name: part for part in parts}, owned.design.parts
        staying = older = older | {part.name: owned.load(part.name) for part in parts if part.name not in drawn}
        parts = tuple(replace(drawn.get(part.name, part), copies=part.copies) for part in parts)
    else:
        staying = older and _going_together(owned, today, older)
    design = _mixed(owned, today, staying, parts) if staying else today.design
    return design, _with(today, staying), () if wish.upgrade else older.keys() - staying.keys()


def renewed(owned: Owned, wish: Wish, today: Checked | None) -> Renewal:
    """`today` is the set that a build would make of the wish. One that is only a loss needs none."""
    if today is None:
        return Renewal(new=owned, to_print=Order.of(owned.design, 1, wish.lost).pieces(owned.design))
    design, load, displaced = _changed(owned, wish, today)
    new = Owned(resolved=wish.resolved, design=design, load=load)
    earlier = [identity for identity in dict.fromkeys([*owned.earlier, owned.identity]) if identity != new.identity]
    lacking = Counter({piece: wish.copies * count for piece, count in _lacking(owned, design, load).items()})
    lost = Order.of(design, 1, wish.lost).pieces(design) if wish.lost else Counter()
    return Renewal(
        new=replace(new, record={"earlier": earlier}),
        to_print=with_inlays(lacking | lost, design),
        knock_on=tuple(part for part in design.parts if part.name in displaced and not part.inlaid_in),
    )
