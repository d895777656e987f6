"""Every size of the set."""

from dataclasses import dataclass

from ttt_models.description.scene import Cord
from ttt_models.sets.lawn.settings import GRID
from ttt_models.sets.lawn.sizes import corded, printed, tokens
from ttt_models.sets.lawn.sizes.tokens import Carrier, Token
from ttt_models.settings.chosen import Settings

LINE = 16.0  # of a cell's side that its lines take, near enough to size the pieces by for either grid


@dataclass(frozen=True, kw_only=True)
class Sizes:
    grid: printed.Grid | corded.Grid
    token: Token
    carrier: Carrier | None

    @property
    def cell(self) -> float:
        return self.grid.pitch - LINE

    @property
    def cords(self) -> tuple[Cord, ...]:
        return self.grid.cords if isinstance(self.grid, corded.Grid) else ()


def sized(settings: Settings) -> Sizes:
    grid = corded.sized(settings) if settings[GRID] == "cord" else printed.sized(settings)
    token = tokens.sized(settings, grid.pitch - LINE)
    return Sizes(grid=grid, token=token, carrier=tokens.carrier(settings, token))
