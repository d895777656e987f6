"""From bytes to text. Every file that people write comes through here."""

import math
from typing import NamedTuple

import charset_normalizer

from ttt_models.errors import UserError

LEGACY = "cp1252"  # no reader can tell one code page from another in a few bytes, so the commonest is the guess
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", LEGACY]


class Decoded(NamedTuple):
    text: str  # with Unix line endings
    encoding: str

    @property
    def guessed(self) -> bool:
        return self.encoding == LEGACY and not self.text.isascii()


def decode(data: bytes, name: str) -> Decoded:
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    # Bytes are next to never valid UTF-8 by chance, however odd the library finds the words.
    found = min(
        (each for each in readings if "\0" not in str(each)), key=lambda each: each.encoding != "utf_8", default=None
    )
    if found is None:
        raise UserError(f"{name} is not a text file, or is in an unknown code page. Save it as plain text, in UTF-8.")
    text = str(found).rstrip("\x1a").replace("\ufeff", "")
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), found.encoding)
