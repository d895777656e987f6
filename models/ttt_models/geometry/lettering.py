"""Text as polygons.

The font comes from a pinned dependency, so every machine draws the same letters. CadQuery's own `text()` is not
used: it swaps in another font without a word, and draws a missing glyph as a box.
"""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from ttt_models.geometry import symbols
from ttt_models.geometry.polygons import Region, area, bounds, holds
from ttt_models.geometry.pose import Point

REGULAR, BOLD = 400, 700  # weights
STROKE = 0.115  # the font's thinnest stroke, as a share of its size
SYMBOLS = {"\u2665": symbols.heart, "\u2605": symbols.star}  # which the font lacks
SYMBOL_SIZE, SYMBOL_WIDTH = 0.74, 0.86  # as shares of the font's size: as tall as a capital, and with room beside it
FLATNESS = 0.012  # mm that a straight piece may stray from a letter's curve


def _face() -> Any:
    """Roboto is one variable font, with every weight in it."""
    import uharfbuzz

    return uharfbuzz.Face((files("fontpkg_roboto") / "files" / "Roboto[wdth,wght].ttf").read_bytes())


@cache
def font_file(weight: int = BOLD) -> bytes:
    """Of one weight alone, for libraries that know no variable fonts."""
    import uharfbuzz

    face, wanted = _face(), uharfbuzz.SubsetInput()
    wanted.keep_everything()
    wanted.pin_all_axes_to_default(face)
    wanted.pin_axis_location(face, "wght", weight)
    return uharfbuzz.subset(face, wanted).blob.data


@cache
def _font() -> Any:
    import uharfbuzz

    font = uharfbuzz.Font(_face())
    font.set_variations({"wght": BOLD})
    return font


def missing(text: str) -> list[str]:
    """The characters of `text` that the font cannot draw."""
    return [each for each in dict.fromkeys(text) if each not in SYMBOLS and not _font().get_nominal_glyph(ord(each))]


@lru_cache(maxsize=64)
def _shaped(text: str) -> list[tuple[int, float, float, int]]:
    """Each glyph and its kerned position, in font units, and which character it draws."""
    import uharfbuzz

    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints([ord(character) for character in text])
    buffer.guess_segment_properties()
    buffer.language = "en"  # else the machine's locale would choose letter forms
    uharfbuzz.shape(_font(), buffer, {"liga": False})
    placed, pen = [], 0.0
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        placed.append((info.codepoint, pen + position.x_offset, position.y_offset, info.cluster))
        pen += SYMBOL_WIDTH * _font().face.upem if text[info.cluster] in SYMBOLS else position.x_advance
    return placed


def _symbol(character: str) -> list[Point]:
    """Its outline, in font units, standing on the baseline."""
    em = _font().face.upem
    half = SYMBOL_SIZE * em / 2
    return [(SYMBOL_WIDTH * em / 2 + half * x, half * (1 + y)) for x, y in SYMBOLS[character]()[0]]


def ink(text: str) -> tuple[float, float, float, float]:
    """Left, bottom, right and top of the drawn text at size 1."""
    xs, ys = [], []
    for glyph, x, y, place in _shaped(text):
        box = _font().get_glyph_extents(glyph)
        if text[place] in SYMBOLS:
            left, bottom, right, top = bounds(_symbol(text[place]))
            xs += [x + left, x + right]
            ys += [bottom, top]
        elif box.width:
            xs += [x + box.x_bearing, x + box.x_bearing + box.width]
            ys += [y + box.y_bearing, y + box.y_bearing + box.height]
    em = _font().face.upem
    return (min(xs) / em, min(ys) / em, max(xs) / em, max(ys) / em) if xs else (0.0, 0.0, 0.0, 0.0)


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
        return (right - left) * self.size + self.spacing * (len(self.text) - 1)

    def glyphs(self) -> list[Region]:
        from manifold3d import CrossSection

        left, bottom, _, top = (edge * self.size for edge in ink(self.text))
        scale = self.size / _font().face.upem
        dx, dy = -left - self.width / 2, self.y - (bottom + top) / 2
        rings = []
        for glyph, x, y, place in _shaped(self.text):
            pen = _Pen(FLATNESS / scale)
            if self.text[place] in SYMBOLS:
                pen.rings = [_symbol(self.text[place])[::-1]]  # clockwise, as the font's are
            else:
                _font().draw_glyph_with_pen(glyph, pen)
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
        return sorted(glyph for glyph in kept if not any(holds(hole, glyph[0][0]) for hole in filled))
