"""The sets as Python objects. This is the public surface, which docs/python.md describes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Self

from ttt_models import sections
from ttt_models.description.assembly import assembled, beside, placements
from ttt_models.description.design import Part
from ttt_models.description.laying import mesh_in
from ttt_models.description.recipe import flaw
from ttt_models.errors import UserError, shown
from ttt_models.geometry import cq
from ttt_models.reading.folders import in_folder
from ttt_models.reading.resolve import Resolved, from_values
from ttt_models.settings.own import OWN, Shape, ShapeFile
from ttt_models.settings.schema import PLAYERS


def _as_step(name: str, shape: object) -> ShapeFile:
    from ttt_models.geometry import step

    if isinstance(shape, cq.Workplane):
        shape = cq.Compound.makeCompound(each for each in shape.vals() if isinstance(each, cq.Shape))
    if not isinstance(shape, cq.Shape):
        raise UserError(f"The shape for {name} is a {type(shape).__name__}. Give a CadQuery Workplane or Solid.")
    if problem := flaw(shape):
        raise UserError(f"The shape for {name} cannot be used: {problem}.")
    return ShapeFile(step.written(cq.Assembly(shape.Solids()[0], name="part")))


class Game:
    """One set, at one choice of settings. It never changes: `replace` and `add` give a new one."""

    _SET: ClassVar[str]

    def __init__(self, **settings: Any) -> None:
        given = {key: value for key, value in settings.items() if value is not None}
        self._resolved = from_values({"set": self._SET, **given}, "", opener=in_folder(Path()))
        if self._resolved.game.name != self._SET:
            raise UserError(f"set: {type(self).__name__} is always the {self._SET} set. Leave `set` out.")

    @classmethod
    def _of(cls, resolved: Resolved) -> Self:
        game = cls.__new__(cls)
        game._resolved = resolved
        return game

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {', '.join(self.parts)}>"

    def _named(self, name: str, player: int | None) -> list[Part]:
        design = self._resolved.design()
        numbers = [number for number, role in PLAYERS.items() if role in design.roles]
        if player not in (None, *numbers):
            raise UserError(f"player is {shown(player)}. Give 1 to {len(numbers)}, or leave it out.")
        if not (named := design.parts_called(str(name))):
            raise UserError(f"This set {design.no_such_part(str(name))}")
        if not (found := [part for part in named if not player or PLAYERS[player] in part.copies]):
            raise UserError(f"{name} is not player {player}'s. Leave `player` out.")
        return found

    def _with(self, shape: Shape) -> Self:
        """It takes the place of any earlier shape for the same pieces."""
        old = self._resolved
        kept = (each for each in old.settings[OWN] if each.part != shape.part or shape.player not in (0, each.player))
        return self._of(
            replace(old, settings=from_values({**old.settings.values, OWN.key: (*kept, shape)}, "").settings)
        )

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

    def part(self, name: str, *, player: int | None = None) -> cq.Workplane:
        """Lying as it prints, on z = 0. With `player`, counted from 1, it is that player's, whatever their team."""
        found = self._named(name, player)
        exact = [part for part in found if part.name == name or len(found) == 1]
        if not exact:
            raise UserError(f"Each player has their own {name}. Say whose, as in player=1.")
        return cq.Workplane(obj=exact[0].recipe.solid())

    def assembly(self) -> cq.Assembly:
        """Every piece, named and coloured. Those that are no part of the set put together lie in a row beside it.

        A maker's mesh has no solid, and is left out.
        """
        design = self._resolved.design()
        solids = {part.name: part.recipe.solid() for part in design.parts if not mesh_in(part.recipe)}
        exact = replace(design, parts=tuple(part for part in design.parts if part.name in solids))
        placed = [each for each in placements(design, beside(exact, solids)) if each.part in solids]
        return assembled(design.prefix, solids, placed)

    def replace(self, name: str, shape: cq.Workplane | cq.Shape, *, player: int | None = None) -> Self:
        """The same set with your own solid for one part: for every player, or for just that `player`."""
        part, *_ = self._named(name, player)
        name = name if name in self.parts else part.variant_of or part.name
        if part.accessory:
            ((color, copies),) = part.copies.items()
            return self._adding(name, shape, color=color, copies=copies)
        if part.variant_of and name != part.variant_of and len(part.copies) == 1:  # one player's, by its own name
            name, player = part.variant_of, next(number for number, role in PLAYERS.items() if role in part.copies)
        return self._with(Shape(part=name, data=_as_step(name, shape), player=player or 0))

    def add(self, name: str, shape: cq.Workplane | cq.Shape, *, color: str = "player1", copies: int = 1) -> Self:
        """The same set with one more part, in one of its colours. That is checked by itself, and is not packed."""
        if not isinstance(name, str) or name in self.parts or not copies:
            raise UserError(
                f"'{shown(name)}' cannot be added. Give it a name that the set lacks, and 1 or more copies."
            )
        return self._adding(name, shape, color=color, copies=copies)

    def _adding(self, name: str, shape: cq.Workplane | cq.Shape, *, color: str, copies: int) -> Self:
        return self._with(Shape(part=name, data=_as_step(name, shape), color=color, copies=copies, added=True))


class TicTacThree(Game):
    """Nesting cones, and a board that is the floor of their case."""

    _SET = "tic-tac-three"

    def __init__(
        self,
        *,
        players: int | None = None,
        scale: float | str | None = None,
        cones: sections.Cones | None = None,
        teams: sections.Teams | None = None,
        case: sections.Case | None = None,
        lid: sections.Lid | None = None,
        colors: sections.Colors | None = None,
        card: sections.Card | None = None,
        guide: sections.Guide | None = None,
        own: Sequence[sections.Own] | None = None,
        listing: sections.Listing | None = None,
        printer: sections.Printer | None = None,
        fits: sections.Fits | None = None,
        **others: Any,
    ) -> None:
        """Raises UserError for a bad setting.

        Args:
            players: 2 or 3.
            scale: Multiplies the cones' diameters. Walls and gaps keep their size.
            cones: Their diameters, how many of each a player has, and whether their owners can be felt.
            teams: For each player: a team, such as cat, gnome or fluted, or a mark of their own.
            case: `{"cover": False}` makes a plain board, with no cover or holders.
            lid: The text and the emblem on the cover.
            colors: A name or a hex code for the case and each player.
            card: The main game, the paper and the language of the rules.
            guide: Its language.
            own: STEP, STL, 3MF or OBJ files that replace or add parts.
            listing: What your remix is called, and who made it.
            printer: Its bed, nozzle, material and clearance.
            fits: Millimetres added to one joint. More is looser.
            others: Any other way to write a config's key, such as `**{"lid.text": "Mia"}`.
        """
        super().__init__(
            players=players,
            scale=scale,
            cones=cones,
            teams=teams,
            case=case,
            lid=lid,
            colors=colors,
            card=card,
            guide=guide,
            own=own,
            listing=listing,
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
        guide: sections.Guide | None = None,
        own: Sequence[sections.Own] | None = None,
        listing: sections.Listing | None = None,
        printer: sections.Printer | None = None,
        **others: Any,
    ) -> None:
        """Raises UserError for a bad setting.

        Args:
            lawn: The grid's size, and whether it is printed or made of cords.
            colors: A name or a hex code for the grid and each player.
            card: The paper and the language of the rules.
            guide: Its language.
            own: STEP, STL, 3MF or OBJ files that replace or add parts.
            listing: What your remix is called, and who made it.
            printer: Its bed, nozzle, material and clearance.
            others: Any other way to write a config's key, such as `**{"lawn.size": 600}`.
        """
        super().__init__(
            lawn=lawn, colors=colors, card=card, guide=guide, own=own, listing=listing, printer=printer, **others
        )


def game_for(resolved: Resolved) -> Game:
    kinds = {kind._SET: kind for kind in (TicTacThree, Lawn)}
    return kinds.get(resolved.game.name, Game)._of(resolved)


def resolved_of(game: object) -> Resolved:
    if not isinstance(game, Game):
        raise UserError(
            f"That is a {type(game).__name__}, not a set. Give a TicTacThree, a Lawn, or what load() gives."
        )
    return game._resolved
