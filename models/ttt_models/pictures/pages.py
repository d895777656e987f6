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


def artwork(colour: np.ndarray, opacity: np.ndarray) -> Marks:
    """The colours are as seen on white."""
    frame = _frame(colour := _without_checkerboard(colour))
    page = np.median(frame, axis=0)
    if opacity.mean() < 0.98 or page @ TONE < PALE or (np.abs(frame - page).max(axis=1) < TINT).mean() < 0.6:
        return _without_halo(Marks(colour, masks.covered(opacity, faintest=FAINTEST * opacity.max())).framed())
    return Marks(colour, masks.covered(np.abs(colour - page).max(axis=2), faintest=TINT, reach=11)).framed()
