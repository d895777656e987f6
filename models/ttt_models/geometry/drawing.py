"""A flat shape that a setting names: a symbol, letters, an emoji, or an outline that is kept as one line of text.

An outline is SVG path data of straight lines, filled even-odd, on a square grid with y running down. With `TRACED` in
front, it came from pixels, and no line in it is narrower than `PEN`. Without, it is never widened. With `DRAWN`, it was
traced from a drawing, and stands on the medallion.
"""

import re
from collections.abc import Sequence

import numpy as np
import shapely

from ttt_models.geometry import lettering, symbols
from ttt_models.geometry.polygons import Polygon, centred

GRID = 4000
MOST_POINTS = 3000
TRACED = "traced "
DRAWN = f"{TRACED}drawing "
PEN = 0.027  # of its width: a line that prints, on the default cover
SYMBOLS = {"o": symbols.ring, "heart": symbols.heart, "star": symbols.star}
LETTER_SIZE = 40.0  # which decides how finely their curves are drawn

LETTER_GAP = 0.12 * LETTER_SIZE  # added between two initials, so that they print apart
_KINDS = f"{DRAWN}|{TRACED}simplified |{TRACED}|"  # `simplified` is in configs of 0.4.0 and 0.5.0, and adds nothing
_RING = r"M\d{1,4} \d{1,4}(?: \d{1,4} \d{1,4}){2,}Z"


def is_outline(text: str) -> bool:
    return bool(re.fullmatch(f"(?:{_KINDS})(?:{_RING})+", text)) and text.count(" ") <= 2 * MOST_POINTS


def is_typed(text: str) -> bool:
    """Whether it is one emoji, or one or two letters or digits."""
    if not 0 < len(text) <= 16 or lettering.missing(text) or not any(lettering.ink(text)):
        return False
    return lettering.count(text) == 1 if lettering.has_emoji(text) else text.isalnum() and len(text) <= 2


def written(shape: shapely.Geometry, kind: str) -> str:
    """From polygons of any size, with y running down. No ring crosses any, and each piece is followed by its holes."""
    low, high = np.reshape(shape.bounds, (2, 2))
    fitted = shapely.transform(shape, lambda points: GRID * (0.5 + (points - (low + high) / 2) / max(high - low)))
    found = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shapely.set_precision(fitted, 1))))
    return kind + "".join(f"M{' '.join(f'{x:z.0f} {y:z.0f}' for x, y in ring.coords[:-1])}Z" for ring in found)


def rings(text: str) -> Sequence[Polygon]:
    """About the origin, reaching to 1, with y running up."""
    if text in SYMBOLS:
        return SYMBOLS[text]()
    if not is_outline(text):
        glyphs = lettering.Label(text, LETTER_SIZE, 0, 0, LETTER_GAP).glyphs()
        return centred([ring for glyph in glyphs for ring in glyph])
    found = []
    for ring in re.findall(r"M([^Z]*)Z", text):
        numbers = [2 * int(number) / GRID - 1 for number in ring.split()]
        found.append([(x, -y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)])
    return found


def is_blank(text: str) -> bool:
    """Whether it is one convex shape."""
    first, *others = map(shapely.Polygon, rings(text))
    return not others and first.area > 0.97 * first.convex_hull.area
