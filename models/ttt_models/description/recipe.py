"""How a part is made."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ttt_models.errors import PartError, UserError
from ttt_models.geometry import cq


def flaw(shape: cq.Shape, *, loose: bool = False, imported: bool = False) -> str:
    """Why a shape cannot be a part, if it cannot."""
    count = len(shape.Solids())
    if count == 0:
        return "it is empty: it holds no solid. Extrude or revolve it, and check that no cut removed it all"
    if count > 1 and not loose:
        return f"it is {count} separate solids. Join them with union(), and make sure that they overlap"
    if not imported and not shape.isValid():
        return "CadQuery says that it is not valid. Look for an outline that crosses itself, or a fillet too large"
    return ""


@dataclass(frozen=True, repr=False)
class Recipe:
    """A function, and the sizes to call it with. A part is modelled again only when its recipe changes."""

    builder: Callable[[Any], cq.Workplane]
    sizes: object  # frozen, and holding only what this part depends on
    loose: bool = False  # it may be several solids, as letters are
    imported: bool = False  # only its mesh is judged: the kernel's own test takes as long as its edges squared

    @property
    def name(self) -> str:
        return f"{self.builder.__module__}.{self.builder.__qualname__}"

    def __repr__(self) -> str:
        """The same in every run, so that a later build can tell an unchanged part."""
        return f"{self.name}({self.sizes!r})"

    def solid(self) -> cq.Shape:
        try:
            made = cq.Compound.makeCompound(self.builder(self.sizes).findSolid().Solids())
        except UserError:
            raise
        except Exception as error:
            raise PartError(f"{self.name} raised {type(error).__name__}: {error}") from error
        if problem := flaw(made, loose=self.loose, imported=self.imported):
            raise PartError(f"{self.name} gave a shape that cannot be printed: {problem}.")
        return made if self.loose else made.Solids()[0]
