"""Which settings there are, and which one a typed key means."""

import difflib
import re
from functools import cache

from ttt_models import schema
from ttt_models.design import GameSet
from ttt_models.schema import Field
from ttt_models.sets import DEFAULT_SET, games

VERSION = Field("version", "integer", schema.CONFIG_VERSION, "Version", "The config format.", 1, 1_000_000, 1)
SET = Field("set", "choice", DEFAULT_SET, "Set", "Which game to build.", choices=tuple(games()))
TUNING = ("printer.", "fits.")  # all that a printer file may hold
_ALIASES = {"colours": "colors", "colour": "colors", "color": "colors", "player_1": "player1", "player_2": "player2"}


def fields(game: GameSet) -> dict[str, Field]:
    """One set's settings, in the order of a config file."""
    own = [field for field in game.fields if not field.key.startswith(TUNING)]
    fits = [field for field in game.fields if field not in own]
    return {field.key: field for field in (VERSION, SET, *own, schema.PAPER, *schema.PRINTER_FIELDS, *fits)}


@cache
def every_field() -> dict[str, Field]:
    return {key: field for game in games().values() for key, field in fields(game).items()}


@cache
def sections() -> set[str]:
    return {key.partition(".")[0] for key in every_field() if "." in key}


def normal(key: str) -> str:
    words = (re.sub(r"[\s-]+", "_", word.strip()) for word in key.lower().split("."))
    return ".".join(_ALIASES.get(word, word) for word in words)


def suggestion(key: str, known: list[str]) -> str:
    """What to do about an unknown key."""
    section, _, leaf = key[:80].rpartition(".")
    if leaf.isdigit():
        return "A decimal comma inside { } starts a new key: use a point"
    siblings = {name.rpartition(".")[2]: name for name in known if name.rpartition(".")[0] == section}
    elsewhere = {name.rpartition(".")[2]: name for name in known}
    if not section:
        siblings |= {name: name for name in sections()}
    if leaf not in elsewhere and (close := difflib.get_close_matches(leaf, sorted(siblings), 1)):
        return f"Did you mean {close[0]}?"
    if close := difflib.get_close_matches(leaf, sorted(elsewhere), 1, 0.7):
        return f"Did you mean {elsewhere[close[0]]}?"
    if close := difflib.get_close_matches(key[:80], known, 1, 0.7):
        return f"Did you mean {close[0]}?"
    return f"The keys here are {', '.join(sorted(siblings or sections()))}"
