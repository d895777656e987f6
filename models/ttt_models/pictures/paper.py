"""The sheet in a photograph, and how white it would be with nothing on it. Sizes are in pixels."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from ttt_models.pictures import masks
from ttt_models.pictures.masks import TONE

SIDE = 480  # at which a photograph is read
HUE = 0.03  # the most that shade tints paper
DEEPEST_SHADE = 0.45  # of its own light
WHITEST = 0.85  # the share of a picture that is less white than the paper's sample
LEAST_PAPER = 0.06  # of the picture
SMALLEST_SHEET = 0.13  # likewise
CURL = 0.08  # of the picture: how far a table may show inside the sheet's corners
COLOURED = 0.35  # the saturation of paper that is plainly not white
INSIDE_EDGE = 5
RIM = 12
BARE_RIM = 0.8  # with any less, the page is coloured to its edges
FAR_PAPER = 0.05  # how much the whole sheet counts beside the paper near by
DARK_GROUND = 0.3  # in tone


class Sheet(NamedTuple):
    colour: np.ndarray  # with the paper's own light at 1
    bare: np.ndarray  # where paper shows
    within: np.ndarray  # its edges
    is_coloured_in: bool = False  # to its edges. It is then taken whole, and as it is

    @property
    def side(self) -> np.ndarray:
        return self.within & ~masks.eroded(self.within, INSIDE_EDGE)

    def tint(self, colour: np.ndarray, *, strokes: np.ndarray) -> np.ndarray:
        """How far each hue is from that of the paper round it, since the light's colour varies over a page."""
        hue, reach = hues(colour), SIDE // 3
        clean = masks.opened(self.bare & ~strokes, 2 * RIM)[..., None]  # pale hatching may pass for paper
        weights, near = (ndimage.uniform_filter(each * clean, (reach, reach, 1)) for each in (np.float32(1), hue))
        paper = (near + FAR_PAPER * hue[self.bare].mean(axis=0)) / (weights + FAR_PAPER)
        return np.abs(hue - paper).max(axis=2) * self.within


def hues(colour: np.ndarray) -> np.ndarray:
    return colour / (colour.sum(axis=-1, keepdims=True) + 0.05)


def _dark_on_light(colour: np.ndarray) -> np.ndarray:
    """Chalk on a blackboard is turned to ink on paper."""
    darkest, ground, lightest = np.quantile(colour @ TONE, (0.02, 0.8, 0.995))
    return 1 - colour if ground < DARK_GROUND and lightest - ground > 4 * (ground - darkest) else colour


def _table(colour: np.ndarray, beyond: np.ndarray, not_paper: np.ndarray) -> np.ndarray:
    """What lies beyond the sheet's corners, and runs on in the same colours where its sides curl."""
    distance, nearest = ndimage.distance_transform_edt(~beyond, return_indices=True)
    alike = np.abs(hues(colour) - hues(colour[tuple(nearest)])).max(axis=2) < 3 * HUE
    return masks.touching(beyond | (not_paper & alike & (distance < CURL * max(beyond.shape))), beyond)


def sheet(photograph: np.ndarray) -> Sheet:
    as_taken = _dark_on_light(photograph)
    soft = ndimage.uniform_filter(as_taken, (5, 5, 1))
    whiteness = soft.min(axis=2)
    white = np.median(soft[whiteness >= np.quantile(whiteness, WHITEST)], axis=0).clip(min=0.02)
    soft = soft / white
    like_paper = (np.abs(hues(soft) - hues(np.ones(3))).max(axis=2) < HUE) & (soft @ TONE > DEEPEST_SHADE)
    bare = masks.larger(masks.opened(like_paper, 5), like_paper.size / 150)
    is_white = np.ptp(white) <= COLOURED * white.max()
    coloured_in = Sheet(as_taken, bare & is_white, within=np.ones_like(bare), is_coloured_in=True)
    if bare.mean() < LEAST_PAPER:
        return coloured_in
    hull = masks.hull(bare)
    beyond = masks.opened(~hull, 5)
    sky_or_wall = beyond.mean() > LEAST_PAPER and not is_white
    table = _table(soft, beyond, masks.opened(~bare, 5)) if beyond.any() else beyond
    within = ~masks.grown(table | ~hull, INSIDE_EDGE)
    if sky_or_wall or within.mean() < SMALLEST_SHEET or bare[within & ~masks.eroded(within, RIM)].mean() < BARE_RIM:
        return coloured_in
    return Sheet(as_taken / white, bare, within)
