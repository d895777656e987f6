"""The words of the guide and the card, in each language. English is in the code, and each other is one .po file here.

Whatever a guide or card may show is marked with `phrase`, and stays English until a `Language` says it.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, reduce
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

DEFAULT = "en"


class Phrase(str):
    """English words that remember how they were put together."""

    template: str
    blanks: Mapping[str, Any]


class Verbatim(str):
    """A user's own text, which is never translated."""


def phrase(template: str, **blanks: Any) -> str:
    """A blank that is a phrase or a number is translated with it."""
    if not blanks:
        return template
    made = Phrase(template.format(**blanks))
    made.template, made.blanks = template, blanks
    return made


def listed(items: Iterable[str]) -> str:
    *most, last = items
    rest = reduce(lambda first, second: phrase("{first}, {second}", first=first, second=second), most or [""])
    return phrase("{most} and {last}", most=rest, last=last) if most else last


@dataclass(frozen=True)
class _Number:
    value: float
    decimal_mark: str

    def __format__(self, spec: str) -> str:
        return format(self.value, spec or "g").replace(".", self.decimal_mark)


@dataclass(frozen=True)
class Language:
    code: str
    words: Mapping[str, str]
    decimal_mark: str = "."

    def say(self, said: Any) -> Any:
        """A phrase or a number in this language. Anything else is as it was."""
        if isinstance(said, Phrase):
            return self.say(said.template).format(**{name: self.say(blank) for name, blank in said.blanks.items()})
        if isinstance(said, float):
            return _Number(said, self.decimal_mark)
        return self.words.get(said, said) if type(said) is str else said


def _files() -> dict[str, Traversable]:
    return {each.name.removesuffix(".po"): each for each in files(__name__).iterdir() if each.name.endswith(".po")}


@cache
def names() -> dict[str, list[str]]:
    """By code, the default first: what each language is called, in itself and then in other words."""
    headers = ((code, re.search(r"Language-Team: (.*)\\n", file.read_text("utf-8"))) for code, file in _files().items())
    return {DEFAULT: ["English"]} | dict(
        sorted((code, found[1].split(", ") if found else [code]) for code, found in headers)
    )


@cache
def language(code: str = DEFAULT) -> Language:
    if code == DEFAULT:
        return Language(code, {})
    from babel.messages.pofile import read_po
    from babel.numbers import get_decimal_symbol

    with _files()[code].open("rb") as file:
        catalogue = read_po(file)
    words = {str(each.id): str(each.string) for each in catalogue if each.id and each.string and not each.fuzzy}
    return Language(code, words, get_decimal_symbol(catalogue.locale or DEFAULT))
