"""The printed lines of ruled or squared paper: straight, right across the page, and many in one direction."""

import numpy as np
from scipy import ndimage

SLOPES = np.tan(np.radians(np.arange(-10, 10.1, 0.5)))
FAN = np.tan(np.radians((-2, -1, 0, 1, 2)))  # as a tilted camera spreads them
BLOCK = 8  # pixels along a line, that are taken together
SHORTEST = 0.4  # of the page
FEWEST = 6
FAINTEST = 0.012
GENEROUS = 1.15  # times a line's darkness is taken away, or its darkest stretches would stay
SPARE = 1.5  # times the usual line's darkness, that any of them may have


def _sheared(values: np.ndarray, slope: float, *, step: int = 1) -> np.ndarray:
    """With each column moved, so that a line of this slope is level."""
    height, width = values.shape
    shifts = np.rint(slope * step * (np.arange(width) - width / 2)).astype(int)
    return np.take_along_axis(values, (np.arange(height)[:, None] + shifts) % height, axis=0)


def _level_lines(darkness: np.ndarray, grain: float) -> np.ndarray:
    blocks = ndimage.uniform_filter1d(darkness, BLOCK, axis=1)[:, BLOCK // 2 :: BLOCK]
    faint = np.minimum(blocks, np.quantile(blocks, 0.9))  # so that the drawing has little say
    slope = max(SLOPES, key=lambda each: _sheared(faint, each, step=BLOCK).mean(axis=1).var())
    widened, length = ndimage.maximum_filter1d(blocks, 3, axis=0), round(SHORTEST * blocks.shape[1]) | 1

    def lasting(way: float) -> np.ndarray:
        along = ndimage.percentile_filter(_sheared(widened, way, step=BLOCK), 25, (1, length))
        return _sheared(along, -way, step=BLOCK)

    found = np.max([lasting(slope + each) for each in FAN], axis=0)
    rows = np.median(_sheared(found, slope, step=BLOCK), axis=1)
    numbers, count = ndimage.label(rows > np.quantile(rows, 0.25) + max(FAINTEST, grain))
    if count < FEWEST:
        return np.zeros_like(darkness)
    usual = np.median(ndimage.maximum(rows, numbers, range(1, count + 1)))
    lines = ndimage.maximum_filter(np.minimum(found, SPARE * usual), (3, 3))
    return np.pad(np.repeat(lines, BLOCK, axis=1), ((0, 0), (0, BLOCK)), "edge")[:, : darkness.shape[1]]


def darkness_of(darkness: np.ndarray, *, grain: float) -> np.ndarray:
    """How much of each pixel's darkness is ruling."""
    if min(darkness.shape) < 4 * BLOCK:
        return np.zeros_like(darkness)
    return GENEROUS * np.maximum(_level_lines(darkness, grain), _level_lines(darkness.T, grain).T)
