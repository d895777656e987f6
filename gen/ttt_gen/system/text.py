"""From bytes to text. Every file that people write comes through here."""

import json
from contextlib import suppress
from typing import NamedTuple

from ttt_models.errors import UserError


class Decoded(NamedTuple):
    text: str  # with Unix line endings. A byte that is not Unicode is kept as a surrogate, and never guessed at
    encoding: str


def decode(data: bytes, name: str) -> Decoded:
    encoding = json.detect_encoding(data)  # UTF-8, 16 or 32, by the rule that YAML shares with JSON
    with suppress(UnicodeError):
        if "\0" not in (text := data.decode(encoding, "surrogateescape")):
            text = text.rstrip("\x1a").replace("\ufeff", "")
            return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), encoding)
    raise UserError(f"{name} is not a text file. Save it as plain text, in UTF-8.")
