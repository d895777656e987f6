"""Flat drawings for the guide, as the numbers that its SVG needs. Their y runs down the page."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold

from ttt_gen.measure.body import Load, Placed
from ttt_gen.measure.pairs import cropped
from ttt_models.description.guide import Section
from ttt_models.description.requirements import Gap
from ttt_models.description.scene import Pieces
from ttt_models.geometry.pose import Point


@dataclass(frozen=True)
class Dimension:
    start: Point
    end: Point
    value: float


@dataclass(frozen=True)
class Drawing:
    section: Section
    shapes: list[tuple[str, str, str]]  # a part's name, its colour role and its SVG path
    dimensions: list[Dimension]


def path(rings: Iterable[Iterable[Point]], digits: int = 2) -> str:
    return "".join("M" + " ".join(f"{x:.{digits}f},{-y:.{digits}f}" for x, y in ring) + "Z" for ring in rings)


def shadow(placed: Placed) -> str:
    return path(placed.solid.project().simplify(0.1).to_polygons(), 1)


def _cut(solid: Manifold, cut: Section) -> CrossSection:
    return solid.transform(np.array(cut.frame.inverse())).slice(0) ^ CrossSection.square(cut.size, True)


def _narrowest(gap: Gap, cut: Section, load: Load) -> Dimension | None:
    """The joint's own requirement says which pieces to measure between, and where."""

    def outline(pieces: Pieces) -> shapely.Geometry:
        solids = (cropped(Placed(load(piece.part), piece.pose).solid, gap.within, gap.without) for piece in pieces)
        return shapely.GeometryCollection([shapely.LinearRing(r) for s in solids for r in _cut(s, cut).to_polygons()])

    line = shapely.shortest_line(outline(gap.fixed), outline(gap.moving))
    if line is None:  # a maker's own shape may not be there at all
        return None
    (ax, ay), (bx, by) = line.coords
    return Dimension((ax, -ay), (bx, -by), line.length)


def section(cut: Section, load: Load) -> Drawing:
    wider = replace(cut, size=(1.1 * cut.size[0], 1.1 * cut.size[1]))  # so that no outline runs along the frame
    shapes = [
        (piece.part, piece.color, path(_cut(Placed(load(piece.part), piece.pose).solid, wider).to_polygons()))
        for piece in cut.pieces
    ]
    return Drawing(cut, shapes, list(filter(None, (_narrowest(gap, cut, load) for gap in cut.gaps))))
