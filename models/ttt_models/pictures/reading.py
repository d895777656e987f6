"""A picture as the outlines that a config can keep. Nothing else of the file goes further."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image, ImageOps, ImageStat
from scipy import ndimage

from ttt_models.geometry import drawing
from ttt_models.pictures import files, masks, outlines, pages, paper, relief
from ttt_models.pictures.frames import WHOLE, Frame
from ttt_models.pictures.masks import PEN, Marks
from ttt_models.pictures.photographs import Page
from ttt_models.pictures.refusals import BLANK, FEATURELESS, NOT_A_DRAWING, Unreadable

SIDE = 900  # pixels, at which artwork is read
SLIVER = 1 / 10  # of its length: a picture that is narrower is no page
VISIBLE = 0.05  # the least change of tone that can be seen
MUCH_DETAIL = 0.02  # of a shape, that has such changes
BLANK_OPACITY, BLANK_RANGE = 0.9, 0.02  # a picture with no less of the one, and no more of the other, shows nothing
MARGIN = 1 / 8  # of a see-through picture, round it
USUAL = "usual"
READINGS = {
    USUAL: "Lines and outlines",
    "lines": "Lines of any colour",
    "dark": "Dark lines",
    "edges": "Edges of colours",
    "shape": "One solid shape",
}


@dataclass(frozen=True)
class Reading:
    outline: str
    loses_much: bool = False  # of the picture's ink


def _colours(image: Image.Image, side: int) -> tuple[np.ndarray, np.ndarray]:
    """As seen on white, and its opacity."""
    is_a_line = min(image.size) * side <= max(image.size)
    sized = image if is_a_line else ImageOps.contain(image, (side, side), Image.Resampling.BILINEAR)
    colour, opacity = np.split(np.asarray(sized) / np.float32(255), [3], axis=2)
    return colour * opacity + 1 - opacity, opacity[..., 0]


def _is_a_sliver(image: Image.Image) -> bool:
    return min(image.size) < SLIVER * max(image.size)


def _is_blank_shape(marks: Marks, outline: str) -> bool:
    """Whether it has come out as one convex shape, though there was much to see in it."""
    if not drawing.is_blank(outline):
        return False
    tone = marks.colour @ masks.TONE
    detail = np.abs(tone - ndimage.uniform_filter(tone, round(3 * PEN)))[masks.shrunk(marks.solid, 3 * PEN)]
    return bool(detail.size and (detail > VISIBLE).mean() > MUCH_DETAIL)


def _artwork(marks: Marks) -> Reading:
    raised, simplified = relief.raised(marks)
    if _is_blank_shape(marks, outline := outlines.of(raised, drawing.TRACED)):
        raise Unreadable(FEATURELESS)
    return Reading(outline, loses_much=simplified)


def _edited(colour: np.ndarray) -> Reading:
    """A drawing's SVG that its owner has worked on. She has chosen what is in it, so nothing is left out."""
    marks = Marks(colour, masks.covered(1 - colour.min(axis=2), faintest=pages.FAINTEST)).framed()
    return Reading(outlines.of(relief.widened(marks.solid), drawing.DRAWN))


@dataclass(frozen=True)
class Picture:
    file: bytes
    frame: Frame = WHOLE

    @cached_property
    def _pixels(self) -> tuple[Image.Image, bool]:
        """And whether they were drawn from an SVG."""
        whole = files.pixels(self.file, zoom=self.frame.zoom)
        image = self.frame.of(whole)
        if _is_a_sliver(image) and not _is_a_sliver(whole):  # a strip of a page is still read as one
            ground = tuple(map(round, ImageStat.Stat(image).median))
            image = ImageOps.pad(image, (max(image.size), max(image.size)), color=ground)
        return image.crop(image.getbbox()), whole.format == files.VECTOR

    @cached_property
    def _page(self) -> Page:
        """What is see-through may reach to its sides, so it is laid on a larger page."""
        image, _ = self._pixels
        is_opaque = np.asarray(image)[..., 3].mean() > 255 * pages.OPAQUE
        page = image if is_opaque else ImageOps.expand(image, round(MARGIN * max(image.size)))
        return Page(_colours(page, paper.SIDE)[0])

    def usual(self) -> Reading:
        if self.frame == WHOLE and (outline := outlines.in_svg(self.file)):
            return Reading(outline)
        image, is_vector = self._pixels
        colour, opacity = _colours(image, SIDE)
        if opacity.min() > BLANK_OPACITY and np.ptp(colour, axis=(0, 1)).max() < BLANK_RANGE:
            raise Unreadable(BLANK)
        if is_vector and outlines.is_of_a_drawing(self.file):
            return _edited(colour)
        if is_vector or _is_a_sliver(image) or pages.is_artwork(colour, opacity):
            return _artwork(pages.artwork(colour, opacity))
        if self.frame.crop == WHOLE.crop and self._page.is_a_scene:  # a crop may well cut through a drawing
            raise Unreadable(NOT_A_DRAWING)
        return Reading(outlines.of(self._page.usual(), drawing.DRAWN), loses_much=self._page.loses_much)

    def readings(self) -> tuple[dict[str, Reading], str]:
        """All that come to anything, by name, and why the usual one is refused, if it is. With none, that is raised."""
        others = {}
        for name in () if _is_a_sliver(self._pixels[0]) else list(READINGS)[1:]:
            with suppress(Unreadable):
                others[name] = Reading(outlines.of(getattr(self._page, name)(), drawing.DRAWN))
        try:
            return {USUAL: self.usual()} | others, ""
        except Unreadable as error:
            if not others:
                raise
            return others, str(error)
