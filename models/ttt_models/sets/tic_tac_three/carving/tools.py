"""Three ways to carve: cut a profile as on a lathe, punch a drawing, or wrap a skin of your own round the cone."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import shapely

from ttt_models.geometry import cq
from ttt_models.geometry.pose import Point, Vector
from ttt_models.geometry.solids import block, rotated
from ttt_models.sets.tic_tac_three.carving import sketch
from ttt_models.sets.tic_tac_three.carving.blank import Blank
from ttt_models.sets.tic_tac_three.carving.sketch import CLIMB, Drawing
from ttt_models.sets.tic_tac_three.parts.cone import hollow, lathed, solid, stepped
from ttt_models.sets.tic_tac_three.sizes.cones import TIP_RADIUS

__all__ = ["faceted", "lathed", "raised", "ring", "striped", "sunk", "wrapped"]

UNDER = 0.06  # what is raised stays this far inside the flank, so that no two faces coincide


def striped(cone: Blank) -> cq.Workplane:
    """A cone with room for a face, and stripes above that for fingers to hold."""
    return lathed(
        cone, [cone.at(cone.foot / 2), *stepped(cone, cone.stripes)]
    )  # the rim is a face of its own, and stays round


def ring(profile: Sequence[Point]) -> cq.Workplane:
    return cq.Workplane("XZ").polyline(list(profile)).close().revolve(clean=False)


def _punches(cone: Blank, section: Drawing) -> list[cq.Solid]:
    way = cq.Vector(0, -math.cos(CLIMB), math.sin(CLIMB)) * ((cone.radius + 2) / math.cos(CLIMB))

    def wire(edge: shapely.LinearRing) -> cq.Wire:
        return cq.Wire.makePolygon([(x, 0, y / math.cos(CLIMB)) for x, y in edge.coords])

    areas = shapely.get_parts(section)
    return [cq.Solid.extrudeLinear(wire(area.exterior), list(map(wire, area.interiors)), way) for area in areas]


def _on_both_sides(cone: Blank, solid: cq.Workplane, carve: Callable[[cq.Shape], cq.Shape]) -> cq.Workplane:
    """So that both players see it. Carving is slow, so the front half is carved, and then copied for the back."""
    far = 2 * cone.height
    front = carve(solid.intersect(block(x=(-far, far), y=(-far, 0), z=(-1, far)), clean=False).findSolid())
    skin = [
        face
        for face in front.Faces()
        if any(abs(corner.Y) > 1e-4 for corner in face.Vertices()) or face.Center().y < -1e-4
    ]
    back = cq.Compound.makeCompound(skin).rotate((0, 0, 0), (0, 0, 1), 180).Faces()
    return cq.Workplane(obj=cq.Solid.makeSolid(cq.Shell.makeShell([*skin, *back])))


def sunk(cone: Blank, solid: cq.Workplane, drawing: Drawing) -> cq.Workplane:
    """With a drawing cut into its flank."""
    section = sketch.printable(cone, sketch.end_on(cone, drawing))
    if section.is_empty:
        return solid
    low, high = -cone.radius, cone.tip_centre
    core = rotated(ring([(0, low), cone.at(low, cone.depth), cone.at(high, cone.depth), (0, high)]), 90).findSolid()
    outside_core = cq.Compound.makeCompound(_punches(cone, section)).cut(core)
    return _on_both_sides(cone, solid, lambda front: front.cut(*outside_core.Solids()))


def raised(cone: Blank, solid: cq.Workplane, drawing: Drawing, *, top: float) -> cq.Workplane:
    """With a drawing that stands out again to the flank, where that has been cut away up to the `top`."""
    section = sketch.printable(cone, sketch.end_on(cone, drawing), sunk=False)
    if section.is_empty:
        return solid
    low, inner = cone.foot / 2, cone.depth + 0.2
    layer = ring([cone.at(low, inner), cone.at(low, UNDER), cone.at(top, UNDER), cone.at(top, inner)])
    standing = layer.findSolid().intersect(*_punches(cone, section))
    return _on_both_sides(cone, solid, lambda front: front.fuse(*standing.Solids()))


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

    It is given the foot, the tip and the hollow.
    """
    foot = ring([(0, 0), cone.at(0), cone.at(cone.foot), (0, cone.foot)])
    under = cone.brow - 0.4
    stripes = [(0, under - 1), cone.at(under - 1, 0.9), cone.at(under), *stepped(cone, cone.stripes)]
    tip = solid(cone, stripes) if with_stripes else cq.Workplane(origin=(0, 0, cone.tip_centre)).sphere(TIP_RADIUS)
    return foot.union(tip.add(skin), clean=False).cut(hollow(cone), clean=False)
