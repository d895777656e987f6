"""Which settings there are, and which one a typed key means."""

import difflib
import re
from functools import cache
from typing import Any

from ttt_models.description.design import GameSet
from ttt_models.sets import games
from ttt_models.settings import own, schema
from ttt_models.settings.schema import Setting

VERSION = Setting(
    key="version",
    kind="integer",
    default=schema.CONFIG_VERSION,
    label="Version",
    help="The config format.",
    low=1,
    high=1_000_000,
    step=1,
)
SET = schema.choice("set", choices=tuple(games()), label="Set", help="Which game to build.")
TUNING = ("printer.", "fits.")  # all that a printer file may hold
_ALIASES = {
    "colours": "colors",
    "colour": "colors",
    "color": "colors",
}
_ALIASES |= {f"player_{number}": role for number, role in schema.PLAYERS.items()}


def fields(game: GameSet) -> dict[str, Setting[Any]]:
    """One set's settings, in the order of a config file."""
    shape = [field for field in game.fields if not field.key.startswith(TUNING)]  # any of the card's come last
    fits = [field for field in game.fields if field not in shape]
    shared = (schema.PAPER, schema.LANGUAGE, schema.GUIDE_LANGUAGE, *own.FIELDS, *schema.PRINTER_FIELDS)
    return {field.key: field for field in (VERSION, SET, *shape, *shared, *fits)}


@cache
def every_field() -> dict[str, Setting[Any]]:
    return {key: field for game in games().values() for key, field in fields(game).items()}


def joint_symptoms() -> dict[str, schema.Symptoms]:
    """What can be said of a printed joint, by the key of the setting that cures it."""
    return {key: field.symptoms for key, field in every_field().items() if field.symptoms}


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
    if re.fullmatch(r"player_?[4-9]", leaf):
        return f"There are at most three players. {schema.NO_FOURTH}"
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


def emblem() -> Setting[Any]:
    """What a picture is for, unless it is a team's."""
    return next(field for field in every_field().values() if field.kind == "emblem" and not field.gallery)
