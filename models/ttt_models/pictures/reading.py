"""A picture's pixels as the outline that a config keeps. Nothing else of the file goes further."""

import contourpy
import numpy as np
import shapely
from PIL import Image, ImageOps
from scipy import ndimage

from ttt_models.errors import BadValue
from ttt_models.geometry import drawing
from ttt_models.pictures import files, masks, pages, photographs, relief
from ttt_models.pictures.masks import PEN, Marks
from ttt_models.pictures.refusals import BLANK, FEATURELESS, TOO_FINE

TOLERANCES = (0.45, 0.7, 1.0)  # pixels that an outline may stray. The least that leaves few enough points is used
SIDE = 900  # pixels, at which artwork is read
BLUR = 1.3


def _colours(image: Image.Image, side: int) -> tuple[np.ndarray, np.ndarray]:
    """As seen on white, and its opacity."""
    is_a_sliver = min(image.size) * side <= max(image.size)
    sized = image if is_a_sliver else ImageOps.contain(image, (side, side), Image.Resampling.BILINEAR)
    colour, opacity = np.split(np.asarray(sized) / np.float32(255), [3], axis=2)
    return colour * opacity + 1 - opacity, opacity[..., 0]


def _contours(raised: np.ndarray, *, simplified: bool) -> str:
    edges = contourpy.contour_generator(z=ndimage.gaussian_filter(raised.astype(np.float32), BLUR)).lines(0.5)
    rings = [ring for ring in (shapely.Polygon(edge) for edge in edges if len(edge) > 3) if ring.area > PEN**2 / 6]
    if not rings:
        raise BadValue(BLANK)
    for tolerance in TOLERANCES:
        kept = [[(x, -y) for x, y in ring.simplify(tolerance).exterior.coords[:-1]] for ring in rings]
        if sum(map(len, kept)) <= drawing.MOST_POINTS:
            return drawing.written(kept, simplified=simplified)
    raise BadValue(TOO_FINE)


def _is_blank_shape(marks: Marks, outline: str) -> bool:
    """Whether it has come out as one convex shape, though there was much to see in it."""
    if not drawing.is_blank(outline):
        return False
    tone = marks.colour @ masks.TONE
    detail = np.abs(tone - ndimage.uniform_filter(tone, round(3 * PEN)))[masks.shrunk(marks.solid, 3 * PEN)]
    return bool(detail.size and (detail > 0.05).mean() > 0.02)


def traced(image: Image.Image) -> str:
    is_vector, image = image.format == files.VECTOR, image.crop(image.getbbox())
    colour, opacity = _colours(image, SIDE)
    if opacity.min() > 0.9 and np.ptp(colour, axis=(0, 1)).max() < 0.02:
        raise BadValue(BLANK)
    if not is_vector and min(opacity.shape) > SIDE / 10 and photographs.is_one(colour, opacity):
        raised, simplified = photographs.raised(_colours(image, photographs.SIDE)[0])
        return _contours(raised, simplified=simplified)
    marks = pages.artwork(colour, opacity)
    raised, simplified = relief.raised(marks)
    if _is_blank_shape(marks, found := _contours(raised, simplified=simplified)):
        raise BadValue(FEATURELESS)
    return found
