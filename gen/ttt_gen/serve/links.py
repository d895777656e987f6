"""Choices as the page's address, which is how a reload, a restart, a link or Undo restores them."""

import json
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, Generic, TypeVar

import msgspec

from ttt_gen.config import bundled, layers
from ttt_gen.plates.project_settings import without_secrets
from ttt_gen.serve import shelf
from ttt_gen.serve.choices import ORDER, Choices
from ttt_models.reading import keys
from ttt_models.settings.own import OWN

Step = TypeVar("Step")

DEEPEST = 3  # lists within lists, as an excluded area has
LONGEST = 1000  # characters of one setting
SHELVED = (OWN.key, "project", "aside", "pictures")
RETIRED = ("has", "printed", "owned", "lost", "upgrade")  # an address of 0.4.0 or 0.5.0 may have these
DAMAGED = "The settings in that link are damaged, so these are the usual ones."
FORGOTTEN = "A picture, shape, zip or slicer project that this link needs is not on this computer. Open it again."


def _shallow(value: Any, depth: int = DEEPEST) -> bool:
    if isinstance(value, list):
        return depth > 0 and all(_shallow(item, depth - 1) for item in value)
    return not isinstance(value, dict)


def write(choices: Choices) -> str:
    others = vars(choices) | {"typed": {}, "project": without_secrets(choices.project or {})}
    others["mending"] = choices.mending and vars(choices.mending)
    whole = {name: value for name, value in others.items() if value} | choices.typed
    bulky = [key for key, value in whole.items() if key in SHELVED or len(str(value)) > LONGEST]
    kept = {key: shelf.keep(whole.pop(key)) for key in bulky}
    return json.dumps(whole | {"kept": kept} if kept else whole, ensure_ascii=False, separators=(",", ":"))


def known(typed: dict[str, Any]) -> bool:
    """Whether these could have been typed on the page."""
    settings = {*keys.every_field(), *ORDER} - {keys.SET.key, keys.VERSION.key}
    return typed.keys() <= settings and all(map(_shallow, typed.values()))


def read(query: str) -> tuple[Choices | None, str]:
    """The choices, and what to say of any that were lost."""
    with suppress(ValueError, TypeError, AttributeError, RecursionError, msgspec.ValidationError):
        typed = {key: value for key, value in json.loads(query[: layers.LARGEST_CONFIG]).items() if key not in RETIRED}
        tokens = typed.pop("kept", {})
        typed |= (found := {key: value for key, token in tokens.items() if (value := shelf.fetch(token))})
        others = {each.name: typed.pop(each.name) for each in fields(Choices) if each.name in typed}
        choices = msgspec.convert(others | {"typed": typed}, Choices)
        if choices.preset in bundled.presets() and all(map(known, (typed, *choices.aside.values()))):
            if choices.mending and not shelf.path(choices.mending.zip):
                return replace(choices, mending=None), FORGOTTEN
            return choices, FORGOTTEN if len(found) < len(tokens) else ""
    return None, DAMAGED if query else ""


class History(Generic[Step]):
    """What a tab has shown. One drag of a slider is one step, and so is a run of keys in one box."""

    def __init__(self) -> None:
        self._steps: list[Step] = []
        self.gesture: object = None

    def record(self, step: Step, gesture: object = None) -> None:
        """Changes in a row that have the same `gesture` are one step."""
        if self._steps[-1:] != [step]:
            continued = gesture is not None and gesture == self.gesture
            self._steps[len(self._steps) - continued :] = [step]
            self.gesture = gesture

    @property
    def can_undo(self) -> bool:
        return len(self._steps) > 1

    def undo(self) -> Step:
        del self._steps[max(1, len(self._steps) - 1) :]
        self.gesture = None
        return self._steps[-1]
