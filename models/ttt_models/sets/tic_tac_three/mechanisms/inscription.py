"""Text on the cover. It prints on the bed, so what matters is the plastic that is left between its strokes."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ttt_models.description.requirements import Engraving, Inlay, Requirement
from ttt_models.description.scene import Piece, Zone
from ttt_models.geometry import lettering
from ttt_models.geometry.lettering import Label
from ttt_models.geometry.polygons import area
from ttt_models.geometry.pose import at
from ttt_models.sets.tic_tac_three.fields import INLAY, SCALE, TEXT
from ttt_models.settings.chosen import Fault, Settings

DEPTH = 0.4
LARGEST = 24.0  # larger letters have strokes too wide to bridge
COMFORTABLE = 9.0  # a line that would be smaller is wrapped, if that helps
WEB = 1.3  # nozzle widths: narrower gaps in the ink are filled
OWN_GAP = 0.04  # between two of the font's letters, as a share of their size
MOST_FILLED = 0.08  # of the ink, before the text is called too fine

# What the text must leave.
LEAST_ISLAND = 1.0  # mm2


@dataclass(frozen=True, kw_only=True)
class Strip:
    """The flat roof in front of the X. Another lies behind it."""

    width: float
    depth: float
    middle: float  # from the centre


def _fitted(lines: list[str], strip: Strip, nozzle: float) -> tuple[Label, ...]:
    """One line lies in front of the X. Of two, the first lies behind it."""
    web, size = WEB * nozzle, LARGEST
    for line in lines:
        left, bottom, right, top = lettering.ink(line)
        gaps, natural = len(line) - 1, max(right - left, 0.01)
        spaced = (strip.width - gaps * web) / max(natural - gaps * OWN_GAP, 0.01)
        size = min(size, strip.width / natural, spaced, strip.depth / max(top - bottom, 0.95))
    spacing = max(0.0, web - OWN_GAP * size)
    return tuple(
        Label(line, size, 0.0, side * strip.middle, mirrored=True, spacing=spacing, web=web, island=1.15 * LEAST_ISLAND)
        for line, side in zip(lines, (1, -1)[-len(lines) :], strict=True)
    )


def labels(settings: Settings, strip: Strip) -> tuple[Label, ...]:
    lines = settings[TEXT].split("\n")
    if not any(lines) or lettering.missing("".join(lines)) or not all(any(lettering.ink(line)) for line in lines):
        return ()
    ways = [_fitted(lines, strip, settings.nozzle)]
    if len(lines) == 1 and ways[0][0].size < COMFORTABLE:
        spaces = (index for index, character in enumerate(lines[0]) if character == " ")
        ways += (_fitted([lines[0][:index], lines[0][index + 1 :]], strip, settings.nozzle) for index in spaces)
    return max(ways, key=lambda way: round(way[0].size, 3))


def _legible(settings: Settings) -> float:
    """The size at which a stroke is as wide as a web."""
    return max(4.5, WEB * settings.nozzle / lettering.STROKE)


def faults(settings: Settings, found: tuple[Label, ...]) -> Iterator[Fault]:
    text = settings[TEXT]
    if text and (absent := lettering.missing(text.replace("\n", ""))):
        names = ", ".join(f"{c!r} (U+{ord(c):04X} {unicodedata.name(c, 'unnamed')})" for c in absent[:5])
        without = "".join(character for character in text if character not in absent).strip()
        cause = f"the font has Latin, Greek and Cyrillic letters, and no glyph for {names}"
        yield Fault((TEXT,), cause, ({TEXT.key: without}, {TEXT.key: ""}))
    elif text and not found:
        yield Fault((TEXT,), "the text has nothing to engrave", ({TEXT.key: ""},))
    elif found and found[0].size < _legible(settings) / 2:
        shorter = tuple({TEXT.key: text[:length].strip()} for length in range(len(text) - 1, -1, -1))
        yield Fault((TEXT, SCALE), "the text is too long for this cover: its strokes would not print", shorter)


def advice(settings: Settings, found: tuple[Label, ...]) -> list[str]:
    def inked(labels: Iterator[Label]) -> float:
        return sum(abs(sum(map(area, glyph))) for label in labels for glyph in label.glyphs())

    if not found:
        return ["lid.inlay has no letters to inlay, as lid.text is empty."] if settings[INLAY] else []
    crisp = inked(replace(label, web=0.0, island=0.0) for label in found)
    if found[0].size >= _legible(settings) and inked(iter(found)) <= (1 + MOST_FILLED) * crisp:
        return []
    return [
        "The lid text is so fine that some gaps in its letters are filled in. Fewer or capital letters read better."
    ]


def zone(width: float) -> Zone:
    return Zone((width, width, 2 * DEPTH - 0.002), at())


def requirements(strip: Strip, found: tuple[Label, ...], cover: Piece, inlay: Piece | None) -> Iterator[Requirement]:
    size = (strip.width + 1, strip.depth + 1, DEPTH - 0.02)
    zones = tuple(Zone(size, at(y=label.y, z=DEPTH / 2)) for label in found)
    for each in zones:
        yield Engraving("text", "lid text", fix="shorten lid.text", piece=cover, zone=each, island=LEAST_ISLAND)
    if inlay:
        yield Inlay("text", "inlaid letters", inlay=inlay, host=cover, zones=zones)
