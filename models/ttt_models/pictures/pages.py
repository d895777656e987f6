"""Artwork, without the page that it lies on."""

import numpy as np
from scipy import ndimage

from ttt_models.pictures import masks
from ttt_models.pictures.masks import TONE, Marks

FAINTEST = 0.15  # opacity
PALE = 0.72  # the tone of a page. A darker ground is part of the picture
TINT = 0.045  # the least that a mark differs from its page
WHITE = 0.93
FEWEST_SQUARES = 24  # round the edge of a checkerboard
WIDEST_HALO = 0.13  # of the picture
OPAQUE = 0.98
SOFT = (1.5 / 255, 0.09)  # how much the tone varies round a pixel under a lamp: artwork varies by nothing, or by more
MOST_SOFT, LEAST_FLAT = 0.2, 0.03  # of artwork
LEAST_FLAT_INK = 0.08  # of artwork's ink. A scan has under 0.02, and a logo in a small JPEG over 0.15
SCANNER_EDGE = 0.03  # of the picture. Set by edge-scan.jpg


def _without_halo(marks: Marks) -> Marks:
    """A white line round a shape is there to part it from a dark page."""
    white = marks.solid & (marks.colour.min(axis=2) > WHITE)
    inked = marks.solid & (marks.colour @ TONE < 0.6)
    rim = marks.solid & ~ndimage.binary_erosion(marks.solid, iterations=2)
    if not inked.any() or white[rim].mean() < 0.9:
        return marks
    halo = ndimage.binary_propagation(rim & white, mask=marks.solid & ~inked)
    narrow = masks.depth(~inked)[halo].max() < WIDEST_HALO * masks.SIDE
    return Marks(marks.colour, marks.solid & ~halo).framed() if narrow else marks


def _frame(values: np.ndarray) -> np.ndarray:
    return np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]])


def _without_checkerboard(colour: np.ndarray) -> np.ndarray:
    """The grey and white squares that stand for "see-through" are often saved into a picture."""
    tone, pale_grey = colour @ TONE, (np.ptp(colour, axis=2) < TINT) & (colour.min(axis=2) > PALE)
    edge = _frame(tone)
    if _frame(pale_grey).mean() < 0.8 or np.ptp(edge) < TINT or np.diff(edge > edge.mean()).sum() < FEWEST_SQUARES:
        return colour
    return np.where(pale_grey[..., None], 1.0, colour)


def is_artwork(colour: np.ndarray, opacity: np.ndarray) -> bool:
    """A lamp makes a photograph's page uneven. A scan's is as flat as artwork's, but its ink is not."""
    variation = masks.spread(colour[::3, ::3] @ TONE, 7)
    soft, flat = ((SOFT[0] < variation) & (variation < SOFT[1])).mean(), (variation <= SOFT[0]).mean()
    is_lit = soft > MOST_SOFT or flat < LEAST_FLAT
    margin = round(SCANNER_EDGE * min(opacity.shape)) + 1
    darkest = colour[margin:-margin, margin:-margin].min(axis=2)
    ink = (darkest < WHITE - TINT) & (np.abs(darkest - np.median(darkest[::3, ::3])) > 2 * TINT)
    is_scanned = ink.any() and (masks.spread(darkest, 5)[ink] < TINT / 2).mean() < LEAST_FLAT_INK
    return bool(opacity.mean() < OPAQUE or not (is_lit or is_scanned))


def artwork(colour: np.ndarray, opacity: np.ndarray) -> Marks:
    """The colours are as seen on white."""
    frame = _frame(colour := _without_checkerboard(colour))
    page = np.median(frame, axis=0)
    if opacity.mean() < OPAQUE or page @ TONE < PALE or (np.abs(frame - page).max(axis=1) < TINT).mean() < 0.6:
        return _without_halo(Marks(colour, masks.covered(opacity, faintest=FAINTEST * opacity.max())).framed())
    return Marks(colour, masks.covered(np.abs(colour - page).max(axis=2), faintest=TINT, reach=11)).framed()
