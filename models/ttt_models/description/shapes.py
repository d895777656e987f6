"""A maker's file once it is read: a STEP file's solid or a mesh, with the same few methods. It loads CadQuery."""

import re
from dataclasses import dataclass

import cadquery as cq
import numpy as np
import trimesh
from manifold3d import Manifold, OpType

from ttt_models.description.placing import NEAR, Bulk, Turn
from ttt_models.errors import BadValue
from ttt_models.geometry import meshes, step

MOST_SOLIDS, TOUCHING = 50, 1e-3  # of a STEP file that are joined, and how near they must be
# The air in a drawn hollow is shifted each of these ways, so that it overlaps the walls and reaches the bed.
OVERLAPS = 2 * NEAR * np.array([(0, 0, 0), (0, 0, 1), (1, 0, -1), (-1, 0, -1), (0, 1, -1), (0, -1, -1)])
FACETS = (0.01, 0.4)  # how far they stray from a solid, and the angle between two


def _apart(count: int) -> BadValue:
    return BadValue(f"is {count} bodies that do not touch. Join them, or export just the one that you mean")


@dataclass(frozen=True)
class Exact:
    solid: cq.Shape

    @staticmethod
    def read(data: bytes) -> tuple["Exact", str]:
        """In millimetres, and the unit that it was in."""
        try:
            read = step.read(data)
        except ValueError:
            raise BadValue("cannot be read as STEP. Export it again, as AP214 or AP242") from None
        closed = (cq.Solid.makeSolid(shell) for shell in read.Shells() if shell.wrapped.Closed())
        if not (solids := read.Solids() or list(closed)):
            raise BadValue("holds only surfaces or sketches. Make it a solid body, and export that")
        if 1 < len(solids) <= MOST_SOLIDS:
            solids = solids[0].fuse(*solids[1:], tol=TOUCHING).clean().Solids()
        if len(solids) > 1:
            raise _apart(len(solids))
        return Exact(solids[0]), "inch" if re.search(rb"(?i)CONVERSION_BASED_UNIT\s*\(\s*'INCH", data) else "mm"

    def triangles(self) -> np.ndarray:
        corners, faces = self.solid.copy().tessellate(*FACETS)
        return np.array([corner.toTuple() for corner in corners])[faces]

    def bulk(self) -> Bulk:
        box, centre = self.solid.BoundingBox(), cq.Shape.centerOfMass(self.solid).toTuple()
        return Bulk(np.array([(box.xmin, box.ymin, box.zmin), (box.xmax, box.ymax, box.zmax)]), np.array(centre))

    def turned(self, turn: Turn) -> "Exact":
        return Exact(self.solid.rotate((0, 0, 0), *turn)) if turn.degrees else self

    def moved(self, shift: np.ndarray) -> "Exact":
        return Exact(self.solid.translate(cq.Vector(*shift)))

    def hollowed(self, hollow: cq.Shape) -> list[cq.Solid]:
        """The pieces that are left, once any hollow of its own is filled and this one is cut."""
        solid = self.solid.copy()
        box = solid.BoundingBox()
        air = cq.Solid.makeBox(box.xlen + 2, box.ylen + 2, box.zlen + 1, (box.xmin - 1, box.ymin - 1, 0)).cut(solid)
        under = [each for each in air.Solids() if each.BoundingBox().zmin < NEAR and each.BoundingBox().zmax < box.zmax]
        return (solid.fuse(*under, glue=True) if under else solid).cut(hollow).Solids()


@dataclass(frozen=True)
class Faceted:
    solid: Manifold

    @staticmethod
    def of(mesh: trimesh.Trimesh) -> tuple["Faceted", list[str]]:
        """And the faults that it had."""
        solid, faults = meshes.mended(mesh)
        if len(bodies := meshes.bodies(solid)) != 1:
            raise _apart(len(bodies)) if bodies else BadValue("has no thickness. Make it a solid body, and export that")
        return Faceted(bodies[0]), faults

    def triangles(self) -> np.ndarray:
        return meshes.triangles(self.solid)

    def bulk(self) -> Bulk:
        centre = trimesh.triangles.mass_properties(self.triangles(), skip_inertia=True).center_mass
        return Bulk(np.reshape(self.solid.bounding_box(), (2, 3)), centre)

    def turned(self, turn: Turn) -> "Faceted":
        return Faceted(self.solid.transform(np.column_stack([turn.of(np.eye(3)).T, np.zeros(3)])))

    def moved(self, shift: np.ndarray) -> "Faceted":
        return Faceted(self.solid.translate(shift))

    def hollowed(self, hollow: Manifold) -> list[Manifold]:
        """Likewise. The air is found from just above the bed, as a mesh's foot is seldom quite flat."""
        low, high = self.bulk().bounds
        air = Manifold.cube(high - low + 2).translate((low[0] - 1, low[1] - 1, NEAR)) - self.solid
        filled = self.solid
        for pocket in meshes.bodies(air):
            _, _, bottom, _, _, top = pocket.bounding_box()
            if bottom < 2 * NEAR < top < high[2]:
                plug = Manifold.batch_boolean(list(map(pocket.translate, OVERLAPS)), OpType.Add)  # to leave no seam
                filled += plug.trim_by_plane((0, 0, 1), 0)
        return meshes.bodies(filled - hollow)
