"""Arithmetic on pictures of true and false. Distances are in pixels."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from ttt_models.geometry import drawing

SIDE = 600  # across the emblem
PEN = SIDE * drawing.PEN
MARGIN = 30
TONE = np.array([0.299, 0.587, 0.114], dtype=np.float32)
DIAGONALS = np.ones((3, 3))


class Marks(NamedTuple):
    """What a picture shows, without its page."""

    colour: np.ndarray  # red, green and blue, from 0 to 1
    solid: np.ndarray

    def framed(self) -> "Marks":
        """Cropped to what is solid, at the working size, with a margin."""
        solid = Image.fromarray(self.solid).convert("L")
        box = solid.getbbox() or (0, 0, *solid.size)
        sides = np.subtract(box[2:], box[:2])
        width, height = np.maximum(1, np.round(sides * SIDE / sides.max())).astype(int).tolist()
        colour = Image.fromarray((255 * self.colour.clip(0, 1)).astype(np.uint8))
        sized = [np.asarray(each.resize((width, height), Image.Resampling.BILINEAR, box)) for each in (colour, solid)]
        cover = np.pad(sized[1] / np.float32(255), MARGIN)
        cover = ndimage.gaussian_filter(cover, max(0.0, 0.7 * SIDE / sides.max() - 0.7))  # a small picture has steps
        padded = np.pad(sized[0] / np.float32(255), ((MARGIN, MARGIN), (MARGIN, MARGIN), (0, 0)), mode="edge")
        return Marks(padded, covered(cover, faintest=0.15, reach=5 + 2 * round(SIDE / sides.max())))


def covered(cover: np.ndarray, *, faintest: float, reach: int = 7) -> np.ndarray:
    """Where there is ink. An edge lies halfway up its own slope, so that a faint line is kept beside a strong one."""
    halfway = cover > ndimage.maximum_filter(cover, reach) / 2
    return (cover > faintest) & (halfway | (ndimage.minimum_filter(cover, reach) > faintest))


def depth(mask: np.ndarray) -> np.ndarray:
    return ndimage.distance_transform_edt(mask)


def grown(mask: np.ndarray, by: float) -> np.ndarray:
    return depth(~mask) <= by if mask.any() else mask


def shrunk(mask: np.ndarray, by: float) -> np.ndarray:
    return depth(mask) > by


def thick(mask: np.ndarray, radius: float) -> np.ndarray:
    """All that a round pen can fill."""
    return mask & grown(shrunk(mask, radius), radius + 1.5)


def pieces(mask: np.ndarray) -> tuple[np.ndarray, int]:
    """A number for each, and how many there are."""
    return ndimage.label(mask, DIAGONALS)


def larger(mask: np.ndarray, area: float) -> np.ndarray:
    numbers, _ = pieces(mask)
    return mask & (np.bincount(numbers.ravel()) >= area)[numbers]


def shares(numbers: np.ndarray, of: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each pixel, the weighted mean of a value over its piece."""
    flat = numbers.ravel()
    return (np.bincount(flat, (of * weights).ravel()) / (np.bincount(flat, weights.ravel()) + 1e-9))[numbers]


def spread(values: np.ndarray, size: int) -> np.ndarray:
    """How much they differ round each pixel."""
    return ndimage.maximum_filter(values, size) - ndimage.minimum_filter(values, size)


def divide(values: np.ndarray) -> float:
    """The value that parts them best into two, by Otsu's rule."""
    counts, edges = np.histogram(values.astype(float), 128)
    below, total = counts.cumsum(), (counts * edges[1:]).cumsum()
    parting = (total[-1] * below - total * below[-1]) ** 2 / np.maximum(below * (below[-1] - below), 1)
    return float(edges[1:][parting >= 0.999 * parting.max()].mean())
