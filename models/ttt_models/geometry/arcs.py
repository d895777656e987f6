"""A polygon of many short sides as a few arcs and lines.

CadQuery makes a face of every side, and its booleans slow down with every face.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely

from ttt_models.geometry.polygons import Region
from ttt_models.geometry.pose import Point

Stroke = tuple[Point, ...]  # the two ends of a line, or the start, middle and end of an arc
Strokes = list[list[list[Stroke]]]  # of each ring of each region

TOLERANCE = 0.008  # mm
SPACING = 0.4  # mm between the points at which a stroke is compared with the polygon
LINE_FIRST = 0.8  # a line is drawn if it goes this share of the way that an arc would
FINE = 0.001  # mm: how far a traced arc's sides stray from it


def _circle(start: complex, middle: complex, end: complex) -> tuple[complex, float]:
    """The centre of the arc through three points that are not in line, and its sweep in radians."""
    ratio = (end - start) / (middle - start)
    centre = start + (middle - start) * (ratio - abs(ratio) ** 2) / (2j * ratio.imag)
    return centre, 2 * float(np.angle((end - middle) / (middle - start)))


def _straight(points: np.ndarray, tolerance: float) -> bool:
    chord = points[-1] - points[0]
    return bool(np.abs(((points - points[0]) * chord.conjugate()).imag).max() < tolerance * abs(chord))


def _curved(points: np.ndarray, tolerance: float) -> bool:
    """Whether they lie on one arc, of less than half a turn."""
    three = points[[0, len(points) // 2, -1]]
    if three[0] == three[-1] or _straight(three, FINE):
        return False
    centre, sweep = _circle(*three)
    between = (points[1:] + points[:-1]) / 2
    error = np.abs(np.abs(np.append(points, between) - centre) - abs(points[0] - centre)).max()
    return abs(sweep) < math.pi and bool(error < tolerance)


def _first_stroke(points: np.ndarray, tolerance: float) -> list[int]:
    """The indices of the longest stroke from the first point."""

    def too_far(end: int) -> bool:
        return not (_straight(points[: end + 1], tolerance) or _curved(points[: end + 1], tolerance))

    ends = range(2, len(points))
    line = 1 + bisect_left(ends, True, key=lambda end: not _straight(points[: end + 1], tolerance))
    arc = 1 + bisect_left(ends, True, key=too_far)
    if line >= LINE_FIRST * arc or not _curved(points[: arc + 1], tolerance):
        return [0, line]
    return [0, (arc + 1) // 2, arc]


def fitted(ring: Sequence[Point], tolerance: float = TOLERANCE) -> Iterator[Stroke]:
    """End to end round a closed polygon, and nowhere further from it than the tolerance."""
    points = shapely.get_coordinates(shapely.LinearRing(ring).segmentize(SPACING)) @ (1, 1j)
    while len(points) > 1:
        indices = _first_stroke(points, tolerance)
        yield tuple((float(point.real), float(point.imag)) for point in points[indices])
        points = points[indices[-1] :]


def _traced(stroke: Stroke) -> list[Point]:
    """Points along it, without its last."""
    if len(stroke) == 2:
        return [stroke[0]]
    start, middle, end = (complex(*point) for point in stroke)
    centre, sweep = _circle(start, middle, end)
    steps = math.ceil(abs(sweep) * math.sqrt(abs(start - centre) / (8 * FINE)))
    points = centre + (start - centre) * np.exp(1j * sweep * np.arange(steps) / steps)
    return [(float(point.real), float(point.imag)) for point in points]


def smoothed(ring: Sequence[Point], tolerance: float) -> list[Point]:
    """Without its ripples, so that it and its offsets each take few arcs."""
    return [point for stroke in fitted(ring, tolerance) for point in _traced(stroke)]


def straight(ring: Sequence[Point]) -> list[Stroke]:
    return list(pairwise((*ring, ring[0])))


def _is_sound(regions: Strokes) -> bool:
    traced = [[[point for stroke in ring for point in _traced(stroke)] for ring in region] for region in regions]
    is_whole = all(len(ring) > 2 for region in traced for ring in region)
    return is_whole and shapely.MultiPolygon([(outer, holes) for outer, *holes in traced]).is_valid


def of(regions: Sequence[Region]) -> Strokes:
    """Two sides that nearly touch could cross as arcs, and are then followed more closely."""
    attempts = ([[list(fitted(ring, each)) for ring in region] for region in regions] for each in (TOLERANCE, 2 * FINE))
    return next(filter(_is_sound, attempts), None) or [list(map(straight, region)) for region in regions]
