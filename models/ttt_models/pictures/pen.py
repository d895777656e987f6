"""A drawing's marks, drawn again with the one pen that prints. Sizes are in pixels."""

import numpy as np
import shapely
from scipy import ndimage
from skimage.morphology import skeletonize

from ttt_models.geometry import drawing
from ttt_models.pictures import masks, paper, strokes
from ttt_models.pictures.masks import PEN

SPECK = 25  # in area
MARGIN = paper.SIDE / 14  # a mark that comes in from the side, and lies mostly in this, is a shadow or a binding
MOSTLY = 0.7
CORNERS, ALONG_ITS_SIDES = 4, 0.95  # of a sheet, and the share of its edge that is straight
STRAIGHT = 5  # how far the edge of a sheet strays from a line. A hand strays further
DUST = paper.SIDE / 20  # a dot that is further from the rest is dust
MOST_MARKS = 30  # more may be writing, and twice as many are hatching
TALLEST_LETTER = paper.SIDE / 6
CROWDED = 0.5  # of a drawing, covered by the pen
NARROWEST_GAP = 0.22 * PEN  # half of it, between two strokes that stay two
SMALLEST_HOLE = 0.6 * PEN**2
DOT = (round(1.3 * PEN), 25 * PEN**2)  # its least width, and its greatest area
BLUR, UNDER_BLUR = 0.12 * PEN, 0.4  # what takes the spurs off a stroke, and how much of a thin one is left
COVERED = 0.3  # of a pixel, once it is resized


def _is_an_edge(mark: np.ndarray) -> bool:
    """Whether it runs along the sides of a shape with four corners or fewer."""
    points = np.argwhere(mark)[::3]
    outline = shapely.multipoints(points).convex_hull.buffer(0.5).simplify(STRAIGHT).exterior
    near = shapely.distance(outline, shapely.points(points)) < STRAIGHT
    return len(outline.coords) - 1 <= CORNERS and near.mean() > ALONG_ITS_SIDES


def without_edges(lines: np.ndarray) -> np.ndarray:
    """Those of a sheet on a pale table, unless they are all there is."""
    numbers, _ = masks.pieces(lines)
    for number, box in enumerate(ndimage.find_objects(numbers), 1):
        if max(numbers[box].shape) > paper.SIDE / 2 and _is_an_edge(numbers[box] == number):
            others = lines & (numbers != number)
            lines = others if others.sum() > strokes.WIDEST * SPECK else lines
    return lines


def tidied(ink: np.ndarray, within: np.ndarray) -> np.ndarray:
    """Without dust, and what creeps in from the side."""
    ink = masks.larger(ink & within, SPECK)
    numbers, _ = masks.pieces(ink)
    at_the_side = masks.touching(ink, ~masks.eroded(within, paper.INSIDE_EDGE))
    in_the_margin = masks.shares(numbers, ~masks.eroded(within, round(MARGIN)), ink) > MOSTLY
    kept = ink & ~(at_the_side & in_the_margin)
    marks = masks.longer(kept, 2 * strokes.WIDEST // 3)
    return masks.touching(kept, masks.grown(masks.hull(marks), DUST)) if marks.any() else kept


def width(ink: np.ndarray) -> int:
    """Of the pen, once these marks fill the emblem."""
    return max(1, round(drawing.PEN * max(ink[masks.box(ink)].shape)))


def is_crowded(ink: np.ndarray) -> bool:
    marks = ink[masks.box(ink)]
    covered = ndimage.maximum_filter(skeletonize(marks), width(ink))[masks.hull(marks)].mean() if ink.any() else 0
    return covered > CROWDED or masks.pieces(ink)[1] > 2 * MOST_MARKS


def is_writing(ink: np.ndarray) -> bool:
    """Many marks, and none that is both wide and tall."""
    numbers, count = masks.pieces(ink)
    return count > MOST_MARKS and all(min(numbers[box].shape) < TALLEST_LETTER for box in ndimage.find_objects(numbers))


def _along_middles(cover: np.ndarray) -> np.ndarray:
    """Strokes that are too close to print apart are one, and a dot stays a dot."""
    merged = ~masks.larger(masks.thick(cover < COVERED, NARROWEST_GAP), SMALLEST_HOLE)
    middles = skeletonize(masks.smoothed(merged, BLUR, share=UNDER_BLUR))
    dots = masks.touching(merged & ~masks.larger(merged, DOT[1]), masks.opened(merged, DOT[0]))
    return ~masks.larger(~(masks.grown(middles, PEN / 2) | dots), SMALLEST_HOLE)


def redrawn(ink: np.ndarray) -> np.ndarray:
    """At the emblem's size."""
    return _along_middles(masks.resized(ink[masks.box(ink)], masks.SIDE)) if ink.any() else ink


def engraved(solid: np.ndarray, lines: np.ndarray) -> np.ndarray:
    """At the emblem's size, less a groove for each of the lines, wherever that leaves a rim."""
    solid, lines = (masks.resized(each[masks.box(solid)], masks.SIDE) for each in (solid, lines))
    body = masks.smoothed(solid > 0.5, PEN / 4)
    grooves = _along_middles(lines) & masks.shrunk(body, PEN)
    return masks.thick(body & ~masks.thick(grooves, PEN / 3), PEN / 3)
