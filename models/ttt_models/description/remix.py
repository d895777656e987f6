"""A set with a maker's own shapes. They must do all that ours do, but need not look alike."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ttt_models.description import laying
from ttt_models.description.design import Design, GameSet, Part
from ttt_models.description.recipe import Recipe
from ttt_models.errors import said, shown
from ttt_models.geometry import lettering
from ttt_models.languages import Verbatim
from ttt_models.settings.chosen import Settings
from ttt_models.settings.own import AUTHOR, OWN, TITLE, Shape
from ttt_models.settings.schema import PLAYERS


def targets(design: Design, shape: Shape) -> list[Part]:
    """The parts that its name means, for any player. There are none if it is a new part."""
    return [] if shape.added else design.parts_called(shape.part)


def _replaces(design: Design, shape: Shape) -> list[Part]:
    return [part for part in targets(design, shape) if not shape.role or shape.role in part.copies]


def _added(shape: Shape) -> Part:
    return Part(
        name=shape.part,
        title=Verbatim(shape.part.replace("-", " ").capitalize()),
        recipe=Recipe(laying.build, laying.Drawn(part=shape.part, data=shape.data), imported=True),
        copies={shape.color or shape.role or "player1": shape.copies or 1},
        own=True,
        accessory=True,
    )


def _replaced(part: Part, shape: Shape) -> Part:
    drawn = laying.Drawn(part=part.name, data=shape.data, usual=part.space or part.recipe, hollow=part.hollow)
    return replace(part, recipe=Recipe(laying.build, drawn, imported=True), own=True, paint=None, blank_side=False)


def designed(game: GameSet, settings: Settings) -> Design:
    design, shapes = game.design(settings), settings[OWN]
    if not shapes:
        return design
    # A shape for one player outranks one for all.
    ranked = sorted(shapes, key=lambda shape: (bool(shape.player), -len(targets(design, shape))))
    own = {part.name: _replaced(part, each) for each in ranked for part in _replaces(design, each)}
    added = (_added(shape) for shape in shapes if not targets(design, shape))
    required = (
        requirement.for_any_shape() if own.keys() & design.involved(requirement) else requirement
        for requirement in design.requirements
    )
    parts = (*(own.get(part.name, part) for part in design.parts), *added)
    return replace(design, parts=parts, requirements=tuple(filter(None, required)))


def _problems(design: Design, shape: Shape, others: Sequence[Shape]) -> Iterator[str]:
    names = dict.fromkeys(part.variant_of or part.name for part in design.parts)
    colors = [role for role in design.settings.colors if role in design.roles or role not in PLAYERS.values()]
    if named := targets(design, shape):
        if not _replaces(design, shape):
            yield f"{shape.part} is not player {shape.player}'s. Leave `player` out."
        if shape.color or shape.copies:
            yield (
                f"{shape.part} is the set's {named[0].name}, which has its colour and count. "
                "To replace that, leave `color` and `copies` out. To add a part, give it a new name."
            )
        if any(other.player == shape.player and targets(design, other) == named for other in others):
            yield f"it has two shapes for {named[0].name}. Keep one, or give each a player."
    elif not (shape.color or shape.copies or shape.added) and (
        close := difflib.get_close_matches(shape.part, names, 1, 0.75)
    ):
        yield f"this set has no {shape.part}. Did you mean {close[0]}? To add it as a new part, give its `copies`."
    elif shape.role not in ("", *design.roles):
        yield f"this set has no player {shape.player}. Leave `player` out."
    elif shape.color not in ("", *colors):
        yield f"'{shown(shape.color)}' is not one of the set's colours. Use {' or '.join(colors)}."
    elif shape.part in ("assembly", *(part.name for part in design.parts), *(other.part for other in others)):
        yield f"the name {shape.part} is taken. Give each added part a name of its own."


def warnings(settings: Settings) -> Iterator[str]:
    for setting in (TITLE, AUTHOR):
        if lacking := " ".join(lettering.missing(settings[setting])):
            yield said(
                setting,
                f" is left off the rules card, whose fonts lack {shown(lacking)}. Every other file has it. "
                "To have it there too, spell it in Latin, Greek or Cyrillic letters.",
            )


def problems(game: GameSet, settings: Settings) -> list[str]:
    """Shapes that name no clear place in the set."""
    shapes = settings[OWN]
    each = (_problems(game.design(settings), shape, shapes[:index]) for index, shape in enumerate(shapes))
    return list(dict.fromkeys(problem for found in each for problem in found))
