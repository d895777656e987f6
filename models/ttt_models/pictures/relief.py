"""Which of a picture's marks are raised. The rest are sunk, or absent."""

import numpy as np
from scipy import ndimage
from skimage.filters import threshold_otsu

from ttt_models.pictures import masks
from ttt_models.pictures.masks import PEN, Marks
from ttt_models.pictures.refusals import TOO_FINE, Unreadable

TONE_AND_HUE = np.array([masks.TONE, [0.25, -0.21, -0.04], [-0.085, -0.165, 0.25]], dtype=np.float32)  # hue counts half
STEP = 0.09  # between two colours that meet: any less is shading
DUST = 12  # pixels
SMALL_MARK = 3.5  # pens across
FEWEST_IN_A_BLOT = 4
LEAST_KEPT = 0.35  # of the marks
LEAST_EDGES = 0.13  # of the pixels on the picture's own: with any less, lines have run together


def _thin(mask: np.ndarray) -> np.ndarray:
    return mask & ~masks.thick(mask, PEN / 2)


def widened(mask: np.ndarray) -> np.ndarray:
    """Lines and dots that are too thin to print grow about their middle. A sharp corner is no line, and stays."""
    depth = masks.depth(mask)
    body = masks.grown(depth > PEN / 2, PEN / 2 + 1.5)
    thin = mask & ~body
    if not thin.any():
        return mask
    far = thin & ~masks.grown(body, 1.6 * PEN)
    alone = mask & ~ndimage.binary_propagation(mask & body, masks.DIAGONALS, mask)
    # A short line counts too if it joins two thick parts: the pieces are fewer with it than without.
    (numbers, _), (bodies, count) = masks.pieces(thin), masks.pieces(mask & body)
    highest, lowest = ndimage.maximum_filter(bodies, 3), ndimage.minimum_filter(np.where(bodies, bodies, count + 1), 3)
    index = np.arange(numbers.max() + 1)
    joining = ndimage.maximum(highest[thin], numbers[thin], index) > ndimage.minimum(lowest[thin], numbers[thin], index)
    lines = ndimage.binary_propagation(far | alone | (thin & joining[numbers]), masks.DIAGONALS, thin)
    return mask | masks.grown(lines & (depth >= ndimage.maximum_filter(depth, 3) - 0.5), PEN / 2)


def _parting(values: np.ndarray) -> float:
    """Half way between the two groups that they fall into."""
    low = values <= threshold_otsu(values)
    return float(values.max() if low.all() else (values[low].mean() + values[~low].mean()) / 2)


def _sunk(colour: np.ndarray, solid: np.ndarray) -> np.ndarray:
    """The colours are split in two. Of each piece, the half that lies less on its edge is sunk."""
    depth = masks.depth(solid)
    core, inside = depth > 2.5, depth > 5
    if (depth > PEN).sum() < PEN**2:
        return np.zeros_like(solid)
    along = colour @ np.linalg.eigh(np.cov(colour[core][::7].T))[1][:, -1]  # the way in which they differ most
    half = along > _parting(along[core][::7])
    steps = masks.spread(along, 9)[inside & half & ~ndimage.binary_erosion(half)]
    if steps.size < 2 * PEN or np.median(steps) < STEP:
        return np.zeros_like(solid)
    outer = ~ndimage.binary_erosion(ndimage.binary_fill_holes(solid), iterations=6)
    on_edge = masks.shares(masks.pieces(solid)[0], half, (core & ~inside) * (1 + 4 * outer)) > 0.5
    roomy = masks.grown(depth > PEN, PEN + 3)  # a line of another colour is still a line
    sunk = masks.larger(ndimage.binary_opening(core & roomy & (half ^ on_edge)), 2 * DUST)
    border = sunk & inside & ~ndimage.binary_erosion(sunk)
    shading = masks.shares(masks.pieces(sunk)[0], masks.spread(along, 9) < STEP / 2, border) > 0.8  # it has no edge
    return sunk & ~shading


def _seams(colour: np.ndarray, solid: np.ndarray, raised: np.ndarray) -> np.ndarray:
    """Lines where two more colours meet on one level, wherever there is room for them."""
    step = np.max([masks.spread(colour[..., channel], 3) for channel in range(3)], axis=0)
    room = np.where(raised, masks.depth(raised), masks.depth(solid & ~raised)) > 1.2 * PEN
    return masks.grown(masks.larger((step > 0.7 * STEP) & room, 3 * PEN), 0.42 * PEN)


def _without_blots(marks: np.ndarray) -> np.ndarray:
    """Without small marks that would run together, as words and fur do. If little else is there, it is refused."""
    numbers, count = masks.pieces(marks)
    small = marks & ~masks.longer(marks, SMALL_MARK * PEN) & ~masks.touching(marks, masks.shrunk(marks, PEN / 2))
    if count < FEWEST_IN_A_BLOT or not small.any():
        return marks
    blots, _ = masks.pieces(masks.grown(small, 0.6 * PEN))
    members = np.bincount(np.unique(np.column_stack([blots[small], numbers[small]]), axis=0)[:, 0])
    kept = marks & ~(small & np.isin(blots, np.flatnonzero(members >= FEWEST_IN_A_BLOT)))
    if kept.sum() < LEAST_KEPT * marks.sum():
        raise Unreadable(TOO_FINE)
    return kept


def _edges(mask: np.ndarray) -> int:
    return int((mask & ~ndimage.binary_erosion(mask)).sum())


def raised(marks: Marks) -> tuple[np.ndarray, bool]:
    """And whether any detail was too fine, and has been left out."""
    solid, colour = masks.larger(marks.solid, DUST), marks.colour @ TONE_AND_HUE.T
    sunk = _sunk(colour, solid)
    standing = solid & ~sunk
    lines_stand = not sunk.any() or _thin(standing).sum() / standing.sum() > _thin(sunk).sum() / sunk.sum()
    lines = standing if lines_stand else sunk
    kept = _without_blots(lines)
    top = widened(kept) if lines_stand else widened(solid) & ~widened(kept)
    if sunk.any():  # a rim round what is sunk
        whole = ndimage.binary_fill_holes(solid)
        top |= solid & ~masks.shrunk(whole, PEN) & masks.grown(sunk, PEN)
    top ^= _seams(colour, solid, top)
    drawn = (masks.spread(np.where(solid, colour[..., 0], 1), 3) > 2 * STEP).sum()
    return top, bool(kept.sum() < lines.sum() or _edges(masks.thick(top, PEN / 4)) < LEAST_EDGES * drawn)
