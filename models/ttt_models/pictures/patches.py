"""What is coloured in on a page: where its colours meet, and which of them are the ground. Sizes are in pixels.

Colours are in CIELAB, in which a difference of 2 can just be seen.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage
from scipy.cluster.vq import kmeans, vq
from skimage import color, filters

from ttt_models.pictures import masks
from ttt_models.pictures.strokes import WIDEST

COARSER = 3  # times, that colours are read
GRAIN, STREAK = 2, 5  # at that size: the paper that shows through crayon, and the widest line that is no colour
SOFTENING = 0.8  # the blur of the colours, at that size
LIGHTNESS = 0.5  # how much it counts beside hue, as shade and a crayon's pressure change it
BLURRED = 11  # how wide that leaves an edge
EDGE = (1.0, 2.5)  # the change for each pixel where an edge fades, and where it is clear. Set by a watercolour
CREST = (1.15, 0.55)  # an edge is this much steeper than the mean round it, and has this share of the steepest
GROUND_COLOURS = 4
LEAST_GROUND = 0.15  # of the rim, that a colour must have to be ground
UNLIKE = 6.0  # the least that a subject differs from its ground
LEAST_PART = 1 / 12  # of a subject


@dataclass
class Patches:
    picture: np.ndarray
    within: np.ndarray

    @cached_property
    def _small(self) -> np.ndarray:
        small = ndimage.uniform_filter(self.picture, (COARSER, COARSER, 1))[1::COARSER, 1::COARSER]
        return ndimage.median_filter(ndimage.grey_opening(small, (GRAIN, GRAIN, 1)), (STREAK, STREAK, 1))

    @cached_property
    def fills(self) -> np.ndarray:
        """The red, green and blue that each part was meant to have, without its grain or any line."""
        return masks.stretched(self._small, self.within.shape)

    @cached_property
    def _colours(self) -> np.ndarray:
        lab = color.rgb2lab(self._small.clip(0, 1)) * np.array((LIGHTNESS, 1, 1), np.float32)
        return masks.stretched(ndimage.gaussian_filter(lab, (SOFTENING, SOFTENING, 0)), self.within.shape)

    @cached_property
    def edges(self) -> np.ndarray:
        """Where one colour meets another, and does not shade into it."""
        step = np.sqrt(np.square(np.gradient(self._colours, axis=(0, 1))).sum(axis=(0, 3))) * self.within
        mean, steepest = ndimage.uniform_filter(step, BLURRED), ndimage.maximum_filter(step, BLURRED)
        crests = (step > CREST[0] * mean) & (step > CREST[1] * steepest) & (step > EDGE[0])
        return masks.longer(masks.touching(crests, step > EDGE[1]), WIDEST)

    @cached_property
    def subject(self) -> np.ndarray:
        """The large patches that are unlike the colours round the rim."""
        rim = self._colours[self.within & ~masks.eroded(self.within, WIDEST)][:: COARSER**2]
        palette, _ = kmeans(rim, GROUND_COLOURS, iter=6, thresh=1e-2, seed=0)
        shares = np.bincount(vq(rim, palette)[0], minlength=len(palette)) / len(rim)
        _, unlike = vq(self._colours.reshape(-1, 3), palette[shares >= LEAST_GROUND])
        unlike = unlike.reshape(self.within.shape) * self.within
        parting = filters.threshold_otsu(np.sqrt(unlike[self.within])) ** 2  # by roots, or black would outweigh all
        found = masks.smoothed(unlike > max(UNLIKE, parting), masks.ROUNDED)
        return masks.larger(found, LEAST_PART * found.sum())
