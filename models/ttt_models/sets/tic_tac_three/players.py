"""The two players, and the cones that are each one's."""

from dataclasses import dataclass

from ttt_models.description.scene import Piece
from ttt_models.sets.tic_tac_three.settings import TACTILE
from ttt_models.settings.chosen import Settings

PLAIN, FLUTED = "plain", "fluted"
ROLES = ("player1", "player2")


def size_name(size: int) -> str:
    return f"cone{size + 1}"


@dataclass(frozen=True)
class Player:
    role: str  # their colour
    team: str  # the form of their cones

    def cone(self, size: int) -> Piece:
        return Piece(size_name(size) if self.team == PLAIN else f"{size_name(size)}-{self.team}", self.role)


def players(settings: Settings) -> tuple[Player, Player]:
    return Player(ROLES[0], PLAIN), Player(ROLES[1], FLUTED if settings[TACTILE] else PLAIN)
