"""How a part is made."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from ttt_models.errors import PartError, UserError
from ttt_models.geometry import cq
from ttt_models.geometry.deferred import Deferred, Solid


def _is_valid(shape: cq.Shape) -> bool:
    """As `shape.isValid()`, on all of the kernel's threads."""
    from OCP.BRepCheck import BRepCheck_Analyzer

    return BRepCheck_Analyzer(shape.wrapped, theIsParallel=True).IsValid()


def flaw(shape: cq.Shape, *, loose: bool = False, imported: bool = False) -> str:
    """Why a shape cannot be a part, if it cannot."""
    count = len(shape.Solids())
    if count == 0:
        return "it is empty: it holds no solid. Extrude or revolve it, and check that no cut removed it all"
    if count > 1 and not loose:
        return f"it is {count} separate solids. Join them with union(), and make sure that they overlap"
    if not imported and not _is_valid(shape):
        return "CadQuery says that it is not valid. Look for an outline that crosses itself, or a fillet too large"
    return ""


@dataclass(frozen=True, repr=False)
class Recipe:
    """A function, and the sizes to call it with. A part is modelled again only when its recipe changes."""

    builder: Callable[[Any], Solid]
    sizes: object  # frozen, and holding only what this part depends on
    loose: bool = False  # it may be several solids, as letters are
    imported: bool = False  # only its mesh is judged: the kernel's own test takes as long as its edges squared
    less: Recipe | None = None  # what is cut from it afterwards, so that a change to that does not make it again

    @property
    def name(self) -> str:
        return f"{self.builder.__module__}.{self.builder.__qualname__}"

    def __repr__(self) -> str:
        """The same in every run, so that a later build can tell an unchanged part."""
        return f"{self.name}({self.sizes!r})" + (f" less {self.less!r}" if self.less else "")

    @property
    def uncut(self) -> Recipe:
        return replace(self, less=None)

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except UserError:
            raise
        except Exception as error:
            raise PartError(f"{self.name} raised {type(error).__name__}: {error}") from error

    def drawn(self) -> Solid:
        """As its function gives it, with nothing cut from it yet."""
        with self._blamed():
            return self.builder(self.sizes)

    def finished(self, drawn: Solid) -> cq.Shape:
        with self._blamed():
            made = cq.Compound.makeCompound(drawn.findSolid().Solids())
        if problem := flaw(made, loose=self.loose, imported=self.imported):
            raise PartError(f"{self.name} gave a shape that cannot be printed: {problem}.")
        return made if self.loose else made.Solids()[0]

    def solid(self) -> cq.Shape:
        drawn = self.drawn()
        return self.finished(Deferred(drawn, "cut", self.less.drawn()) if self.less else drawn)
