"""Arithmetic on pictures of true and false. Distances are in pixels."""

import math
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage
from skimage import morphology

from ttt_models.geometry import drawing

SIDE = 600  # across the emblem
PEN = SIDE * drawing.PEN
MARGIN = 30
ROUNDED = 2.5  # the blur that takes the bumps out of an outline
TONE = np.array([0.299, 0.587, 0.114], dtype=np.float32)
DIAGONALS = np.ones((3, 3))


class Marks(NamedTuple):
    """What a picture shows, without its page."""

    colour: np.ndarray  # red, green and blue, from 0 to 1
    solid: np.ndarray

    def framed(self) -> "Marks":
        """Cropped to what is solid, at the working size, with a margin."""
        kept = box(self.solid)
        growth = SIDE / max(self.solid[kept].shape)
        cover = ndimage.gaussian_filter(resized(self.solid[kept], SIDE), max(0.0, 0.7 * growth - 0.7))  # for its steps
        colour = np.dstack([resized(self.colour[kept][..., channel], SIDE, mode="edge") for channel in range(3)])
        return Marks(colour, covered(cover, faintest=0.15, reach=5 + 2 * round(growth)))


def box(mask: np.ndarray) -> tuple[slice, ...]:
    """The rows and columns that it reaches to."""
    return next(iter(ndimage.find_objects(mask.astype(np.uint8))), np.s_[:, :])


def resized(values: np.ndarray, side: int, *, mode: Literal["constant", "edge"] = "constant") -> np.ndarray:
    """To this longer side, with a margin."""
    height, width = np.maximum(1, np.round(np.multiply(values.shape, side / max(values.shape)))).astype(int).tolist()
    image = Image.fromarray(values.astype(np.float32)).resize((width, height), Image.Resampling.BILINEAR)
    return np.pad(np.asarray(image), MARGIN, mode)


def stretched(colour: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """To so many rows and columns."""
    channels = (Image.fromarray(each.astype(np.float32)) for each in colour.transpose(2, 0, 1))
    return np.dstack([np.asarray(each.resize((shape[1], shape[0]), Image.Resampling.BILINEAR)) for each in channels])


def covered(cover: np.ndarray, *, faintest: float, reach: int = 7) -> np.ndarray:
    """Where there is ink. An edge lies halfway up its own slope, so that a faint line is kept beside a strong one."""
    halfway = cover > ndimage.maximum_filter(cover, reach) / 2
    return (cover > faintest) & (halfway | (ndimage.minimum_filter(cover, reach) > faintest))


def depth(mask: np.ndarray) -> np.ndarray:
    return ndimage.distance_transform_edt(mask)


def distance(mask: np.ndarray) -> np.ndarray:
    return depth(~mask) if mask.any() else np.full(mask.shape, np.inf)


def grown(mask: np.ndarray, by: float) -> np.ndarray:
    return morphology.isotropic_dilation(mask, by) if mask.any() else mask


def shrunk(mask: np.ndarray, by: float) -> np.ndarray:
    return morphology.isotropic_erosion(mask, by)


def thick(mask: np.ndarray, radius: float) -> np.ndarray:
    """All that a round pen can fill."""
    return mask & grown(shrunk(mask, radius), radius + 1.5)


def smoothed(mask: np.ndarray, blur: float, *, share: float = 0.5) -> np.ndarray:
    return ndimage.gaussian_filter(mask.astype(np.float32), blur) > share


def opened(mask: np.ndarray, side: int) -> np.ndarray:
    """All that a square pen can fill. It is far quicker than a round one."""
    return ndimage.maximum_filter(ndimage.minimum_filter(mask, side), side)


def eroded(mask: np.ndarray, by: int) -> np.ndarray:
    """From the picture's own sides too."""
    return ndimage.minimum_filter(mask, 2 * by + 1, mode="constant")


def hull(mask: np.ndarray) -> np.ndarray:
    return morphology.convex_hull_image(mask) if mask.any() else mask


def touching(mask: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    """The pieces that have a seed in them."""
    numbers, count = pieces(mask)
    return mask & (np.bincount(numbers[seeds], minlength=count + 1) > 0)[numbers]


def pieces(mask: np.ndarray) -> tuple[np.ndarray, int]:
    """A number for each, and how many there are."""
    return ndimage.label(mask, DIAGONALS)


def larger(mask: np.ndarray, area: float) -> np.ndarray:
    return morphology.remove_small_objects(mask, max_size=math.ceil(area) - 1, connectivity=2)


def longer(mask: np.ndarray, length: float) -> np.ndarray:
    """The pieces that are at least so wide or so tall."""
    numbers, _ = pieces(mask)
    lengths = np.array([0, *(max(numbers[each].shape) for each in ndimage.find_objects(numbers))])
    return mask & (lengths >= length)[numbers]


def shares(numbers: np.ndarray, of: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each pixel, the weighted mean of a value over its piece."""
    flat = numbers.ravel()
    return (np.bincount(flat, (of * weights).ravel()) / (np.bincount(flat, weights.ravel()) + 1e-9))[numbers]


def spread(values: np.ndarray, size: int) -> np.ndarray:
    """How much they differ round each pixel."""
    return ndimage.maximum_filter(values, size) - ndimage.minimum_filter(values, size)
