"""The bundled printers, and which of them a name means. A name that is not exactly one's is never guessed at."""

import difflib
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ttt_gen.config import bundled
from ttt_gen.printers.names import listing, squashed
from ttt_gen.printers.profile import A_BED_SIZE
from ttt_models.errors import UserError, shown

_NOZZLE = re.compile(r"(?i)[(\s]*(?:HF)?(\d\.\d+)\s*(?:mm)?\s*nozzle\)?")
_NOISE = re.compile(r"(?i)\b(?:labs?|original|i3|combo|with|ams(?: lite)?|3d|printer|input shaper|tech)\b|\(.*?\)")


def _words(name: str) -> list[str]:
    return [
        word
        for typed in re.split(r"[\s_-]+", _NOISE.sub(" ", name[:200].replace("_", " ")))
        if (word := squashed(typed))
    ]


@dataclass(frozen=True, kw_only=True)
class BundledPrinter:
    slug: str
    path: Path
    title: str  # the brand, then the model
    aliases: tuple[str, ...]  # other names of the model

    def answers_to(self, words: list[str]) -> bool:
        brand, *model = _words(self.title)
        models = (model, *map(_words, self.aliases))
        forms = [_words(self.slug), *(maker + name for name in models for maker in ([], [brand], [brand, "lab"]))]
        return any("".join(form) == "".join(words) or sorted(form) == sorted(words) for form in forms)


@cache
def printers() -> tuple[BundledPrinter, ...]:
    def aliases(path: Path) -> tuple[str, ...]:
        line = re.search(r"(?m)^# Also: (.*)", path.read_text(encoding="utf-8"))
        return tuple(line[1].split(", ")) if line else ()

    return tuple(
        BundledPrinter(slug=slug, path=path, title=bundled.title(path), aliases=aliases(path))
        for slug, path in bundled.printers().items()
    )


def nozzle_in(name: str) -> float | None:
    """As slicers name their presets: "Bambu Lab P1S 0.6 nozzle"."""
    found = _NOZZLE.search(name[:200])
    return float(found[1]) if found else None


def exactly(name: str) -> list[BundledPrinter]:
    words = _words(_NOZZLE.sub(" ", name[:200]))
    return [printer for printer in printers() if words and printer.answers_to(words)]


def _partly(words: list[str]) -> list[BundledPrinter]:
    return [p for p in printers() if words and all(word in "".join(_words(p.title)) for word in words)]


def candidates(name: str) -> list[BundledPrinter]:
    """Those that a name means, or may mean once it is all typed."""
    return exactly(name) or _partly(_words(name))


def find(name: str) -> BundledPrinter:
    words = _words(_NOZZLE.sub(" ", name[:200]))
    # Two makers have a "mini".
    if len(found := exactly(name)) == 1 and words != ["mini"]:
        return found[0]
    otherwise = f"give {A_BED_SIZE}, or a project saved from your slicer."
    if slugs := [printer.slug for printer in (found if len(found) > 1 else _partly(words))]:
        raise UserError(
            f"'{shown(name)}' could be more than one printer. Give --printer one of:{listing(slugs)}\n"
            f"For any other, {otherwise}"
        )
    # Only a slip of the keys is worth a suggestion: a printer with a similar name has another bed.
    slips = difflib.get_close_matches(name[:200].lower(), [printer.slug for printer in printers()], 1, 0.85)
    hint = f"Did you mean {slips[0]}? If not," if slips else "`ttt-models printers` lists them. For any other,"
    raise UserError(f"No bundled printer is called '{shown(name)}'. {hint} {otherwise}")
