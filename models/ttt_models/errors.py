"""The errors that users see, and their words."""

from collections.abc import Iterable
from typing import Any, Protocol


class UserError(Exception):
    """The input is wrong or cannot be built, or a file cannot be read or written. The message says what to do."""


class PartError(UserError):
    """A part's own code failed. Its `__cause__` has the traceback."""


class Holed(UserError):
    """A maker's mesh is open. It has numpy's arrays of the `triangles`, and of the sides round the largest hole."""

    triangles: Any
    rim: Any


def shown(text: object, most: int = 60) -> str:
    """A user's text, made safe and short enough to quote in a message."""
    plain = "".join(character if character.isprintable() else repr(character)[1:-1] for character in str(text)[:400])
    return plain if len(plain) <= most else plain[: most - 3] + "..."


class BadValue(Exception):
    """The message gives the cause and the fix."""


class Message(str):
    """Words that mention a setting or a flag. As a string they suit a terminal; `on_page` they suit the customiser."""

    on_page: str
    keys: tuple[str, ...]  # of the settings that it is about

    @staticmethod
    def either(in_terminal: str, *, on_page: str, keys: tuple[str, ...] = ()) -> "Message":
        made = Message(in_terminal)
        made.on_page, made.keys = on_page, keys
        return made


class Mentioned(Protocol):
    @property
    def mention(self) -> Message: ...


def said(*parts: str | Mentioned) -> Message:
    """Words, other messages and settings, one after another."""
    words = [part if isinstance(part, str) else part.mention for part in parts]
    keys = tuple(key for each in words for key in keys_of(each))
    return Message.either("".join(words), on_page="".join(map(on_page, words)), keys=keys)


def about(setting: Mentioned, words: str) -> Message:
    """Words that do not name their setting. The customiser shows them at its control."""
    return Message.either(words, on_page=on_page(words), keys=setting.mention.keys)


def in_terminal(words: str) -> Message:
    """Words about a flag or a command, which the customiser leaves out."""
    return Message.either(words, on_page="")


def keys_of(words: str) -> tuple[str, ...]:
    return words.keys if isinstance(words, Message) else ()


def joined(between: str, parts: Iterable[str | Mentioned]) -> Message:
    return said(*[each for part in parts for each in (between, part)][1:])


def on_page(words: str | Exception) -> str:
    words = words.args[0] if isinstance(words, Exception) else words
    return words.on_page if isinstance(words, Message) else str(words)
