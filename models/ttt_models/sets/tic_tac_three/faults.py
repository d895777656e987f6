"""Settings that cannot give a working set, and those that give a poor one. All this is arithmetic, before any CAD."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, pairwise

from ttt_models.description.design import bed_faults
from ttt_models.description.requirements import FACETING
from ttt_models.errors import about, said
from ttt_models.geometry import drawing, lettering
from ttt_models.geometry.lettering import Label
from ttt_models.geometry.polygons import area
from ttt_models.physics import printing
from ttt_models.pictures.refusals import other_readings
from ttt_models.sets.tic_tac_three import team_faults
from ttt_models.sets.tic_tac_three.checks.cones import MOST_RISE
from ttt_models.sets.tic_tac_three.description import parts
from ttt_models.sets.tic_tac_three.players import players
from ttt_models.sets.tic_tac_three.rules import CELLS, IN_A_LINE
from ttt_models.sets.tic_tac_three.settings import (
    COLORS,
    COUNTS,
    COVER,
    DIAMETERS,
    EMBLEM,
    FACES,
    GROUND,
    HOLDER_FIT,
    INLAY,
    LATCH_FIT,
    LID_FIT,
    MOVING,
    NEST_FIT,
    PLAYER_COUNT,
    RULES,
    SCALE,
    SIZES,
    TACTILE,
    TEAMS,
    TEXT,
    TURN,
    X_FIT,
)
from ttt_models.sets.tic_tac_three.sizes import cones, holder, latch, text
from ttt_models.sets.tic_tac_three.sizes.cones import BAND_DEPTHS, FLANK, LEAST_GAP, LEAST_RIM, SMALLEST
from ttt_models.sets.tic_tac_three.sizes.emblem import Window
from ttt_models.sets.tic_tac_three.sizes.whole import Case, sized
from ttt_models.settings import colors
from ttt_models.settings.chosen import Fault, Settings
from ttt_models.settings.schema import CLEARANCE, COLOR_CHANGE, MANUAL, NOZZLE

LEAST_PRINTED_GAP = 0.05
LEAST_POST = MOST_RISE + 0.6  # a cone that has risen is still on it
MOST_FILLED = 0.08  # of the ink, before the text is called too fine
NOTICEABLE, MOST_SMOOTHED = 0.06, 0.35  # shares of an emblem that printing alters: a warning, and a refusal
FINEST = 4.0  # nozzle widths: a line or gap of an emblem that prints whole
SMALL_SETS = ((14, 5), (12.5, 4.5), (11.5, 4.3))  # a first diameter and a step, as close as cones nest


def _cone_faults(settings: Settings) -> Iterator[Fault]:
    diameters, counts, scale = settings[DIAMETERS], settings[COUNTS], settings[SCALE]
    if len(counts) != len(diameters):
        cause = f"there are {len(diameters)} diameters but {len(counts)} counts"
        yield Fault("counts", (COUNTS, DIAMETERS), cause, ({COUNTS.key: (*counts, 2, 2)[: len(diameters)]},))
    if cones.wanted_gap(settings) < LEAST_GAP + FACETING - 1e-9:
        yield Fault("jam", (NEST_FIT,), f"cones would nest {cones.wanted_gap(settings):.2f} mm apart, and could jam")
    if diameters[0] * scale < SMALLEST:
        cause = f"the smallest cone would be {diameters[0] * scale:.1f} mm across, too small to hollow"
        yield Fault("hollow", SIZES, cause)

    # Bands may take from the gap, but never so much that the printed cones could touch.
    plain = max(LEAST_RIM + FACETING, cones.thinnest_wall(settings))
    narrowest = max(LEAST_GAP, printing.overextrusion(settings.clearance) + printing.FREE_GAP) + FACETING
    banded = cones.thinnest_wall(settings) + BAND_DEPTHS[0] + narrowest / math.cos(FLANK)
    step = 2 * max(plain + cones.wanted_gap(settings) / math.cos(FLANK), banded) / scale
    if any(large - small < step - 1e-9 for small, large in pairwise(diameters)):
        rising, falling = [min(diameters)], [max(diameters)]
        for larger, smaller in zip(sorted(diameters)[1:], sorted(diameters)[-2::-1], strict=True):
            rising.append(max(larger, math.ceil(10 * (rising[-1] + step)) / 10))
            falling.insert(0, min(smaller, math.floor(10 * (falling[0] - step)) / 10))
        spreads = tuple({DIAMETERS.key: tuple(spread)} for spread in (rising, falling))
        if list(diameters) != sorted(diameters):
            yield Fault("order", (DIAMETERS,), "the diameters must go from smallest to largest", spreads)
        else:
            cause = f"the cones are too close to nest: each must be {step * scale:.2f} mm wider than the last"
            yield Fault("nest", (DIAMETERS, SCALE, NEST_FIT, NOZZLE, CLEARANCE), cause, spreads)


def _player_faults(settings: Settings) -> Iterator[Fault]:
    if settings[PLAYER_COUNT] == 2:
        return
    if settings[RULES] != MOVING:
        cause = "if cones stay put, a game for three is nearly always drawn, or won by the last to move"
        yield Fault("rules", (RULES,), cause, ({RULES.key: MOVING},))
    counts, players, posts = settings[COUNTS], settings[PLAYER_COUNT], holder.HOLDERS * holder.POSTS
    if settings[COVER] and set(counts) != {posts // players}:
        cause = f"the holders are alike, so {players} players' stacks must all be whole, and fill the {posts} posts"
        if (stacks := players * max(counts)) > posts:
            cause = f"{players} players would have {stacks} stacks of cones, and the case has {posts} posts"
        yield Fault("stacks", (COUNTS,), cause, ({COUNTS.key: (posts // players,) * len(counts)},))


def _binding(settings: Settings, case: Case) -> Iterator[Fault]:
    overextrusion, posts = printing.overextrusion(settings.clearance), cones.gap(settings) + settings[HOLDER_FIT]
    for setting, gap in ((HOLDER_FIT, min(case.holder.gap, posts)), (LID_FIT, case.cover.gap), (X_FIT, case.x.gap)):
        if gap - max(overextrusion, 0.0) < LEAST_PRINTED_GAP - 1e-9:
            cause = f"the printed gap would be {gap - overextrusion:.2f} mm, so the joint would bind"
            yield Fault("binding", (setting,), cause)
    if min(post.height for post in case.holder.posts) < LEAST_POST:
        cause = "the smallest cone has no room for a post that would keep it in place"
        yield Fault("post", (*SIZES, HOLDER_FIT), cause)


def _text_faults(settings: Settings, labels: tuple[Label, ...]) -> Iterator[Fault]:
    words = settings[TEXT]
    if words and (absent := lettering.missing(words.replace("\n", ""))):
        names = ", ".join(f"{c!r} (U+{ord(c[0]):04X} {unicodedata.name(c[0], 'unnamed')})" for c in absent[:5])
        without = re.sub("|".join(map(re.escape, absent)), "", words).strip()
        cause = f"the fonts have Latin, Greek and Cyrillic letters and emoji, and no glyph for {names}"
        yield Fault("glyph", (TEXT,), lettering.too_new(words) or cause, ({TEXT.key: without}, {TEXT.key: ""}))
    elif words and not labels:
        yield Fault("blank-text", (TEXT,), "the text has nothing to engrave", ({TEXT.key: ""},))
    elif labels and labels[0].size < text.legible(settings.nozzle) / 2:
        shorter = tuple({TEXT.key: words[:length].strip()} for length in range(len(words) - 1, -1, -1))
        cause = "the text is too long for this set: its strokes would not print"
        yield Fault("long-text", (TEXT, SCALE), cause, shorter)


def _emblem_change(window: Window) -> tuple[float, str]:
    """How much of a user's drawing is too fine to print, and where."""
    if window.emblem in EMBLEM.choices:
        return 0.0, ""

    return window.shape.change()


def _emblem_faults(settings: Settings, window: Window) -> Iterator[Fault]:
    share, where = _emblem_change(window)
    if share > MOST_SMOOTHED:
        cause = (
            f"the drawing is too fine to print {2 * window.half:.0f} mm wide, worst at its {where}. "
            f"Make its lines and gaps at least {FINEST * settings.nozzle / window.half / 2:.0%} of its width"
        )
        cause = said(cause, other_readings(window.emblem))
        yield Fault("fine-emblem", (EMBLEM,), cause, last_resort=({EMBLEM.key: EMBLEM.default},))


def _smaller(settings: Settings) -> tuple[dict[str, object], ...]:
    """Ever smaller cones, for a bed that no change of scale alone would suit."""
    sizes = range(len(settings[DIAMETERS]))
    spreads = (tuple(round(first + size * step, 1) for size in sizes) for first, step in SMALL_SETS)
    return tuple({SCALE.key: 1.0, DIAMETERS.key: spread} for spread in spreads) if settings[SCALE] <= 1 else ()


def faults(settings: Settings) -> list[Fault]:
    if found := [*_cone_faults(settings), *_player_faults(settings)]:
        return found  # nothing else can be derived from such cones
    size = sized(settings)
    found = bed_faults(settings, tuple(parts(size)), SIZES, _smaller(settings))
    found += [*_text_faults(settings, size.labels), *team_faults.faults(size)]
    if size.case:
        found += [*_binding(settings, size.case), *_emblem_faults(settings, size.case.x.window)]
    return found


def _inked(labels: Iterable[Label]) -> float:
    return sum(abs(sum(map(area, glyph))) for label in labels for glyph in label.glyphs())


def _case_warnings(settings: Settings, case: Case) -> Iterator[str]:
    fit, labels = case.cover.latch.engagement - latch.engagement(settings, case.cover.latch), case.cover.labels
    if settings[LATCH_FIT] and round(fit - settings[LATCH_FIT], 2):
        yield said(LATCH_FIT, f" is taken as {fit:.2f}: any further, and the latch would rub, or open too easily.")
    share, where = _emblem_change(case.x.window)
    if share > NOTICEABLE:
        yield about(
            EMBLEM, f"Some of the emblem is too fine to print, most of all at its {where}, and has been smoothed."
        )
    if drawing.is_outline(emblem := settings[EMBLEM]) and drawing.is_blank(emblem):
        yield about(
            EMBLEM,
            "The emblem is a blank shape, with nothing in it. White is taken for the page: give it a dark outline.",
        )
    if settings[GROUND] and not case.x.window.has_ground:
        yield said(GROUND, " does nothing, as nothing in this emblem is sunk.")
    if settings[INLAY] and not labels:
        yield said(INLAY, " has no letters to inlay, as ", TEXT, " is empty.")


def _text_warnings(settings: Settings, labels: tuple[Label, ...]) -> Iterator[str]:
    crisp = _inked(replace(label, web=0.0, island=0.0) for label in labels)
    if labels and (labels[0].size < text.legible(settings.nozzle) or _inked(labels) > (1 + MOST_FILLED) * crisp):
        yield about(
            TEXT,
            "The lid text is so fine that gaps in its letters are filled in. Fewer or capital letters read better.",
        )


def _player_warnings(settings: Settings) -> Iterator[str]:
    count, counts = settings[PLAYER_COUNT], settings[COUNTS]
    alike = [(one.number, other.number) for one, other in combinations(players(settings), 2) if one.team == other.team]
    yield from colors.advice(settings.colors, alike)
    for one, other in alike if settings[TACTILE] else ():
        yield said(TACTILE, f" cannot tell players {one} and {other} apart, as they have the same team.")
    for absent in (*TEAMS[count:], *COLORS[count:]):
        if settings[absent] != absent.default:
            yield said(absent, " does nothing, as this set is for two. See ", PLAYER_COUNT, ".")
    if sum(counts) < IN_A_LINE:
        yield about(COUNTS, f"No one can win: a line takes {IN_A_LINE} cones, and a player has {sum(counts)}.")
    elif sum(counts) <= count + 1:
        yield about(COUNTS, "With so few cones, most games may be drawn.")
    elif count * counts[-1] >= CELLS:
        yield about(COUNTS, "The largest cones can fill the board, so most games will be drawn.")


def warnings(settings: Settings) -> list[str]:
    size = sized(settings)
    found = [*_player_warnings(settings), *team_faults.warnings(size), *_text_warnings(settings, size.labels)]
    if settings[COLOR_CHANGE] == MANUAL:
        automatic = (each for each in (FACES, INLAY) if settings[each])
        found += [
            said(each, " takes a printer that changes filament itself. See ", COLOR_CHANGE, ".") for each in automatic
        ]
    if size.case:
        return [*found, *_case_warnings(settings, size.case)]
    unused = [each for each in (EMBLEM, TURN, INLAY, GROUND) if settings[each] != each.default]
    return [*found, *(said(each, " does nothing, as this set has no cover. See ", COVER, ".") for each in unused)]
