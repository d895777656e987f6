"""What one tab has chosen: a preset, and whatever has been typed over it.

Typed text is kept as text, and read by the same parser as a config. A setting of another set is kept too, for when
that set comes back. It all fits in the page's address, which is how a reload, a restart or a link restores it.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ttt_gen.config import bundled, layers
from ttt_gen.jobs.request import Request, resolve
from ttt_models.reading import keys
from ttt_models.reading.resolve import BED_KEYS, DEFAULT_PRESET, Resolved
from ttt_models.settings import schema

DEEPEST = 3  # lists within lists, as an excluded area has


@cache
def preset(name: str) -> Resolved:
    return resolve(Request(name))


def _shallow(value: Any, depth: int = DEEPEST) -> bool:
    if isinstance(value, list):
        return depth > 0 and all(_shallow(item, depth - 1) for item in value)
    return not isinstance(value, dict)


@dataclass
class Choices:
    preset: str = DEFAULT_PRESET
    typed: dict[str, Any] = field(default_factory=dict)

    @staticmethod
    def of(resolved: Resolved) -> "Choices":
        """As the nearest preset, and the differences from it."""

        def over(name: str) -> Choices:
            base = preset(name).settings.values
            return Choices(name, {key: value for key, value in resolved.settings.values.items() if value != base[key]})

        names = sorted(bundled.presets(), key=lambda name: name != DEFAULT_PRESET)
        return min(
            (over(name) for name in names if preset(name).game is resolved.game), key=lambda found: len(found.typed)
        )

    @staticmethod
    def from_link(query: str) -> "Choices | None":
        with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
            typed = json.loads(query[: layers.LARGEST_CONFIG])
            name = typed.pop("preset")
            known = typed.keys() <= keys.every_field().keys() - {keys.SET.key, keys.VERSION.key}
            if name in bundled.presets() and known and all(map(_shallow, typed.values())):
                return Choices(name, typed)
        return None

    def link(self) -> str:
        return json.dumps({"preset": self.preset, **self.typed}, ensure_ascii=False, separators=(",", ":"))

    @property
    def given(self) -> dict[str, Any]:
        """What the preset's file and the user say of this set. The rest follows from it, as in a config."""
        base = preset(self.preset)
        own = {
            key: value for key, value in base.settings.values.items() if value != keys.fields(base.game)[key].default
        }
        return own | {key: value for key, value in self.typed.items() if key in base.settings.values}

    @property
    def shown(self) -> dict[str, Any]:
        return {**preset(self.preset).settings.values, **self.given}

    def use_preset(self, name: str) -> None:
        """It decides what presets differ in. Text, colours, fits and the printer stay."""
        siblings = [preset(other) for other in bundled.presets() if preset(other).game is preset(name).game]
        decided = {
            key
            for other in siblings
            for key, v in other.settings.values.items()
            if v != preset(name).settings.values[key]
        }
        if preset(self.preset).game is preset(name).game:
            decided |= preset(name).game.implied({}).keys() if decided & self.typed.keys() else set()
            self.typed = {key: value for key, value in self.typed.items() if key not in decided}
        self.preset = name

    def change(self, changes: Mapping[str, Any]) -> None:
        if schema.BED.key in changes:  # another bed has none of the last printer's name, origin and corners
            gone = set(BED_KEYS) - {schema.BED_SHAPE.key}
            self.typed = {key: value for key, value in self.typed.items() if key not in gone}
        self.typed |= changes
