"""An outline as a config keeps it: found in pixels, and written as an SVG that gives it back."""

import re
from contextlib import suppress

import contourpy
import numpy as np
import shapely
from scipy import ndimage

from ttt_models.files import MARK
from ttt_models.geometry import drawing
from ttt_models.pictures.masks import PEN
from ttt_models.pictures.refusals import BLANK, TOO_FINE, Unreadable

TOLERANCES = (0.45, 0.7, 1.0)  # pixels that an outline may stray. The least that leaves few enough points is used
BLUR = 1.3
CRUMB = PEN**2 / 6
A_DRAWING = "ttt-models-drawing"  # the class of an SVG's shapes, which a drawing program keeps when it is edited
SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="120mm" height="120mm" viewBox="-400 -400 4800 4800">
<!-- {mark}. What is black is raised. Delete shapes, or draw more in black or white. -->
{paths}</svg>
"""


def of(raised: np.ndarray, kind: str) -> str:
    edges = contourpy.contour_generator(z=ndimage.gaussian_filter(raised.astype(np.float32), BLUR)).lines(0.5)
    rings = [shapely.LinearRing(edge) for edge in edges if len(edge) > 3 and shapely.Polygon(edge).area > CRUMB]
    if (shape := shapely.build_area(shapely.MultiLineString(rings))).is_empty:
        raise Unreadable(BLANK)
    for tolerance in TOLERANCES:
        if drawing.is_outline(outline := drawing.written(shape.simplify(tolerance), kind)):
            return outline
    raise Unreadable(TOO_FINE)


def as_svg(outline: str) -> bytes:
    """Each piece is a shape of its own, with its holes, so that it can be deleted."""
    pieces: list[str] = []
    for ring, points in zip(re.findall("M[^Z]*Z", outline), drawing.rings(outline), strict=True):
        is_hole = pieces and shapely.LinearRing(points).is_ccw
        pieces.append(pieces.pop() + ring if is_hole else ring)
    kind = f' class="{A_DRAWING}"' if outline.startswith(drawing.DRAWN) else ""
    paths = "".join(f'<path{kind} fill-rule="evenodd" d="{piece}"/>\n' for piece in pieces)
    return SVG.format(mark=MARK, paths=paths).encode()


def is_of_a_drawing(svg: bytes) -> bool:
    return A_DRAWING.encode() in svg


def in_svg(svg: bytes) -> str | None:
    """The outline that it was written from, unless it has been edited or is not ours."""
    with suppress(UnicodeError):
        kind = drawing.DRAWN if is_of_a_drawing(svg) else drawing.TRACED
        outline = kind + b"".join(re.findall(rb' d="([^"]*)"', svg)).decode()
        if drawing.is_outline(outline) and svg.split() == as_svg(outline).split():
            return outline
    return None
