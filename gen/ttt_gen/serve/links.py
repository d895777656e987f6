"""Choices as the page's address, which is how a reload, a restart, a link or Undo restores them."""

import json
from contextlib import suppress
from typing import Any

from ttt_gen.config import bundled, layers
from ttt_gen.plates.project_settings import without_secrets
from ttt_gen.serve import shelf
from ttt_gen.serve.choices import Choices
from ttt_models.reading import keys
from ttt_models.settings.own import OWN

DEEPEST = 3  # lists within lists, as an excluded area has
LONGEST = 1000  # characters of one setting
DAMAGED = "The settings in that link are damaged, so these are the usual ones."
FORGOTTEN = (
    "A picture, shape, printed set or slicer project that this link needs is not on this computer. Open it again."
)


def _shallow(value: Any, depth: int = DEEPEST) -> bool:
    if isinstance(value, list):
        return depth > 0 and all(_shallow(item, depth - 1) for item in value)
    return not isinstance(value, dict)


def write(choices: Choices) -> str:
    bulky = {key: value for key, value in choices.typed.items() if key == OWN.key or len(str(value)) > LONGEST}
    others = {"project": without_secrets(choices.project or {}), "aside": choices.aside, "pictures": choices.pictures}
    extras = {
        "kept": {key: shelf.keep(value) for key, value in (bulky | others).items() if value},
        "owned": choices.owned,
        "lost": choices.lost,
        "upgrade": choices.upgrade,
        "tested": choices.tested,
        "copies": "" if choices.copies == "1" else choices.copies,
        "parts": choices.parts,
    }
    typed = {key: value for key, value in choices.typed.items() if key not in bulky}
    whole = {"preset": choices.preset, **typed, **{name: value for name, value in extras.items() if value}}
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":"))


def _tuning(given: dict[str, Any]) -> dict[str, float]:
    return {key: float(value) for key, value in given.items() if key.startswith(keys.TUNING)}


def known(typed: dict[str, Any]) -> bool:
    """Whether these could have been typed on the page."""
    settings = keys.every_field().keys() - {keys.SET.key, keys.VERSION.key}
    return typed.keys() <= settings and all(map(_shallow, typed.values()))


def read(query: str) -> tuple[Choices | None, str]:
    """The choices, and what to say of any that were lost."""
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError):
        typed = json.loads(query[: layers.LARGEST_CONFIG])
        tokens = typed.pop("kept", {})
        found = {key: value for key, token in tokens.items() if (value := shelf.fetch(token))}
        sets = typed.pop("owned", {})
        owned = {name: token for name, token in sets.items() if shelf.path(token)}
        forgotten = len(found) < len(tokens) or owned != sets
        for key in ("has", "printed"):  # an address of 0.4.0 has these, and no meshes to go with them
            typed.pop(key, None)
        choices = Choices(
            preset=typed.pop("preset"),
            project=found.pop("project", None),
            aside={name: dict(shape) for name, shape in found.pop("aside", {}).items()},
            pictures=dict(found.pop("pictures", {})),
            owned=owned,
            lost={name: str(pieces) for name, pieces in typed.pop("lost", {}).items()},
            upgrade=bool(typed.pop("upgrade", False)),
            tested=_tuning(typed.pop("tested", {})),
            copies=str(typed.pop("copies", "1")),
            parts=str(typed.pop("parts", "")),
            typed=typed | found,
        )
        if choices.preset in bundled.presets() and known(choices.typed):
            return choices, FORGOTTEN if forgotten else ""
    return None, DAMAGED if query else ""


class History:
    """The addresses that a tab has had. One drag of a slider is one step, and so is a run of keys in one box."""

    def __init__(self) -> None:
        self._steps: list[str] = []
        self._gesture: object = None

    def record(self, link: str, gesture: object = None) -> None:
        """Changes in a row that have the same `gesture` are one step."""
        if self._steps[-1:] != [link]:
            continued = gesture is not None and gesture == self._gesture
            self._steps[len(self._steps) - continued :] = [link]
            self._gesture = gesture

    def end_gesture(self) -> None:
        self._gesture = None

    @property
    def can_undo(self) -> bool:
        return len(self._steps) > 1

    def undo(self) -> Choices | None:
        if not self.can_undo:
            return None
        self._steps.pop()
        self.end_gesture()
        return read(self._steps.pop())[0]
