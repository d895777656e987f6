"""Three ways to carve: cut a profile as on a lathe, punch a drawing, or wrap a skin of your own round the cone."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import shapely

from ttt_models.geometry import cq
from ttt_models.geometry.deferred import Deferred, Solid
from ttt_models.geometry.pose import Point, Vector
from ttt_models.geometry.solids import around
from ttt_models.sets.tic_tac_three.carving import sketch
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.sketch import CLIMB, Drawing
from ttt_models.sets.tic_tac_three.parts.cone import solid, stepped
from ttt_models.sets.tic_tac_three.sizes.cones import TIP_RADIUS

__all__ = ["faceted", "lathed", "raised", "ring", "striped", "sunk", "wrapped"]

UNDER = 0.06  # what is raised stays this far inside the flank, so that no two faces coincide
OFF_CENTRE = 0.1  # a punch starts this far from the axis, so that the front one does not touch the back one


def lathed(cone: Blank, flank: Iterable[Point] = ()) -> cq.Workplane:
    """With its rim and tip, and these points between them."""
    return solid(cone, [(0.0, 0.0), cone.at(0), *flank])


def striped(cone: Blank) -> cq.Workplane:
    """A cone with room for a face, and stripes above that for fingers to hold."""
    return lathed(cone, stepped(cone, cone.stripes))


def ring(profile: Sequence[Point]) -> cq.Workplane:
    return cq.Workplane("XZ").polyline(list(profile)).close().revolve(clean=False)


def _punches(cone: Blank, section: Drawing) -> cq.Workplane:
    """Through the front and the back, so that it shows across the table."""
    way = cq.Vector(0, -math.cos(CLIMB), math.sin(CLIMB)) * ((cone.radius + 2) / math.cos(CLIMB))
    start = way.normalized() * OFF_CENTRE

    def wire(edge: shapely.LinearRing) -> cq.Wire:
        return cq.Wire.makePolygon([(x, start.y, start.z + y / math.cos(CLIMB)) for x, y in edge.coords])

    areas = shapely.get_parts(section)
    front = [cq.Solid.extrudeLinear(wire(area.exterior), list(map(wire, area.interiors)), way) for area in areas]
    return around(cq.Workplane().add(front), 2)


def sunk(cone: Blank, solid: Solid, drawing: Drawing) -> Solid:
    """With a drawing cut into its flank."""
    section = sketch.printable(cone, sketch.end_on(cone, drawing))
    if section.is_empty:
        return solid
    low, high = -cone.radius, cone.tip_centre
    core = ring([(0, low), cone.at(low, cone.depth), cone.at(high, cone.depth), (0, high)])
    return Deferred(solid, "cut", Deferred(_punches(cone, section), "cut", core))


def raised(cone: Blank, solid: Solid, drawing: Drawing, *, top: float) -> Solid:
    """With a drawing that stands out again to the flank, where that has been cut away up to the `top`."""
    section = sketch.printable(cone, sketch.end_on(cone, drawing), sunk=False)
    if section.is_empty:
        return solid
    low, inner = cone.foot / 2, cone.depth + 0.2
    layer = ring([cone.at(low, inner), cone.at(low, UNDER), cone.at(top, UNDER), cone.at(top, inner)])
    return Deferred(solid, "fuse", Deferred(layer, "intersect", _punches(cone, section)))


def faceted(rings: Sequence[Sequence[Vector]]) -> cq.Solid:
    """A solid of triangles through rings of as many points each, the lowest first."""
    faces: list[Sequence[Vector]] = [rings[0][::-1], rings[-1]]
    for low, high in pairwise(rings):
        for index in range(len(low)):
            after = (index + 1) % len(low)
            a, b = (index, after) if index % 2 else (after, index)  # mirrored, so that a zigzag is symmetric
            faces += [(low[a], low[b], high[b]), (low[a], high[b], high[a])]
    shell = cq.Shell.makeShell([cq.Face.makeFromWires(cq.Wire.makePolygon(face, close=True)) for face in faces])
    return cq.Solid.makeSolid(shell)


def wrapped(cone: Blank, skin: cq.Solid, *, with_stripes: bool = False) -> cq.Workplane:
    """A solid of your own that starts inside the foot and ends inside the tip, or just above the face.

    It is given the foot and the tip.
    """
    foot = ring([(0, 0), cone.at(0), cone.at(cone.foot), (0, cone.foot)])
    under = cone.brow - 0.4
    stripes = [(0, under - 1), cone.at(under - 1, 0.9), cone.at(under), *stepped(cone, cone.stripes)]
    tip = solid(cone, stripes) if with_stripes else cq.Workplane(origin=(0, 0, cone.tip_centre)).sphere(TIP_RADIUS)
    return foot.union(tip.add(skin), clean=False)
