"""The words of the rules cards. Each language is one file here: copy `en.toml`, and name it for the language."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

DEFAULT = "en"


def codes() -> tuple[str, ...]:
    """The default first."""
    names = (entry.name.removesuffix(".toml") for entry in files(__name__).iterdir() if entry.name.endswith(".toml"))
    return tuple(sorted(names, key=lambda code: (code != DEFAULT, code)))


@cache
def words(code: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{code}.toml").read_text(encoding="utf-8"))
