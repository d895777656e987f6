"""Choices as the page's address, which is how a reload, a restart or a link restores them.

A slicer's project or a long drawing would not fit there. It stays in the server's memory, and the address names it.
"""

import json
from contextlib import suppress
from typing import Any

from ttt_gen.config import bundled, layers
from ttt_gen.serve.choices import Choices
from ttt_gen.system import about
from ttt_models.reading import keys

DEEPEST = 3  # lists within lists, as an excluded area has
LONGEST = 4000  # characters of one setting
MOST_KEPT = 64
DAMAGED = "The settings in that link are damaged, so these are the usual ones."
FORGOTTEN = "The slicer project or drawing that this link was made with is not here. Open that file again."

_kept: dict[str, Any] = {}


def _keep(value: Any) -> str:
    token = about.digest(json.dumps(value).encode())[:16]
    _kept.pop(token, None)
    _kept[token] = value
    if len(_kept) > MOST_KEPT:
        del _kept[next(iter(_kept))]
    return token


def _shallow(value: Any, depth: int = DEEPEST) -> bool:
    if isinstance(value, list):
        return depth > 0 and all(_shallow(item, depth - 1) for item in value)
    return not isinstance(value, dict)


def write(choices: Choices) -> str:
    bulky = {key: value for key, value in choices.typed.items() if len(str(value)) > LONGEST}
    if choices.project:
        bulky["project"] = choices.project
    extras = {
        "kept": {key: _keep(value) for key, value in bulky.items()},
        "printed": choices.printed,
        "tested": choices.tested,
        "copies": "" if choices.copies == "1" else choices.copies,
        "parts": choices.parts,
    }
    typed = {key: value for key, value in choices.typed.items() if key not in bulky}
    whole = {"preset": choices.preset, **typed, **{name: value for name, value in extras.items() if value}}
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":"))


def _tuning(given: dict[str, Any]) -> dict[str, float]:
    return {key: float(value) for key, value in given.items() if key.startswith(keys.TUNING)}


def read(query: str) -> tuple[Choices | None, str]:
    """The choices, and what to say of any that were lost."""
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError):
        typed = json.loads(query[: layers.LARGEST_CONFIG])
        tokens = typed.pop("kept", {})
        found = {key: _kept[token] for key, token in tokens.items() if token in _kept}
        lost = len(found) < len(tokens)
        choices = Choices(
            preset=typed.pop("preset"),
            project=found.pop("project", None),
            printed=_tuning(typed.pop("printed", {})),
            tested=_tuning(typed.pop("tested", {})),
            copies=str(typed.pop("copies", "1")),
            parts=str(typed.pop("parts", "")),
            typed=typed | found,
        )
        known = choices.typed.keys() <= keys.every_field().keys() - {keys.SET.key, keys.VERSION.key}
        if choices.preset in bundled.presets() and known and all(map(_shallow, choices.typed.values())):
            return choices, FORGOTTEN if lost else ""
    return None, DAMAGED if query else ""
