"""A photograph or a scan of a drawing, and five ways to read it. Sizes are in pixels.

No one way suits every drawing, but its owner can see at a glance which suits hers.
"""

from functools import cached_property

import numpy as np
from scipy import ndimage

from ttt_models.pictures import masks, paper, pen, strokes
from ttt_models.pictures.masks import TONE
from ttt_models.pictures.patches import LEAST_PART, Patches
from ttt_models.pictures.refusals import TOO_FINE, Unreadable
from ttt_models.pictures.strokes import WIDEST, Strokes

TINT = 0.028  # of what is coloured in, from the paper's hue. Set by pale-felt-fill.jpg
DARK_FILL = 0.2  # or its darkness, if it is grey. Set by shading in pencil
FILLED = 0.62  # the share of an area that scribbling covers. Set by crayon-tree.jpg
HATCHED = 0.22  # or that strokes cover, if it is pale. Set by balloon-scan.jpg
PALE = 0.4  # of the tint, likewise
SMOOTH = 0.05  # or the most that they cover, if it is only shade. Set by drawing-on-paper.jpg
ON_COLOUR = (0.06, 0.16)  # how much darker a line is than the fill under it: where it fades, and where it is clear
FAINT, BOLD, BOLDEST = 0.17, 0.35, 0.6  # a line's darkness, as a share of the strongest
MOST_LOST = 0.045  # of the strokes, that a reading may leave out in silence. Set by a scan that loses its eyes
MOST_COLOUR_LOST = 0.08  # likewise, beside the area that it keeps. Set by a sky in pale pencil
FAINTEST_TINT = 0.6 * TINT  # that counts as colouring. Set by that sky
GREY = 2 * TINT  # the most tint that shade has
DARK_CLOTH = 0.6  # in tone
MOST_RUNNING_OFF = 0.08  # of the sheet. A portrait's shoulders have more
MOST_AT_THE_SIDE = 0.16  # of a coloured page's side, that its subject may reach
SOME_BARE_RIM = paper.BARE_RIM / 2  # with any more, a page that is coloured in still lies on paper

BLUR = 0.9
NEAR = WIDEST // 2  # two marks that are closer are one, seen in two ways
NARROWEST_AREA = NEAR + 2  # half of it: a little more than the widest line
SPOT = (NEAR, 3 * WIDEST**2)  # the least width of an eye or a button, and its greatest area
OUTLINE = 3  # its width


def _density(mask: np.ndarray, side: int) -> np.ndarray:
    return ndimage.uniform_filter(mask.astype(np.float32), side)


class Page:
    """Each reading is what is to be raised, at the emblem's size."""

    def __init__(self, photograph: np.ndarray) -> None:
        self._sheet = paper.sheet(photograph)
        self._within = self._sheet.within
        self._patches = Patches(self._sheet.colour, self._within)
        self._colour = ndimage.gaussian_filter(self._sheet.colour, (BLUR, BLUR, 0))
        self._ink = Strokes(self._colour.min(axis=2), self._within)  # of any colour
        self._black = Strokes(self._colour.max(axis=2), self._within)
        self._broad = strokes.darkness(self._colour @ TONE, paper.SIDE // 4) * self._within

    @cached_property
    def _spots(self) -> np.ndarray:
        """Eyes and buttons, which are too wide for a line, and too small for an outline."""
        dark = strokes.followed(self._broad, fades=DARK_FILL, clear=strokes.CLEARER * DARK_FILL)
        return masks.touching(dark & ~masks.larger(dark, SPOT[1]), masks.opened(dark, SPOT[0]))

    @cached_property
    def _tint(self) -> np.ndarray:
        return self._sheet.tint(self._colour, strokes=self._strokes)

    @cached_property
    def _strokes(self) -> np.ndarray:
        return self._ink.as_bold_as(FAINT)

    def _without_shade(self, areas: np.ndarray) -> np.ndarray:
        """Shade comes in from the side, and has no tint and no strokes."""
        numbers, _ = masks.pieces(areas)
        grey = masks.shares(numbers, self._tint, areas) < GREY
        smooth = masks.shares(numbers, self._strokes, areas) < SMOOTH
        return areas & ~(grey & smooth & masks.touching(areas, self._sheet.side))

    @cached_property
    def _areas(self) -> np.ndarray:
        """What is coloured in, with the gaps between its strokes."""
        if self._sheet.is_coloured_in:
            return ndimage.binary_fill_holes(self._patches.subject)
        hatched = (self._tint > PALE * TINT) & (_density(self._strokes, WIDEST) > HATCHED)
        marked = ((self._tint > TINT) | (self._broad > DARK_FILL) | hatched) & ~self._spots
        covered = _density(marked, NARROWEST_AREA) > FILLED
        streaked = masks.touching(_density(marked, 2 * WIDEST) > FILLED, masks.opened(covered, WIDEST))
        found = masks.thick(~masks.larger(~(covered | streaked), WIDEST**2), NARROWEST_AREA - 0.5)
        return masks.smoothed(self._without_shade(found), masks.ROUNDED)

    def _over_areas(self, black: np.ndarray) -> np.ndarray:
        """Those of these lines that were drawn over the colouring, and are not streaks in it."""
        deeper = 1 - self._colour.max(axis=2) / self._patches.fills.max(axis=2).clip(min=strokes.BLACK)
        lines = black & (deeper > ON_COLOUR[0]) & masks.grown(self._areas, OUTLINE)
        return masks.larger(masks.touching(lines, (deeper > ON_COLOUR[1]) & self._black.over_streaks), 2 * pen.SPECK)

    def _beside_areas(self, over: np.ndarray, *, black: np.ndarray, boldness: float) -> np.ndarray:
        """The lines on bare paper. On a coloured ground, only those that go on from the subject."""
        outside = ~masks.grown(self._areas, OUTLINE - 1)
        if self._sheet.is_coloured_in:
            return masks.touching(black & outside, over)
        lines = pen.without_edges(self._ink.as_bold_as(boldness))
        return masks.touching(lines & outside, ~masks.grown(self._areas, NEAR)) | self._spots

    def _seams(self, over: np.ndarray) -> np.ndarray:
        """Where two colours meet inside an area, and no line was drawn. A short one is a streak."""
        room = masks.shrunk(self._areas, NEAR + OUTLINE) & ~masks.grown(over, NEAR)
        return masks.longer(masks.longer(self._patches.edges, 3 * WIDEST) & room, 2 * WIDEST)

    def _colouring_page(self, boldness: float) -> np.ndarray:
        black = self._black.as_bold_as(boldness + FAINT)
        over = self._over_areas(black)
        lines = over | self._beside_areas(over, black=black, boldness=boldness)
        rim = self._areas & ~masks.eroded(self._areas, OUTLINE)
        # Colouring seldom stops just at its line, and the two are drawn as one.
        between = (masks.distance(lines) + masks.distance(rim) < NEAR) & ~masks.thick(~(lines | rim), NEAR / 2)
        return pen.tidied(lines | rim | between | self._seams(over), self._within)

    @property
    def is_a_scene(self) -> bool:
        """A drawing lies on its page. A person runs out of the picture, and so does a landscape."""
        sheet, tone = self._sheet, ndimage.uniform_filter(self._sheet.colour @ TONE, NEAR)
        on_paper = not sheet.is_coloured_in or sheet.bare[sheet.side].mean() > SOME_BARE_RIM
        things = masks.opened((tone < DARK_CLOTH) & ~sheet.bare, WIDEST) if on_paper else self._patches.subject
        running_off = masks.touching(things, sheet.side)[self._within].mean() > MOST_RUNNING_OFF
        return bool(running_off and (on_paper or things[sheet.side].mean() > MOST_AT_THE_SIDE))

    @cached_property
    def _usual(self) -> np.ndarray:
        if pen.is_writing(marks := self._colouring_page(FAINT)):
            raise Unreadable(TOO_FINE)
        for boldness in (BOLD, BOLDEST):
            marks = self._colouring_page(boldness) if pen.is_crowded(marks) else marks
        return marks

    def _loses_strokes(self) -> bool:
        every_line = self._strokes | masks.longer(self._ink.as_bold_as(0), 2 * WIDEST)
        on_paper = pen.without_edges(every_line & ~masks.grown(self._areas, NEAR))
        drawn = pen.tidied(on_paper | (self._dark & self._black.over_streaks), self._within)
        lost = drawn & ~masks.grown(self._usual, NEAR / 2)
        return bool(lost.sum() > MOST_LOST * (drawn | self._usual).sum())

    def _loses_colouring(self) -> bool:
        kept = masks.grown(self._usual | self._areas, NEAR)
        coloured = masks.opened(self._tint > FAINTEST_TINT, NEAR // 2 + 1)
        return bool((coloured & ~kept).sum() > MOST_COLOUR_LOST * kept.sum())

    @property
    def loses_much(self) -> bool:
        """Whether the usual reading leaves out a ground, pale colouring, or many strokes that are more than that."""
        return self._sheet.is_coloured_in or self._loses_colouring() or self._loses_strokes()

    def usual(self) -> np.ndarray:
        """As a colouring page: its lines, and the outlines of what is coloured in. Faint lines go, if it is crowded."""
        return pen.redrawn(self._usual)

    def lines(self) -> np.ndarray:
        return pen.redrawn(pen.tidied(self._ink.as_bold_as((FAINT + BOLD) / 2), self._within))

    @cached_property
    def _dark(self) -> np.ndarray:
        return pen.tidied(self._black.as_bold_as(BOLD), self._within)

    def dark(self) -> np.ndarray:
        return pen.redrawn(self._dark)

    def edges(self) -> np.ndarray:
        return pen.redrawn(pen.tidied(self._patches.edges, self._within))

    def shape(self) -> np.ndarray:
        """The subject as one solid, with its darkest lines sunk into it."""
        subject = self._patches.subject
        marks = self._dark | (subject if self._sheet.is_coloured_in else self._without_shade(subject))
        whole = ndimage.binary_fill_holes(masks.grown(marks, pen.width(marks) / 2))
        darkest = masks.touching(self._dark, self._black.darkness > BOLDEST * self._black.darkness.max())
        return pen.engraved(masks.larger(whole, LEAST_PART * whole.sum()), darkest)
