"""A set with a maker's own shapes. They must do all that ours do, but need not look alike."""

import difflib
from collections.abc import Iterator
from dataclasses import replace

from ttt_models.description import laying
from ttt_models.description.design import Design, GameSet, Part
from ttt_models.description.recipe import Recipe
from ttt_models.errors import shown
from ttt_models.settings.chosen import Settings
from ttt_models.settings.own import OWN, Shape


def targets(design: Design, name: str, role: str = "") -> list[Part]:
    """The parts that go by a name: that part, or each player's form of it."""
    return [part for part in design.parts if name in (part.name, part.variant_of) and (not role or role in part.copies)]


def _added(shape: Shape) -> Part:
    return Part(
        name=shape.part,
        title=shape.part.replace("-", " ").capitalize(),
        recipe=Recipe(laying.build, laying.Drawn(part=shape.part, step=shape.step)),
        copies={shape.color or shape.role or "player1": shape.copies or 1},
        own=True,
        accessory=True,
    )


def _replaced(part: Part, shape: Shape) -> Part:
    drawn = laying.Drawn(part=part.name, step=shape.step, usual=part.space or part.recipe, round=bool(part.space))
    return replace(part, recipe=Recipe(laying.build, drawn), own=True)


def designed(game: GameSet, settings: Settings) -> Design:
    design, shapes = game.design(settings), settings[OWN]
    if not shapes:
        return design
    # A shape for one player outranks one for both.
    ranked = sorted(shapes, key=lambda shape: (bool(shape.player), -len(targets(design, shape.part))))
    own = {part.name: _replaced(part, each) for each in ranked for part in targets(design, each.part, each.role)}
    added = (_added(shape) for shape in shapes if not targets(design, shape.part))
    needs = (need.for_any_shape() if own.keys() & design.involved(need) else need for need in design.requirements)
    parts = (*(own.get(part.name, part) for part in design.parts), *added)
    return replace(design, parts=parts, requirements=tuple(filter(None, needs)))


def _problems(design: Design, shape: Shape, *, repeated: bool) -> Iterator[str]:
    names = dict.fromkeys(part.variant_of or part.name for part in design.parts)
    if targets(design, shape.part):
        if not targets(design, shape.part, shape.role):
            yield f"{shape.part} is not player {shape.player}'s. Leave `player` out."
        if shape.color or shape.copies:
            yield f"the set has a {shape.part} already, with its colour and count. To add a part, give it a new name."
    elif not (shape.color or shape.copies) and (close := difflib.get_close_matches(shape.part, names, 1, 0.75)):
        yield f"this set has no {shape.part}. Did you mean {close[0]}? To add it as a new part, give its `copies`."
    elif shape.color not in ("", *design.settings.colors):
        yield f"'{shown(shape.color)}' is not one of the set's colours. Use {' or '.join(design.settings.colors)}."
    elif repeated or shape.part == "assembly":
        yield f"the name {shape.part} is taken. Give each added part a name of its own."


def problems(game: GameSet, settings: Settings) -> list[str]:
    """Shapes that name no clear place in the set."""
    shapes = settings[OWN]
    names = [shape.part for shape in shapes]
    each = (_problems(game.design(settings), shape, repeated=names.count(shape.part) > 1) for shape in shapes)
    return list(dict.fromkeys(problem for found in each for problem in found))
