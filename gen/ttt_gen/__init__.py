"""Checks a set, and writes its files.

    import ttt_gen

    ttt_gen.build(ttt_gen.load("mini", printer="p1s"), "out/mini")

Only the names here are public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ttt_gen.library import ChecksFailed, build, check, load, release

__all__ = ["ChecksFailed", "build", "check", "load", "release"]


def __getattr__(name: str) -> object:
    """Imported on first use, so that a command which needs none of this starts at once."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.library"), name)
