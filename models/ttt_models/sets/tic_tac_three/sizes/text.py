"""Text on the roof. It prints on the bed, so what matters is the plastic that is left between its strokes."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ttt_models.geometry import lettering
from ttt_models.geometry.lettering import Label
from ttt_models.sets.tic_tac_three.settings import TEXT
from ttt_models.settings.chosen import Settings

DEPTH = 0.4
LARGEST = 24.0  # larger letters have strokes too wide to bridge
LARGEST_SYMBOL = 13.0  # and a heart or star is wide all over
COMFORTABLE = 9.0  # a line that would be smaller is wrapped, if that helps
LEGIBLE = 4.5
WEB = 1.3  # nozzle widths: narrower gaps in the ink are filled
OWN_GAP = 0.04  # between two of the font's letters, as a share of their size
LINE = 0.95  # the least height of a row, likewise
ROW_GAP = 0.9
MOST_ROWS = 3  # in each strip
SMALLEST_ISLAND = 1.15  # mm2: a smaller hole in a letter would not stick to the bed, and is filled
EDGE = 1.5  # from the roof's edge, and from the window
END_SHARE = 0.1  # of the roof's half width, left clear at each end of a row


@dataclass(frozen=True, kw_only=True)
class Strip:
    """The flat roof in front of the window. Another lies behind it."""

    width: float
    depth: float
    middle: float  # from the centre


def strip(*, roof: float, window: float) -> Strip:
    """From half the widths of the roof and of the window."""
    near, far = window + EDGE, roof - EDGE
    return Strip(width=2 * roof * (1 - END_SHARE), depth=far - near, middle=(near + far) / 2)


def legible(nozzle: float) -> float:
    """The size at which a stroke is as wide as a web."""
    return max(LEGIBLE, WEB * nozzle / lettering.STROKE)


def _fitted(behind: list[str], in_front: list[str], strip: Strip, nozzle: float) -> tuple[Label, ...]:
    """At the largest size that takes the rows of both strips."""
    web = WEB * nozzle
    size = LARGEST_SYMBOL if set("".join(behind + in_front)) & lettering.SYMBOLS.keys() else LARGEST
    row_gap = max(ROW_GAP, 2 * web)
    pitch = (strip.depth + row_gap) / max(len(behind), len(in_front))
    for row in (*behind, *in_front):
        left, bottom, right, top = lettering.ink(row)
        gaps, natural = lettering.count(row) - 1, max(right - left, OWN_GAP)
        spaced = (strip.width - gaps * web) / max(natural - gaps * OWN_GAP, OWN_GAP)
        size = min(size, strip.width / natural, spaced, (pitch - row_gap) / max(top - bottom, LINE))
    spacing = max(0.0, web - OWN_GAP * size)
    return tuple(
        Label(row, size, 0.0, middle + ((len(rows) - 1) / 2 - place) * pitch, spacing, web, SMALLEST_ISLAND)
        for rows, middle in ((behind, strip.middle), (in_front, -strip.middle))
        for place, row in enumerate(rows)
    )


def _wrapped(line: str, rows: int, *, whole_words: bool) -> list[str]:
    """In so many rows of about one length, or as it is if its words do not allow that."""
    widths = range(max(1, len(line) // rows), len(line) + 1)
    ways = (textwrap.wrap(line, width, break_long_words=not whole_words) for width in widths)
    return next((way for way in ways if len(way) <= rows), [line])


def _arrangements(lines: list[str], *, whole_words: bool) -> Iterator[tuple[list[str], list[str]]]:
    """Rows behind the window and in front of it, the plainest first. A line that the user broke stays broken there."""
    if len(lines) == 1:
        yield [], lines
    for each in range(1, MOST_ROWS + 1):
        if len(lines) == 2:
            yield _wrapped(lines[0], each, whole_words=whole_words), _wrapped(lines[1], each, whole_words=whole_words)
        else:
            rows = _wrapped(lines[0], 2 * each, whole_words=whole_words)
            yield rows[: len(rows) // 2], rows[len(rows) // 2 :]


def labels(settings: Settings, strip: Strip) -> tuple[Label, ...]:
    lines = settings[TEXT].split("\n")
    if not any(lines) or lettering.missing("".join(lines)) or not all(any(lettering.ink(line)) for line in lines):
        return ()
    best: tuple[Label, ...] = ()
    # A word is broken only if nothing else would print.
    for whole_words, enough in ((True, legible(settings.nozzle) / 2), (False, 0.0)):
        for behind, in_front in _arrangements(lines, whole_words=whole_words):
            way = _fitted(behind, in_front, strip, settings.nozzle)
            if not best or (best[0].size < COMFORTABLE and round(way[0].size - best[0].size, 3) > 0):
                best = way
        if best[0].size >= enough:
            break
    return best


def underneath(settings: Settings, *, half: float) -> tuple[Label, ...]:
    """In the middle of a board of this half width."""
    rows = labels(settings, Strip(width=1.7 * half, depth=half / 2, middle=half / 4 + ROW_GAP))
    middle = sum(row.y for row in rows) / max(1, len(rows))
    return tuple(replace(row, y=row.y - middle) for row in rows)
