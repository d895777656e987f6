"""The lines of a drawing. Sizes are in pixels.

A darkness is a share of the light round it, so that neither shade nor a dim room changes it.
"""

from functools import cached_property

import numpy as np
from scipy import ndimage
from skimage.filters import apply_hysteresis_threshold

from ttt_models.pictures import masks, ruling

WIDEST = 19  # anything narrower is a line, and anything wider an area. Set by a broad felt pen
FAINTEST = 0.035  # darkness: pale pencil
STRONGEST = 0.995  # the share of a picture that is paler than its boldest lines
OVER_GRAIN = 3  # how many times the paper's own unevenness a line must have
MARK_OVER_GRAIN = 8  # and a short one. Set by grain-photo.jpg
OVER_STREAKS = 4.5  # and a line over crayon. Set by crayon-tree.jpg
PAPER = (0.3, 0.6)  # the shares of a picture that are as pale as its paper, and as the paper's grain
CLEARER = 1.8  # than where it fades, that a line must be somewhere
EDGE = 0.45  # how far up its own slope a line's edge lies
BLACK = 0.05  # light that is too little to divide by


def darkness(light: np.ndarray, width: int = WIDEST) -> np.ndarray:
    """How much darker each pixel is than what lies on both sides of it."""
    margin = np.pad(light, width, "edge")  # or a strip of shade at the side would be taken for a line
    return 1 - light / ndimage.grey_closing(margin, width)[width:-width, width:-width].clip(min=BLACK)


def followed(dark: np.ndarray, *, fades: float, clear: float) -> np.ndarray:
    """Each line, from where it is clear to where it fades."""
    steep = dark > EDGE * ndimage.maximum_filter(dark, WIDEST // 2)
    return apply_hysteresis_threshold(dark * steep, fades, clear)


class Strokes:
    """The lines in one kind of light, without those of ruled paper."""

    def __init__(self, light: np.ndarray, within: np.ndarray) -> None:
        found = darkness(light) * within
        paper, uneven = np.quantile(found[within], PAPER)
        self._grain = uneven - paper
        self.darkness = (found - np.maximum(paper, ruling.darkness_of(found, grain=self._grain))).clip(min=0)
        self.strongest = np.quantile(self.darkness[within], STRONGEST)

    @cached_property
    def over_streaks(self) -> np.ndarray:
        """Where it is far darker than the streaks that a crayon has left round it."""
        streaks = ndimage.percentile_filter(self.darkness[::4, ::4], 100 * PAPER[1], WIDEST // 2)
        return self.darkness > OVER_STREAKS * masks.stretched(streaks[..., None], self.darkness.shape)[..., 0]

    def as_bold_as(self, share: float) -> np.ndarray:
        """Those that stand out of the grain, and have this share of the strongest one's darkness."""
        half = self.strongest / 2
        fades = max(FAINTEST, min(OVER_GRAIN * self._grain, half), share * self.strongest)
        found = followed(self.darkness, fades=fades, clear=max(2 * FAINTEST, CLEARER * min(fades, half)))
        marks = masks.touching(found, self.darkness > min(MARK_OVER_GRAIN * self._grain, CLEARER * half))
        dots = masks.touching(marks, self.darkness > half)
        return masks.longer(found, 2 * WIDEST) | masks.longer(marks, WIDEST) | dots
