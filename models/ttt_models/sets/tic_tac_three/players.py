"""The players, and the cones that are each one's."""

import re
from dataclasses import dataclass
from importlib import import_module

from ttt_models.description.design import Paint
from ttt_models.description.recipe import Recipe
from ttt_models.description.scene import Piece
from ttt_models.errors import UserError
from ttt_models.sets.tic_tac_three import teams
from ttt_models.sets.tic_tac_three.carving import marks
from ttt_models.sets.tic_tac_three.carving.blank import Blank, blank, hollowed
from ttt_models.sets.tic_tac_three.carving.paint import Painter, whatever_is_sunk
from ttt_models.sets.tic_tac_three.carving.sketch import Drawing, clearest
from ttt_models.sets.tic_tac_three.carving.team import Team
from ttt_models.sets.tic_tac_three.parts import cone
from ttt_models.sets.tic_tac_three.settings import DIAMETERS, PLAYER_COUNT, TACTILE, TEAMS
from ttt_models.sets.tic_tac_three.sizes.cones import Cone
from ttt_models.sets.tic_tac_three.teams import BY_TOUCH, FLUTED, PLAIN
from ttt_models.settings.chosen import Settings
from ttt_models.settings.own import OWN
from ttt_models.settings.schema import PLAYERS

SIZE_NAMES = {2: ("small", "large"), 3: ("small", "medium", "large"), 4: ("small", "medium", "large", "giant")}


def size_name(size: int) -> str:
    return f"cone{size + 1}"


@dataclass(frozen=True)
class Player:
    number: int  # from 1
    team: str  # the form of their cones, as their files are named
    mark: str = ""  # if their team is a mark of their own
    marked_by: int = 0  # the first player who chose that mark
    apart: tuple[str, ...] = ()  # sizes of which a maker has drawn one for this player, and not for their team-mates
    redrawn: bool = False  # any of their cones is a maker's own

    @property
    def role(self) -> str:
        """Their colour."""
        return PLAYERS[self.number]

    @property
    def banded(self) -> bool:
        """Whether their cones have the plain cone's bands."""
        return self.team in (PLAIN, FLUTED)

    def cone(self, size: int) -> Piece:
        name = size_name(size) if self.team == PLAIN else f"{size_name(size)}-{self.team}"
        return Piece(f"{name}-{self.role}" if size_name(size) in self.apart else name, self.role)

    @property
    def carving(self) -> Team:
        if self.mark or self.team == PLAIN:
            return Team(build=marks.build if self.mark else cone.build)
        try:
            return import_module(f"{teams.__name__}.{self.team}").TEAM
        except AttributeError as error:
            if error.name != "TEAM":
                raise
            raise UserError(f"teams/{self.team}.py has no TEAM. End it as docs/extending.md shows.") from None

    @property
    def has_face(self) -> bool:
        """Or a mark. A team that is alike all round has none."""
        return bool(self.mark or self.carving.faces)

    def face(self, cone: Blank) -> Drawing | None:
        """The one that this cone gets, if its team has faces to choose from. It is empty if none can print."""
        team = self.carving
        return clearest(cone, team.faces, sunk=not team.raised) if team.faces else None

    def recipe(self, size: Cone, settings: Settings) -> Recipe:
        if self.team == PLAIN:
            return Recipe(cone.build, size)
        outside, hollow = blank(size, settings), Recipe(cone.hollow, hollowed(size, settings))
        return Recipe(self.carving.build, marks.Marked(outside, self.mark) if self.mark else outside, less=hollow)

    def paint(self, size: Cone, settings: Settings) -> Paint | None:
        if self.team == PLAIN:
            return None
        chosen = self.carving.painted
        return Paint(role="faces", covers=Painter(blank(size, settings), chosen), in_shadow=chosen is whatever_is_sunk)


def _drawn_for(number: int, team: str, settings: Settings, *, alone: bool) -> tuple[str, ...]:
    """The sizes of which a maker has drawn a cone for this player, by any name that its part has."""
    whose = (number,) if alone else (number, 0)
    names = [shape.part for shape in settings[OWN] if shape.player in whose and not shape.added]

    def is_drawn(name: str, word: str) -> bool:
        pattern = f"(tic-tac-three-)?({name}(-{team})?(-{PLAYERS[number]})?|{word}(-cone)?)(-space)?"
        return any(re.fullmatch(pattern, each) for each in names)

    sizes = enumerate(SIZE_NAMES[len(settings[DIAMETERS])])
    return tuple(size_name(size) for size, word in sizes if is_drawn(size_name(size), word))


def players(settings: Settings) -> tuple[Player, ...]:
    chosen = [settings[each] for each in TEAMS[: settings[PLAYER_COUNT]]]
    if settings[TACTILE]:
        chosen = [by_touch if team == PLAIN else team for team, by_touch in zip(chosen, BY_TOUCH, strict=False)]

    def player(number: int, choice: str) -> Player:
        marked_by = 0 if choice in teams.NAMES else chosen.index(choice) + 1
        team, mark = (f"mark{marked_by}", choice) if marked_by else (choice, "")
        apart = _drawn_for(number, team, settings, alone=True) if chosen.count(choice) > 1 else ()
        redrawn = bool(_drawn_for(number, team, settings, alone=False))
        return Player(number, team, mark=mark, marked_by=marked_by, apart=apart, redrawn=redrawn)

    return tuple(player(number, choice) for number, choice in enumerate(chosen, 1))
