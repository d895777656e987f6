"""A boolean that is put off until we know what is wanted of it.

The kernel takes a second to cut a face of some hundred sides into a cone. For an STL the two solids are meshed apart
and the meshes are cut, which takes a fiftieth of that. For a STEP file or a script, `findSolid` has the kernel do it.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ttt_models.geometry import cq

Operation = Literal["cut", "fuse", "intersect"]  # as CadQuery's shapes name them


@dataclass(frozen=True)
class Deferred:
    """It is the first shape, once the second has been cut from it, fused to it or intersected with it."""

    first: Solid
    operation: Operation
    second: Solid

    def findSolid(self) -> cq.Shape:
        """As a workplane gives its own."""
        return getattr(self.first.findSolid(), self.operation)(*self.second.findSolid().Solids())


Solid: TypeAlias = "cq.Workplane | Deferred"
