"""The few ways in which parts become solids. Chamfers are drawn into profiles, which survives every size."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ttt_models.geometry import cq
from ttt_models.geometry.outline import Outline
from ttt_models.geometry.polygons import Polygon, Region
from ttt_models.geometry.pose import Point


def _wire(outline: Outline, z: float) -> cq.Wire:
    arcs = [[cq.Vector(x, y, z) for x, y in arc] for arc in outline.arcs()]
    edges = []
    for arc, following in zip(arcs, arcs[1:] + arcs[:1], strict=True):
        edges += [cq.Edge.makeThreePointArc(*arc)] if arc[0] != arc[-1] else []  # a sharp corner has no arc
        edges.append(cq.Edge.makeLine(arc[-1], following[0]))
    return cq.Wire.assembleEdges(edges)


def prism(outline: Outline, bottom: float, top: float) -> cq.Workplane:
    return cq.Workplane(obj=cq.Solid.extrudeLinear(_wire(outline, bottom), [], cq.Vector(0, 0, top - bottom)))


def block(*, x: Point, y: Point, z: Point) -> cq.Workplane:
    """From where to where along each axis."""
    corner = cq.Workplane(origin=(x[0], y[0], z[0]))
    return corner.box(x[1] - x[0], y[1] - y[0], z[1] - z[0], centered=False)


def lofted(plans: Iterable[tuple[float, Outline]]) -> cq.Workplane:
    """Through an outline at each height. They must all have the same corners."""
    return cq.Workplane(obj=cq.Solid.makeLoft([_wire(outline, z) for z, outline in plans], ruled=True))


def layered(outline: Outline, levels: Iterable[Point]) -> cq.Workplane:
    """Through one outline, offset by a different amount at each (height, offset)."""
    return lofted((z, outline.offset(offset)) for z, offset in levels)


def revolved(profile: Sequence[Point]) -> cq.Workplane:
    """As on a lathe: through each (radius, height) about the z axis, with flat ends."""
    return cq.Workplane("XZ").polyline([(0, profile[0][1]), *profile, (0, profile[-1][1])]).close().revolve()


def rail(profile: Sequence[Point], *, width: float, x: float = 0.0) -> cq.Workplane:
    """A closed (y, z) profile, drawn out along x."""
    return cq.Workplane("YZ", origin=(x - width / 2, 0, 0)).polyline(list(profile)).close().extrude(width)


def _of_lines(ring: Polygon, z: float) -> cq.Wire:
    return cq.Wire.makePolygon([(x, y, z) for x, y in ring], close=True)


def _of_arcs(strokes: Iterable[Sequence[Point]], z: float) -> cq.Wire:
    edges = []
    for stroke in strokes:
        draw = cq.Edge.makeLine if len(stroke) == 2 else cq.Edge.makeThreePointArc
        edges.append(draw(*(cq.Vector(x, y, z) for x, y in stroke)))
    return cq.Wire.assembleEdges(edges)


def extruded(regions: Iterable[Region], bottom: float, top: float, *, curved: bool = False) -> cq.Workplane:
    """Flat shapes with holes, such as letters. If they are `curved`, runs of short sides become arcs."""
    from ttt_models.geometry import arcs

    if curved:
        wires = [[_of_arcs(ring, bottom) for ring in region] for region in arcs.of(list(regions))]
    else:
        wires = [[_of_lines(ring, bottom) for ring in region] for region in regions]
    rise = cq.Vector(0, 0, top - bottom)
    return cq.Workplane().add([cq.Solid.extrudeLinear(outer, holes, rise) for outer, *holes in wires])


def together(shapes: Iterable[cq.Workplane]) -> cq.Workplane:
    """Many shapes as the one argument of a `union` or `cut`, which is far quicker than a call for each."""
    return cq.Workplane().add([solid for shape in shapes for each in shape for solid in each.Solids()])


def rotated(shape: cq.Workplane, degrees: float) -> cq.Workplane:
    return shape.rotate((0, 0, 0), (0, 0, 1), degrees)


def around(shape: cq.Workplane, count: int) -> cq.Workplane:
    """Copies, evenly round the z axis."""
    return together(rotated(shape, 360 * index / count) for index in range(count))


def upside_down(shape: cq.Workplane, *, top: float) -> cq.Workplane:
    """Turned over about the y axis, to stand on what was at the height `top`."""
    return shape.rotate((0, 0, top / 2), (0, 1, top / 2), 180)


def mirrored(shape: cq.Workplane) -> cq.Workplane:
    """It, and its image across x = 0."""
    return together([shape, shape.mirror("YZ")])


def under_slope(*, x: float, z: float, y: Point, size: float) -> cq.Workplane:
    """A block on the ground, whose top starts at (x, z) and rises along x at 45 degrees for `size`."""
    corners = [(x, 0), (x + size, 0), (x + size, z + size), (x, z)]
    return cq.Workplane("XZ", origin=(0, y[1], 0)).polyline(corners).close().extrude(y[1] - y[0])
