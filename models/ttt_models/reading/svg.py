"""An SVG file as a drawing: all that is inked, whatever its colour, less whatever is painted white over it."""

import io
import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element, tostring

import numpy as np
import shapely
import svgelements
from manifold3d import CrossSection

from ttt_models.errors import BadValue, shown
from ttt_models.geometry import drawing
from ttt_models.reading.svg_limits import SIMPLIFY, vetted

FLATNESS = 0.5  # grid squares that a straight piece may stray from a curve
TOLERANCES = (1, 2, 4)  # likewise, of the whole. The least that leaves few enough points is used
MOST_STEPS = 48  # for one curve
WHITE = 230  # in every channel, of 255
CAPS = {"butt": "flat", "round": "round", "square": "square"}
JOINS = {"miter": "mitre", "round": "round", "bevel": "bevel"}


def _shapes(root: Element) -> list[svgelements.Shape]:
    for symbol in root.iter("symbol"):  # the library knows none, and would draw it where it is defined
        inner = Element("g", id=symbol.attrib.pop("id", ""))
        inner[:], symbol[:], symbol.tag = list(symbol), [inner], "defs"
    document = svgelements.SVG.parse(io.BytesIO(tostring(root)), reify=False, on_error="raise")
    shapes = (each for each in document.elements() if isinstance(each, svgelements.Shape))
    return [each for each in shapes if each.values.get("visibility") != "hidden" and each.values.get("opacity") != "0"]


def _lines(path: svgelements.Path, flatness: float) -> Iterator[np.ndarray]:
    """Each run of the pen."""
    run: list[tuple[float, float]] = []
    for segment in (*path, svgelements.Move((0, 0))):
        if isinstance(segment, svgelements.Move):
            yield from [np.array(run)] if len(run) > 1 else []
            run = [tuple(segment.end)]
        elif isinstance(segment, svgelements.Linear):
            run.append(tuple(segment.end))
        else:
            probes = np.array(segment.npoint(np.linspace(0, 1, 5)))
            bend = np.linalg.norm(np.diff(probes, 2, axis=0), axis=1).max()
            steps = min(max(math.ceil(math.sqrt(2 * bend / flatness)), 1), MOST_STEPS)
            run += map(tuple, segment.npoint(np.linspace(0, 1, steps + 1))[1:])


def _stroked(lines: list[np.ndarray], shape: svgelements.Shape) -> list[np.ndarray]:
    cap = CAPS.get(shape.values.get("stroke-linecap"), "flat")
    join = JOINS.get(shape.values.get("stroke-linejoin"), "mitre")
    inked = shapely.MultiLineString(lines).buffer(shape.stroke_width / 2, 12, cap_style=cap, join_style=join)
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(inked))]


def _paint(color: svgelements.Color | None) -> bool | None:
    """Whether it is ink, or else white. None if nothing is painted."""
    if color is None or color.value is None or color.alpha == 0:
        return None
    return min(color.red, color.green, color.blue) < WHITE


def _layers(shapes: list[svgelements.Shape]) -> Iterator[tuple[bool, CrossSection]]:
    """Each fill and stroke in the order that they are painted, at about the size of the grid."""
    boxes = np.array([box for shape in shapes if (box := shape.bbox(with_stroke=True))]).reshape(-1, 2)
    scale = drawing.GRID / max(np.ptp(boxes, axis=0).max(), 1e-9) if len(boxes) else 1.0
    for shape in shapes:
        matrix = shape.transform
        turn = scale * np.array([[matrix.a, matrix.b], [matrix.c, matrix.d]], dtype=float)
        shift = scale * (np.array([matrix.e, matrix.f], dtype=float) - (boxes.min(axis=0) if len(boxes) else 0))
        path = svgelements.Path(shape.segments(transformed=False))
        lines = list(_lines(path, FLATNESS / max(np.abs(turn).max(), 1e-9)))
        if lines and (ink := _paint(shape.fill)) is not None:
            fill = CrossSection.even_odd if shape.values.get("fill-rule") == "evenodd" else CrossSection.non_zero
            yield ink, fill([line @ turn + shift for line in lines])
        if lines and (ink := _paint(shape.stroke)) is not None and shape.stroke_width:
            yield ink, CrossSection.even_odd([ring @ turn + shift for ring in _stroked(lines, shape)])


def _inked(root: Element) -> CrossSection:
    layers, whole = list(_layers(_shapes(root))), CrossSection()
    all_white = not any(ink for ink, _ in layers)  # as an icon for a dark page is
    for ink, layer in layers:
        whole = whole + layer if ink or all_white else whole - layer
    return whole


def read(data: bytes) -> str:
    root = vetted(data)
    try:
        with np.errstate(invalid="raise", over="raise"):
            inked = _inked(root)
    except Exception as error:  # the library raises whatever a bad number or path leads to
        raise BadValue(f"it cannot be drawn ({shown(repr(error))}). Save it again as plain SVG") from error
    if inked.is_empty():
        raise BadValue("nothing in it is filled or outlined. Give its shapes a dark fill")
    left, top, right, bottom = inked.bounds()
    scale = drawing.GRID / max(right - left, bottom - top)
    centred = inked.translate((-(left + right) / 2, -(top + bottom) / 2)).scale((scale, scale))
    rings = [shapely.Polygon(ring + drawing.GRID / 2) for ring in centred.to_polygons()]
    for tolerance in TOLERANCES:
        kept = [ring.simplify(tolerance).exterior.coords[:-1] for ring in rings if ring.area > (4 * tolerance) ** 2]
        if not kept:
            raise BadValue("its lines are far too fine to print. Thicken them, or fill its shapes")
        if sum(map(len, kept)) <= drawing.MOST_POINTS:
            return drawing.written(kept)
    raise BadValue(f"its outline needs over {drawing.MOST_POINTS:,} points, the limit. {SIMPLIFY}")
