"""Text and emoji as polygons.

CadQuery's own `text()` is not used: it swaps in another font without a word, and draws a missing glyph as a box.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import shapely

from ttt_models.geometry import fonts, symbols
from ttt_models.geometry.polygons import Region, area, bounds
from ttt_models.geometry.pose import Point

STROKE = 0.115  # the font's thinnest stroke, as a share of its size
SYMBOLS = {"\u2665": symbols.heart, "\u2605": symbols.star}  # which the font lacks
SYMBOL_SIZE, SYMBOL_WIDTH = 0.74, 0.86  # as shares of the font's size: as tall as a capital, and with room beside it
FLATNESS = 0.012  # mm that a straight piece may stray from a letter's curve
EM = 2048  # of both fonts
JOINER, KEYCAP = "\u200d", "\u20e3"
_EMOJI_BLOCKS = range(0x1F000, 0x1FB00)
_SKIN, _REGION = "[\U0001f3fb-\U0001f3ff]", "[\U0001f1e6-\U0001f1ff]"
_SEQUENCE = re.compile(f".{_SKIN}?(?:{JOINER}.{_SKIN}?)+|.{_SKIN}|{_REGION}{{2}}")


class _Glyph(NamedTuple):
    font: Any
    number: int
    x: float  # kerned, in font units
    y: float
    place: int  # which of the text's letters it belongs to
    symbol: str


def _is_emoji(text: str, index: int) -> bool:
    if JOINER in text[max(0, index - 1) : index + 2] or KEYCAP in text[index : index + 2]:
        return True
    return text[index] not in SYMBOLS and not fonts.bold().get_nominal_glyph(ord(text[index]))


def has_emoji(text: str) -> bool:
    return any(_is_emoji(text, index) for index in range(len(text)) if text[index] != "\n")


def runs(text: str) -> Iterator[tuple[bool, str]]:
    """Its stretches in order, and whether each is symbols and emoji, or letters."""
    for pictured, run in groupby(range(len(text)), key=lambda index: text[index] in SYMBOLS or _is_emoji(text, index)):
        yield pictured, "".join(text[index] for index in run)


def missing(text: str) -> list[str]:
    """The characters of `text` that neither font can draw, and the emoji that it would draw as their separate parts."""
    wanted = dict.fromkeys(each for index, each in enumerate(text) if _is_emoji(text, index))
    lacking = [each for each in wanted if not fonts.bold(emoji=True).get_nominal_glyph(ord(each))]

    def falls_apart(emoji: str) -> bool:
        return sum(bool(glyph.font.get_glyph_extents(glyph.number).width) for glyph in _shaped(emoji)) > 1

    return lacking or list(filter(falls_apart, dict.fromkeys(_SEQUENCE.findall(text))))


def too_new(text: str) -> str:
    """Why an emoji in it cannot be drawn, if one cannot."""
    newer = any(len(each) > 1 or ord(each) in _EMOJI_BLOCKS for each in missing(text))
    return f"it has an emoji that is newer than our font, which stops at Emoji {fonts.EMOJI_VERSION}" if newer else ""


@lru_cache(maxsize=64)
def _shaped(text: str) -> list[_Glyph]:
    import uharfbuzz

    placed, pen, places = [], 0.0, dict[int, int]()
    for emoji, run in groupby(range(len(text)), key=lambda index: _is_emoji(text, index)):
        indices, font, buffer = list(run), fonts.bold(emoji=emoji), uharfbuzz.Buffer()
        buffer.add_codepoints([ord(character) for character in text], indices[0], len(indices))
        buffer.guess_segment_properties()
        buffer.language = "en"  # else the machine's locale would choose letter forms
        uharfbuzz.shape(font, buffer, {"liga": emoji})
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            symbol = text[info.cluster] if text[info.cluster] in SYMBOLS and not emoji else ""
            place = places.setdefault(info.cluster, len(places))
            placed.append(_Glyph(font, info.codepoint, pen + position.x_offset, position.y_offset, place, symbol))
            pen += SYMBOL_WIDTH * EM if symbol else position.x_advance
    return placed


def count(text: str) -> int:
    """Its letters, as a reader would count them."""
    return len({glyph.place for glyph in _shaped(text)})


def _symbol(character: str) -> list[Point]:
    """Its outline, in font units, standing on the baseline."""
    half = SYMBOL_SIZE * EM / 2
    return [(SYMBOL_WIDTH * EM / 2 + half * x, half * (1 + y)) for x, y in SYMBOLS[character]()[0]]


def ink(text: str) -> tuple[float, float, float, float]:
    """Left, bottom, right and top of the drawn text at size 1."""
    xs, ys = [], []
    for font, number, x, y, _, symbol in _shaped(text):
        box = font.get_glyph_extents(number)
        if symbol:
            left, bottom, right, top = bounds(_symbol(symbol))
            xs += [x + left, x + right]
            ys += [bottom, top]
        elif box.width:
            xs += [x + box.x_bearing, x + box.x_bearing + box.width]
            ys += [y + box.y_bearing, y + box.y_bearing + box.height]
    return (min(xs) / EM, min(ys) / EM, max(xs) / EM, max(ys) / EM) if xs else (0.0, 0.0, 0.0, 0.0)


class _Pen:
    """Collects a TrueType glyph's contours, with its curves flattened."""

    def __init__(self, flatness: float) -> None:
        self.flatness = flatness
        self.rings: list[list[Point]] = []

    def moveTo(self, point: Point) -> None:
        self.rings.append([point])

    def lineTo(self, point: Point) -> None:
        self.rings[-1].append(point)

    def qCurveTo(self, control: Point, end: Point) -> None:
        (ax, ay), (bx, by), (cx, cy) = self.rings[-1][-1], control, end
        bulge = math.hypot(ax - 2 * bx + cx, ay - 2 * by + cy) / 4
        steps = max(1, math.ceil(math.sqrt(bulge / self.flatness)))
        for t in (step / steps for step in range(1, steps + 1)):
            a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t**2
            self.lineTo((a * ax + b * bx + c * cx, a * ay + b * by + c * cy))

    def curveTo(self, *points: Point) -> None:
        raise ValueError("a TrueType font has no cubic curves")

    def closePath(self) -> None:
        """Rings are closed implicitly."""


@dataclass(frozen=True)
class Label:
    """One line of text, centred on (x, y)."""

    text: str
    size: float
    x: float
    y: float
    spacing: float = 0.0  # added between letters
    web: float = 0.0  # any gap in the ink that is narrower is filled
    island: float = 0.0  # and so is any hole of less area

    @property
    def width(self) -> float:
        left, _, right, _ = ink(self.text)
        return (right - left) * self.size + self.spacing * (count(self.text) - 1)

    def glyphs(self) -> list[Region]:
        from manifold3d import CrossSection

        left, bottom, _, top = (edge * self.size for edge in ink(self.text))
        scale = self.size / EM
        dx, dy = -left - self.width / 2, self.y - (bottom + top) / 2
        rings = []
        for font, number, x, y, place, symbol in _shaped(self.text):
            pen = _Pen(FLATNESS / scale)
            if symbol:
                pen.rings = [_symbol(symbol)[::-1]]  # clockwise, as the font's are
            else:
                font.draw_glyph_with_pen(number, pen)
            start = dx + x * scale + place * self.spacing
            rings += [[(self.x + start + u * scale, (y + v) * scale + dy) for u, v in ring] for ring in pen.rings]
        # Accents and tight pairs overlap or touch at a point; the hair of growth welds them into clean shapes.
        merged = CrossSection.non_zero(rings).offset(0.005)
        if self.web:
            merged = merged.offset(self.web / 2).offset(-self.web / 2).simplify(0.015)
        merged = merged.simplify(0.004)
        shapes = [
            sorted((tuple((float(x), float(y)) for x, y in ring) for ring in shape.to_polygons()), key=min)
            for shape in merged.decompose()
        ]
        # A shape's outer ring reaches furthest left, so it sorts first.
        kept = [(outer, *(hole for hole in holes if abs(area(hole)) >= self.island)) for outer, *holes in shapes]
        filled = [hole for _, *holes in shapes for hole in holes if abs(area(hole)) < self.island]
        return sorted(
            glyph
            for glyph in kept
            if not any(shapely.contains_xy(shapely.Polygon(hole), *glyph[0][0]) for hole in filled)
        )
