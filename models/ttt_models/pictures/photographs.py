"""The marks in a photograph of a drawing, without the table, the paper's edge, shadows or specks."""

import numpy as np
import shapely
from PIL import Image, ImageDraw
from scipy import ndimage

from ttt_models.errors import BadValue
from ttt_models.pictures import masks
from ttt_models.pictures.masks import TONE, Marks
from ttt_models.pictures.refusals import BLANK, NOT_A_DRAWING, TOO_FINE

SIDE = 900  # pixels, as every size here is
SOFT = (1.5 / 255, 0.09)  # how much the tone varies round a pixel under a lamp: artwork varies by nothing, or by more
WIDEST_STROKE = 71
EDGE = 0.1  # a step in the light, as a share of it
DEEPEST_SHADE = 0.42  # of the paper's own light
HUE = 0.035  # the most that shade tints paper
INSIDE_EDGE = 9
FAINTEST = 0.09
CLEAREST = 0.2  # some mark must be this dark
SPECK = 30
MOST_MARKS = 120
GRAIN = 2.5  # gaps in a crayon's mark are closed to this radius
PINHOLE = 6  # and so are holes
RINGING = 41
STRAIGHT = 3.5


def is_one(colour: np.ndarray, opacity: np.ndarray) -> bool:
    variation = masks.spread(colour[::3, ::3] @ TONE, 7)
    soft, flat = ((SOFT[0] < variation) & (variation < SOFT[1])).mean(), (variation <= SOFT[0]).mean()
    return bool(opacity.mean() > 0.98 and (soft > 0.2 or flat < 0.03))


def _hues(colour: np.ndarray) -> np.ndarray:
    return colour / (colour.sum(axis=-1, keepdims=True) + 0.05)


def _light(colour: np.ndarray) -> np.ndarray:
    """As it would be with no strokes on it."""
    margin = WIDEST_STROKE // 2  # or a strip of table at the side would be taken for a stroke
    padded = np.pad(colour, ((margin, margin), (margin, margin), (0, 0)), mode="edge")
    return ndimage.grey_closing(padded, (WIDEST_STROKE, WIDEST_STROKE, 1))[margin:-margin, margin:-margin]


def _hull(mask: np.ndarray) -> shapely.Geometry:
    return shapely.multipoints(np.argwhere(mask & ~ndimage.binary_erosion(mask))[:, ::-1]).convex_hull


def _paper(light: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where the sheet is, and its colour. It is the largest bright area with no edge in it, and any like that."""
    tone = light @ TONE
    numbers, _ = masks.pieces(masks.spread(tone, 7) < EDGE * tone)
    brightness = np.bincount(numbers.ravel(), tone.ravel() ** 4 * (numbers.ravel() > 0))
    main = numbers == brightness.argmax()
    white = np.median(light[main], axis=0)
    alike = (np.abs(_hues(light) - _hues(white)).max(axis=2) < HUE) & (tone > DEEPEST_SHADE * (white @ TONE))
    blank = main | masks.larger(
        (numbers > 0) & (masks.shares(numbers, alike, np.ones_like(tone)) > 0.7), tone.size / 30
    )
    if blank.mean() < 0.12 or white @ TONE < 0.3:
        raise BadValue(NOT_A_DRAWING)
    sheet = Image.new("1", tone.shape[::-1])
    ImageDraw.Draw(sheet).polygon(shapely.get_coordinates(_hull(blank)).ravel().tolist(), fill=1)
    return masks.shrunk(np.pad(np.asarray(sheet), 1), INSIDE_EDGE)[1:-1, 1:-1], white


def _is_an_edge(mark: np.ndarray) -> bool:
    """Whether it runs along the sides of a shape with four corners or fewer, as no hand would draw them."""
    outline = _hull(mark).buffer(0.5).simplify(2 * STRAIGHT).exterior
    near = shapely.distance(outline, shapely.points(np.argwhere(mark)[::5, ::-1])) < 2 * STRAIGHT
    return len(outline.coords) <= 5 and near.mean() > 0.95


def _drawing(ink: np.ndarray, sheet: np.ndarray) -> np.ndarray:
    """Without what creeps in from the side, the edge of a sheet on a pale table, and dots far from the rest."""
    numbers, _ = masks.pieces(ink)
    inward, ones = masks.depth(sheet), np.ones(ink.shape)
    touching = masks.shares(numbers, inward < 3, ones) > 0
    kept = ink & ~(touching & (masks.shares(numbers, inward < SIDE / 16, ones) > 0.7))
    for number, box in enumerate(ndimage.find_objects(numbers), 1):
        if max(numbers[box].shape) > SIDE / 2 and _is_an_edge(numbers[box] == number):
            others = kept & (numbers != number)
            kept = others if others.sum() > 20 * SPECK else kept
    main = masks.larger(kept, max(4 * SPECK, kept.sum() / 40))
    return ndimage.binary_propagation(kept & masks.grown(main, SIDE / 10), masks.DIAGONALS, kept)


def marks(photograph: np.ndarray) -> Marks:
    """Each pixel is divided by the light on the paper round it, so that a shadow is not ink."""
    colour = ndimage.gaussian_filter(photograph, (0.8, 0.8, 0))
    light = _light(colour)
    sheet, white = _paper(light)
    # An area that is coloured in is too wide to see past, and is taken to be lit as the rest is.
    tinted = np.abs(_hues(light) - _hues(white)).max(axis=2) > 2 * HUE
    coloured = tinted | (light @ TONE < 0.7 * DEEPEST_SHADE * (white @ TONE))
    even = colour / np.maximum(np.where(coloured[..., None], white, light), 0.05)
    darkness = (1 - even.min(axis=2)) * sheet
    # A mark is followed from where it is clear to where it fades.
    faintest = max(FAINTEST, 2.5 * float(np.quantile(darkness[sheet], 0.3)), 0.4 * masks.divide(darkness[sheet]))
    ringing = (darkness < 0.4 * ndimage.maximum_filter(darkness, RINGING)) & ~coloured  # as JPEG leaves beside a line
    ink = masks.covered(darkness, faintest=faintest) & ~ringing
    ink = masks.larger(ndimage.binary_propagation(ink & (darkness > 1.7 * faintest), masks.DIAGONALS, ink), SPECK)
    rim = sheet & ~ndimage.binary_erosion(sheet, iterations=2)
    if ink[rim].mean() > 0.14 or ink[sheet].mean() > 0.55:
        raise BadValue(NOT_A_DRAWING)
    if masks.pieces(ink)[1] > MOST_MARKS:
        raise BadValue(TOO_FINE)
    ink = masks.shrunk(masks.grown(_drawing(ink, sheet), GRAIN), GRAIN - 0.5)
    if not ink.any() or darkness[ink].max() < CLEAREST:
        raise BadValue(BLANK)
    smooth = ndimage.gaussian_filter(colour, (1.5, 1.5, 0))
    tone = (smooth @ TONE)[..., None]
    unshaded = 2 * _hues(smooth) * tone / np.maximum(_light(tone), 0.05)
    return Marks(unshaded, ~ndimage.binary_propagation(masks.shrunk(~ink, PINHOLE), mask=~ink)).framed()
