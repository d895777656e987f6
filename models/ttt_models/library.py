"""The sets as Python objects. This is the public surface, which docs/python.md describes."""

from __future__ import annotations

import difflib
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Self

from ttt_models import sections
from ttt_models.description.assembly import assembled, beside, placements
from ttt_models.description.design import Part
from ttt_models.description.recipe import Recipe, flaw
from ttt_models.errors import UserError, shown
from ttt_models.geometry import cq
from ttt_models.reading.resolve import Resolved, from_values


def _as_given(solid: cq.Shape) -> cq.Workplane:
    return cq.Workplane(obj=solid.copy())  # meshing marks a shape, so it gets one of its own


def _one_solid(name: str, shape: object) -> cq.Shape:
    if isinstance(shape, cq.Workplane):
        shape = cq.Compound.makeCompound(each for each in shape.vals() if isinstance(each, cq.Shape))
    if not isinstance(shape, cq.Shape):
        raise UserError(f"The shape for {name} is a {type(shape).__name__}. Give a CadQuery Workplane or Solid.")
    if problem := flaw(shape):
        raise UserError(f"The shape for {name} cannot be used: {problem}.")
    return shape.Solids()[0].copy()


class Game:
    """One set, at one choice of settings. It never changes: `replace` gives a new one."""

    _SET: ClassVar[str]

    def __init__(self, **settings: Any) -> None:
        given = {key: value for key, value in settings.items() if value is not None}
        self._resolved = from_values({"set": self._SET, **given}, "", folder=Path())
        if self._resolved.game.name != self._SET:
            raise UserError(f"set: {type(self).__name__} is always the {self._SET} set. Leave `set` out.")

    @classmethod
    def _of(cls, resolved: Resolved) -> Self:
        game = cls.__new__(cls)
        game._resolved = resolved
        return game

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {', '.join(self.parts)}>"

    def _part(self, name: str) -> Part:
        parts = {part.name: part for part in self._resolved.design().parts}
        if not isinstance(name, str) or name not in parts:
            close = difflib.get_close_matches(str(name)[:80], parts, 1)
            hint = f"Did you mean {close[0]}? " if close else ""
            raise UserError(f"This set has no part called '{shown(name)}'. {hint}Its parts are {', '.join(parts)}.")
        return parts[name]

    @property
    def parts(self) -> tuple[str, ...]:
        """Their names."""
        return tuple(part.name for part in self._resolved.design().parts)

    @property
    def sizes(self) -> dict[str, Any]:
        """In millimetres, as `ttt-models config` lists them."""
        return dict(self._resolved.design().sizes)

    @property
    def warnings(self) -> tuple[str, ...]:
        """About settings that will work, but not well."""
        return self._resolved.warnings

    def part(self, name: str) -> cq.Workplane:
        """Lying as it prints, on z = 0."""
        return cq.Workplane(obj=self._part(name).recipe.solid())

    def assembly(self) -> cq.Assembly:
        """Every piece, named and coloured. Those that are no part of the set put together lie in a row beside it."""
        design = self._resolved.design()
        solids = {part.name: part.recipe.solid() for part in design.parts}
        return assembled(design.prefix, solids, placements(design, beside(design, solids)))

    def replace(self, name: str, shape: cq.Workplane | cq.Shape) -> Self:
        """The same set with your own shape for one part. It must be one solid, lying as that part does."""
        own = {self._part(name).name: Recipe(_as_given, _one_solid(name, shape))}
        return self._of(replace(self._resolved, own={**self._resolved.own, **own}))


class TicTacThree(Game):
    """Nesting cones, and a board that is the floor of their case."""

    _SET = "tic-tac-three"

    def __init__(
        self,
        *,
        scale: float | str | None = None,
        cones: sections.Cones | None = None,
        teams: sections.Teams | None = None,
        case: sections.Case | None = None,
        lid: sections.Lid | None = None,
        colors: sections.Colors | None = None,
        card: sections.Card | None = None,
        printer: sections.Printer | None = None,
        fits: sections.Fits | None = None,
        **others: Any,
    ) -> None:
        """Raises UserError for a bad setting.

        Args:
            scale: Multiplies the cones' diameters. Walls and gaps keep their size.
            cones: Their diameters, how many of each a player has, and whether player 2's are fluted.
            teams: For each player: plain, fluted, monster, owl, gnome, tree, swirl or robot, or a mark of their own.
            case: `{"cover": False}` makes a plain board, with no cover or holders.
            lid: The text and the emblem on the cover.
            colors: A name or a hex code for the case and each player.
            card: The paper and the language of the rules.
            printer: Its bed, nozzle, material and clearance.
            fits: Millimetres added to one joint. More is looser.
            others: Any other way to write a config's key, such as `**{"lid.text": "Mia"}`.
        """
        super().__init__(
            scale=scale,
            cones=cones,
            teams=teams,
            case=case,
            lid=lid,
            colors=colors,
            card=card,
            printer=printer,
            fits=fits,
            **others,
        )


class Lawn(Game):
    """Giant tic-tac-toe for the garden."""

    _SET = "lawn"

    def __init__(
        self,
        *,
        lawn: sections.Lawn | None = None,
        colors: sections.Colors | None = None,
        card: sections.Card | None = None,
        printer: sections.Printer | None = None,
        **others: Any,
    ) -> None:
        """Raises UserError for a bad setting.

        Args:
            lawn: The grid's size, and whether it is printed or made of cords.
            colors: A name or a hex code for the grid and each player.
            card: The paper and the language of the rules.
            printer: Its bed, nozzle, material and clearance.
            others: Any other way to write a config's key, such as `**{"lawn.size": 600}`.
        """
        super().__init__(lawn=lawn, colors=colors, card=card, printer=printer, **others)


def game_for(resolved: Resolved) -> Game:
    kinds = {kind._SET: kind for kind in (TicTacThree, Lawn)}
    return kinds.get(resolved.game.name, Game)._of(resolved)


def resolved_of(game: object) -> Resolved:
    if not isinstance(game, Game):
        raise UserError(
            f"That is a {type(game).__name__}, not a set. Give a TicTacThree, a Lawn, or what load() gives."
        )
    return game._resolved
