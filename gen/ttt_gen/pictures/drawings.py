"""Flat drawings for the guide, as the numbers that its SVG needs. Their y runs down the page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from manifold3d import CrossSection, Manifold

from ttt_gen.measure.body import Body, Placed
from ttt_gen.measure.rays import crossings
from ttt_models.geometry.pose import Point
from ttt_models.scene import Section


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


def _first_gap(solids: list[Manifold], start: Point, end: Point) -> Dimension:
    """From the first surface along the line, which starts inside a part, to the next."""
    origin, reach = np.array(start), float(np.linalg.norm(np.subtract(end, start)))
    x, y = along = np.subtract(end, start) / reach
    near, far, *_ = sorted(hit for solid in solids for hit in crossings(solid, (*start, 0.0), (x, y, 0.0), reach))
    (ax, ay), (bx, by) = (origin + near * along).tolist(), (origin + far * along).tolist()
    return Dimension((ax, -ay), (bx, -by), far - near)


def section(cut: Section, load: Callable[[str], Body]) -> Drawing:
    solids = [Placed(load(piece.part), cut.frame.inverse() @ piece.pose).solid for piece in cut.pieces]
    window = CrossSection.square((1.1 * cut.size[0], 1.1 * cut.size[1]), True)
    shapes = [
        (piece.part, piece.color, path((solid.slice(0) ^ window).to_polygons()))
        for piece, solid in zip(cut.pieces, solids, strict=True)
    ]
    return Drawing(cut, shapes, [_first_gap(solids, *line) for line in cut.gaps])
