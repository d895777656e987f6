"""The sets. Each package here is one, and its module `game` has a `GameSet` called `GAME`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from ttt_models.description.design import GameSet

DEFAULT_SET = "tic-tac-three"


@cache
def games() -> dict[str, GameSet]:
    """Every set by name, the default first."""
    found = [import_module(f"{__name__}.{module.name}.game").GAME for module in iter_modules(__path__)]
    return {game.name: game for game in sorted(found, key=lambda game: game.name != DEFAULT_SET)}
