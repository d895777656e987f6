"""CadQuery itself, imported when it is first used.

It takes seconds to load, and reading a config or checking a folder never needs it. So a part's module says
`from ttt_models.geometry import cq`, with `from __future__ import annotations`, in place of `import cadquery as cq`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cadquery import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name.startswith("__"):  # the import system's own questions
            raise AttributeError(name)
        return getattr(import_module("cadquery"), name)
