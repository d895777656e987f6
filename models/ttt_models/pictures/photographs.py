"""A photographed drawing as a colouring page: its lines, and the outlines of what is coloured in, with one pen.

Sizes are in pixels. A darkness is a share of the light round it, so that neither shade nor a dim room changes it.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import shapely
from scipy import ndimage
from skimage.morphology import skeletonize

from ttt_models.errors import BadValue
from ttt_models.geometry import drawing
from ttt_models.pictures import masks, paper, ruling
from ttt_models.pictures.masks import TONE
from ttt_models.pictures.refusals import BLANK, NOT_A_DRAWING, TOO_FINE

SIDE = 480
SOFT = (1.5 / 255, 0.09)  # how much the tone varies round a pixel under a lamp: artwork varies by nothing, or by more
STROKE = 19  # anything narrower is a line, and anything wider an area
FAINTEST = 0.035
TINT = 0.028  # of what is coloured in, from the paper's hue
DARK_FILL = 0.2  # or its darkness, if it is grey
FILLED = 0.62  # the share of an area that scribbling covers
ON_COLOUR = (0.22, 0.42)  # the darkness of a line over an area: where it fades, and where it is clear
SEAM = 0.02  # the change of colour for each pixel, where two areas meet
SPECK = 25
STRAIGHT = 2.5
LARGEST_SPOT = 3 * STROKE**2
BOLDNESS = (0.17, 0.4, 0.6)  # the faintest line that is kept, of the strongest
CROWDED = 0.5  # of a drawing, covered by the pen
MOST_MARKS = 30
UNEVEN = 0.03  # how much the tone may vary round a pixel of bare paper
MOST_DARK = 0.08  # of the sheet, in dark areas that run off it


def is_one(colour: np.ndarray, opacity: np.ndarray) -> bool:
    variation = masks.spread(colour[::3, ::3] @ TONE, 7)
    soft, flat = ((SOFT[0] < variation) & (variation < SOFT[1])).mean(), (variation <= SOFT[0]).mean()
    return bool(opacity.mean() > 0.98 and (soft > 0.2 or flat < 0.03))


def _ridges(values: np.ndarray, width: int = STROKE) -> np.ndarray:
    """How much darker each pixel is than what lies on both sides of it."""
    margin = np.pad(values, width, "edge")  # or a strip of shade at the side would be taken for a line
    return 1 - values / np.maximum(ndimage.grey_closing(margin, width)[width:-width, width:-width], 0.05)


def _followed(darkness: np.ndarray, fades: float, clear: float) -> np.ndarray:
    """A line is followed from where it is clear to where it fades. Its edge is half way up its own slope."""
    steep = darkness > 0.45 * ndimage.maximum_filter(darkness, 9)
    return masks.touching((darkness > fades) & steep, darkness > clear)


def _lines(colour: np.ndarray, within: np.ndarray) -> Iterator[np.ndarray]:
    """All of them, and then only the bolder ones."""
    darkness = _ridges(colour.min(axis=2)) * within
    darkness = (darkness - 1.15 * ruling.darkness_of(darkness)).clip(min=0)
    usual, grain, strongest = np.quantile(darkness[within], (0.3, 0.6, 0.995))
    for boldness in BOLDNESS:
        fades = max(FAINTEST, min(usual + 2.5 * (grain - usual), strongest / 2), boldness * strongest)
        yield _followed(darkness, fades, max(2 * FAINTEST, min(1.8 * fades, 0.85 * strongest)))


def _density(mask: np.ndarray, side: int) -> np.ndarray:
    return ndimage.uniform_filter(mask.astype(np.float32), side)


def _areas(marked: np.ndarray, tint: np.ndarray, lines: np.ndarray, within: np.ndarray) -> np.ndarray:
    """What is coloured in, with the gaps between its strokes. Shade has no tint, and comes in from the side."""
    covered = _density(marked, 11) > FILLED
    streaked = masks.touching(_density(marked, 2 * STROKE) > FILLED, masks.opened(covered, STROKE))
    found = masks.thick(~masks.larger(~(covered | streaked), STROKE**2), 0.55 * STROKE)
    numbers, _ = masks.pieces(found)
    grey_and_smooth = (masks.shares(numbers, tint, found) < 2 * TINT) & (masks.shares(numbers, lines, found) < 0.05)
    shade = masks.touching(found, ~masks.eroded(within, 6)) & grey_and_smooth
    return ndimage.gaussian_filter((found & ~shade).astype(np.float32), 2.5) > 0.5


def _spots(darkness: np.ndarray) -> np.ndarray:
    """Eyes and buttons, which are too wide for a line, and too small for an outline."""
    dark = _followed(darkness, DARK_FILL, 1.5 * DARK_FILL)
    return masks.touching(dark & ~masks.larger(dark, LARGEST_SPOT), masks.opened(dark, STROKE // 2))


def _paper_near(values: np.ndarray, bare: np.ndarray) -> np.ndarray:
    """What the paper has round each pixel, since the light's colour varies over a page."""
    weights = ndimage.uniform_filter(bare.astype(np.float32), SIDE // 3)[..., None]
    near = ndimage.uniform_filter(values * bare[..., None], (SIDE // 3, SIDE // 3, 1))
    return (near + 0.05 * values[bare].mean(axis=0)) / (weights + 0.05)


def _fills(colour: np.ndarray) -> np.ndarray:
    """The colour that each area was meant to be, without its grain or any line. It is a third of the size."""
    small = ndimage.grey_opening(ndimage.uniform_filter(colour, (3, 3, 1))[1::3, 1::3], (3, 3, 1))
    return ndimage.median_filter(small, (7, 7, 1))


def _within_areas(colour: np.ndarray, areas: np.ndarray) -> np.ndarray:
    """Dark lines over them, and seams where two colours meet."""
    if not areas.any():
        return areas

    def enlarged(values: np.ndarray) -> np.ndarray:
        return ndimage.zoom(values, np.divide(areas.shape, values.shape), order=1)

    fills, brightness = _fills(colour), colour.max(axis=2)
    darkness = np.minimum(_ridges(brightness), 1.1 - brightness / enlarged(fills.max(axis=2)).clip(min=0.05))
    dark = masks.larger(_followed(darkness, *ON_COLOUR) & masks.grown(areas, 4), 2 * SPECK)
    looks = ndimage.gaussian_filter(np.dstack([3 * paper.hues(fills), 0.4 * fills.max(axis=2)]), (0.9, 0.9, 0))
    step = enlarged(np.sqrt(np.square(np.gradient(looks, 3, axis=(0, 1))).sum(axis=(0, 3))))
    crest = masks.touching((step > 0.5 * SEAM) & (step > 0.75 * ndimage.maximum_filter(step, 15)), step > 1.3 * SEAM)
    seams = crest & masks.shrunk(areas, 8) & ~masks.grown(dark, 7)
    return dark | masks.larger(seams, 10 * STROKE)


def _is_an_edge(mark: np.ndarray) -> bool:
    """Whether it runs along the sides of a shape with four corners or fewer, as no hand would draw them."""
    points = np.argwhere(mark)[::3]
    outline = shapely.multipoints(points).convex_hull.buffer(0.5).simplify(2 * STRAIGHT).exterior
    near = shapely.distance(outline, shapely.points(points)) < 2 * STRAIGHT
    return len(outline.coords) <= 5 and near.mean() > 0.95


def _drawing(ink: np.ndarray, within: np.ndarray) -> np.ndarray:
    """Without what creeps in from the side, the edge of a sheet on a pale table, and dots far from the rest."""
    numbers, _ = masks.pieces(ink := masks.larger(ink, SPECK))
    inward = masks.depth(np.pad(within, 1))[1:-1, 1:-1]
    creeping = masks.touching(ink, inward < 4) & (masks.shares(numbers, inward < SIDE / 14, ink) > 0.7)
    kept = ink & ~creeping
    for number, box in enumerate(ndimage.find_objects(numbers), 1):
        if max(numbers[box].shape) > SIDE / 2 and _is_an_edge(numbers[box] == number):
            others = kept & (numbers != number)
            kept = others if others.sum() > 20 * SPECK else kept
    joined = masks.grown(kept, 4)
    main = masks.larger(joined, joined.sum() / 14)
    return masks.touching(kept, masks.grown(masks.hull(main), SIDE / 20)) if main.any() else kept


def _with_one_pen(ink: np.ndarray) -> np.ndarray:
    """Along its middles. Strokes that are too close to print apart are one, and a dot stays a dot."""
    (box,) = ndimage.find_objects(ink.astype(np.uint8))
    cover = masks.resized(ink[box], masks.SIDE)
    pen = masks.PEN
    merged = ~masks.larger(masks.thick(cover < 0.3, 0.22 * pen), 0.6 * pen**2)
    middles = skeletonize(ndimage.gaussian_filter(merged.astype(np.float32), 0.12 * pen) > 0.4)
    dots = masks.touching(merged & ~masks.larger(merged, 25 * pen**2), masks.opened(merged, round(1.3 * pen)))
    return masks.grown(middles, pen / 2) | dots


def _crowding(ink: np.ndarray) -> float:
    """About how much of a drawing the pen would cover."""
    (box,) = ndimage.find_objects(ink.astype(np.uint8))
    pen = max(1, round(drawing.PEN * max(ink[box].shape)))
    return float(ndimage.maximum_filter(skeletonize(ink[box]), pen)[masks.hull(ink[box])].mean())


def _require_a_drawing(sheet: paper.Sheet) -> None:
    """A child's colours stop at an edge, and lie on the sheet. A person's or a scene's shade off, and run out of it."""
    tone = ndimage.uniform_filter(sheet.colour @ TONE, 5)
    dark = masks.opened((tone < 0.6) & ~sheet.bare, STROKE)
    running_off = masks.touching(dark, ~masks.eroded(sheet.within, 3)) & sheet.within
    uneven = np.median(masks.spread(ndimage.grey_closing(tone, 9), 9)[sheet.bare]) > UNEVEN
    mostly_covered = sheet.bare[sheet.within].mean() < 0.55
    if running_off.sum() > MOST_DARK * sheet.within.sum() or (uneven and mostly_covered):
        raise BadValue(NOT_A_DRAWING)


def _is_writing(ink: np.ndarray) -> bool:
    """Many marks, and none that is both wide and tall."""
    numbers, count = masks.pieces(ink)
    return count > MOST_MARKS and max(min(numbers[box].shape) for box in ndimage.find_objects(numbers)) < SIDE / 6


def raised(photograph: np.ndarray) -> tuple[np.ndarray, bool]:
    """And whether faint lines were left out, which would have crowded the rest."""
    sheet = paper.sheet(photograph)
    _require_a_drawing(sheet)
    colour, within = ndimage.gaussian_filter(sheet.colour, (0.9, 0.9, 0)), sheet.within
    hue, darkness = paper.hues(colour), _ridges(colour @ TONE, SIDE // 4) * within
    tint = np.abs(hue - _paper_near(hue, sheet.bare)).max(axis=2) * within
    every_line = next(choices := _lines(colour, within))
    spots = _spots(darkness)
    areas = _areas(((tint > TINT) | (darkness > DARK_FILL)) & ~spots, tint, every_line, within)
    inner = _within_areas(colour, areas)
    outlines = areas & ~masks.eroded(areas, 3) & ~masks.grown(inner, 3)
    away = masks.depth(~areas) if areas.any() else np.full(areas.shape, np.inf)
    for lines in chain([every_line], choices):
        on_paper = masks.touching(lines & (away > 2), away > 9)
        if not (ink := _drawing((on_paper | spots | outlines | inner) & within, within)).any():
            raise BadValue(BLANK)
        if _is_writing(ink):
            raise BadValue(TOO_FINE)
        if _crowding(ink) < CROWDED:
            break
    return _with_one_pen(ink), lines is not every_line
