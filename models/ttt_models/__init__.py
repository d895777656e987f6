"""The sets as CadQuery objects.

    from ttt_models import TicTacThree

    cone = TicTacThree(scale=1.2).part("cone3")

Only the names here are public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ttt_models.errors import UserError

if TYPE_CHECKING:
    from ttt_models.library import Game, Lawn, TicTacThree

__all__ = ["Game", "Lawn", "TicTacThree", "UserError"]


def __getattr__(name: str) -> object:
    """Imported on first use, so that a command which needs none of this starts at once."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.library"), name)
