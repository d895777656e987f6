"""The meshes of one set, laid out for checking."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import singledispatch
from itertools import product

from manifold3d import Manifold

from ttt_gen.checks.result import Result
from ttt_gen.measure import surface
from ttt_gen.measure.body import Body, Load, Placed, arrays
from ttt_gen.measure.remembering import remembered
from ttt_models.description.requirements import Between, Requirement
from ttt_models.description.scene import Piece, Pieces, Zone
from ttt_models.description.specification import Specification
from ttt_models.geometry.pose import Vector
from ttt_models.physics import printing


class BrokenMesh(Exception):
    """A part encloses no volume, so nothing that involves it can be measured."""


@remembered(32)
def _inside(piece: Placed, zone: Zone) -> Manifold:
    return Placed(piece.body, zone.pose.inverse() @ piece.pose).solid ^ Manifold.cube(zone.size, True)


@dataclass(frozen=True)
class Meshes:
    spec: Specification
    load: Load  # by part name; it may wait for the part to be modelled

    @property
    def overextrusion(self) -> float:
        return printing.overextrusion(self.spec.printer.clearance)

    def body(self, part: str) -> Body:
        body = self.load(part)
        if body.solid.is_empty():
            raise BrokenMesh(part)
        return body

    def placed(self, piece: Piece) -> Placed:
        return Placed(self.body(piece.part), piece.pose)

    def inside(self, piece: Piece, zone: Zone) -> Manifold:
        """What of a piece lies in a zone, in that zone's frame."""
        return _inside(self.placed(piece), zone)

    def pairs(self, requirement: Between) -> list[tuple[Placed, Placed]]:
        return list(product(map(self.placed, requirement.moving), map(self.placed, requirement.fixed)))

    def grams(self, pieces: Pieces) -> float:
        printer = self.spec.printer
        plastic = sum(surface.plastic(self.body(piece.part), printer.nozzle, printer.layer_height) for piece in pieces)
        return printer.material.density * plastic


@singledispatch
def measure(requirement: Requirement, meshes: Meshes) -> Iterator[Result]:
    """The results of one requirement. Each kind registers its own way of measuring."""
    raise NotImplementedError(type(requirement))


def middle(solid: Manifold) -> Vector | None:
    """The point of a solid's largest lump that is nearest that lump's centre, which for a ring is in the air."""
    if solid.is_empty():
        return None
    points = arrays(max(solid.decompose(), key=Manifold.volume))[0]
    return tuple(points[((points - points.mean(axis=0)) ** 2).sum(axis=1).argmin()].tolist())
