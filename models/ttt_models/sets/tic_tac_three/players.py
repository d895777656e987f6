"""The two players, and the cones that are each one's."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from ttt_models.description.design import Paint
from ttt_models.description.recipe import Recipe
from ttt_models.description.scene import Piece
from ttt_models.sets.tic_tac_three import teams
from ttt_models.sets.tic_tac_three.carving.blank import Blank, blank, hollowed
from ttt_models.sets.tic_tac_three.carving.paint import Painter, whatever_is_sunk
from ttt_models.sets.tic_tac_three.carving.sketch import Drawing, clearest
from ttt_models.sets.tic_tac_three.parts import cone
from ttt_models.sets.tic_tac_three.settings import DIAMETERS, TACTILE, TEAMS
from ttt_models.sets.tic_tac_three.sizes.cones import Cone
from ttt_models.sets.tic_tac_three.teams import FLUTED, PLAIN
from ttt_models.settings.chosen import Settings
from ttt_models.settings.own import OWN
from ttt_models.settings.schema import PLAYERS

ROLES = tuple(PLAYERS.values())
SIZE_NAMES = {2: ("small", "large"), 3: ("small", "medium", "large"), 4: ("small", "medium", "large", "giant")}


def size_name(size: int) -> str:
    return f"cone{size + 1}"


@dataclass(frozen=True)
class Player:
    role: str  # their colour
    team: str  # the form of their cones, as their files are named
    mark: str = ""  # if their team is a mark of their own
    marked_by: int = 0  # the first player who chose that mark
    apart: tuple[str, ...] = ()  # sizes of which a maker has drawn one for this player, and not for their team-mate

    @property
    def banded(self) -> bool:
        """Whether their cones have the plain cone's bands."""
        return self.team in (PLAIN, FLUTED)

    def cone(self, size: int) -> Piece:
        name = size_name(size) if self.team == PLAIN else f"{size_name(size)}-{self.team}"
        return Piece(f"{name}-{self.role}" if size_name(size) in self.apart else name, self.role)

    @property
    def _file(self) -> ModuleType:
        return import_module(f"{__package__}.carving.marks" if self.mark else f"{teams.__name__}.{self.team}")

    @property
    def has_face(self) -> bool:
        """Or a mark. A team that is alike all round paints itself, and has no faces."""
        return not self.banded and (hasattr(self._file, "faces") or not hasattr(self._file, "painted"))

    @property
    def face_is_raised(self) -> bool:
        return getattr(self._file, "RAISED", False)

    def face(self, cone: Blank) -> Drawing | None:
        """The one that this cone gets, if its team has faces to choose from. It is empty if none can print."""
        if self.banded or not hasattr(self._file, "faces"):
            return None
        return clearest(cone, self._file.faces, sunk=not self.face_is_raised)

    def recipe(self, size: Cone, settings: Settings) -> Recipe:
        if self.team == PLAIN:
            return Recipe(cone.build, size)
        outside, hollow = blank(size, settings), Recipe(cone.hollow, hollowed(size, settings))
        return Recipe(self._file.build, self._file.Marked(outside, self.mark) if self.mark else outside, less=hollow)

    def paint(self, size: Cone, settings: Settings) -> Paint | None:
        if self.team == PLAIN:
            return None
        chosen = getattr(self._file, "painted", whatever_is_sunk)
        return Paint(role="faces", covers=Painter(blank(size, settings), chosen), in_shadow=chosen is whatever_is_sunk)


def _drawn_for(role: str, settings: Settings) -> tuple[str, ...]:
    """The sizes of which a maker has drawn a cone for this player alone."""
    words = {
        word for shape in settings[OWN] if shape.role == role and not shape.added for word in shape.part.split("-")
    }
    sizes = enumerate(SIZE_NAMES[len(settings[DIAMETERS])])
    return tuple(size_name(size) for size, word in sizes if words & {size_name(size), word})


def players(settings: Settings) -> tuple[Player, ...]:
    chosen = [settings[each] for each in TEAMS]
    if settings[TACTILE] and chosen[1] == PLAIN:
        chosen[1] = FLUTED

    def player(role: str, team: str) -> Player:
        apart = _drawn_for(role, settings) if chosen[0] == chosen[1] else ()
        if team in teams.NAMES:
            return Player(role, team, apart=apart)
        number = chosen.index(team) + 1
        return Player(role, f"mark{number}", mark=team, marked_by=number, apart=apart)

    return tuple(map(player, ROLES, chosen))
