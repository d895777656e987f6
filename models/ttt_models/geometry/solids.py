"""The few ways in which parts become solids. Chamfers are drawn into profiles, so no edge is ever selected."""

from collections.abc import Iterable, Sequence

import cadquery as cq

from ttt_models.geometry.lettering import Glyph
from ttt_models.geometry.outline import Outline
from ttt_models.geometry.pose import Point

Arc = tuple[Point, Point]  # in a profile: a point on the way, and the end


def wire(outline: Outline, z: float = 0.0) -> cq.Wire:
    arcs = [[cq.Vector(x, y, z) for x, y in arc] for arc in outline.arcs()]
    edges = []
    for arc, following in zip(arcs, arcs[1:] + arcs[:1], strict=True):
        edges += [cq.Edge.makeThreePointArc(*arc), cq.Edge.makeLine(arc[-1], following[0])]
    return cq.Wire.assembleEdges(edges)


def layered(outline: Outline, levels: Iterable[Point]) -> cq.Solid:
    """A solid whose plan is `outline`, offset by a different amount at each (height, offset) of `levels`."""
    return cq.Solid.makeLoft([wire(outline.offset(offset), z) for z, offset in levels], ruled=True)


def revolved(profile: Sequence[Point | Arc]) -> cq.Solid:
    """A closed (radius, height) profile turned about the z axis."""
    path = cq.Workplane("XZ")
    for index, (first, second) in enumerate(profile):
        if isinstance(first, tuple) and isinstance(second, tuple):
            path = path.threePointArc(first, second)
        else:
            assert not isinstance(first, tuple) and not isinstance(second, tuple)
            path = path.lineTo(first, second) if index else path.moveTo(first, second)
    face = cq.Face.makeFromWires(path.close().wires().val())  # type: ignore[arg-type]
    return cq.Solid.revolve(face, 360, (0, 0, 0), (0, 0, 1))


def rail(profile: Iterable[Point], length: float) -> cq.Solid:
    """A closed (x, height) profile drawn out along y, centred on y = 0."""
    outline = cq.Wire.makePolygon([(x, -length / 2, z) for x, z in profile], close=True)
    return cq.Solid.extrudeLinear(outline, [], cq.Vector(0, length, 0))


def around(solid: cq.Shape, angles: Iterable[float]) -> list[cq.Shape]:
    return [solid.rotate((0, 0, 0), (0, 0, 1), angle) for angle in angles]


def letters(glyphs: Iterable[Glyph], bottom: float, top: float) -> list[cq.Solid]:
    solids = []
    for glyph in glyphs:
        outer, *holes = (cq.Wire.makePolygon([(x, y, bottom) for x, y in ring], close=True) for ring in glyph)
        solids.append(cq.Solid.extrudeLinear(outer, holes, cq.Vector(0, 0, top - bottom)))
    return solids
