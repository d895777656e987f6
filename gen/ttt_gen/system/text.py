"""From bytes to text. Every file that people write comes through here."""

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
    found = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    if found is None or "\0" in str(found):
        raise UserError(f"{name} is not a text file, or is in an unknown code page. Save it as plain text, in UTF-8.")
    text = str(found).rstrip("\x1a").replace("\ufeff", "")
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), found.encoding)
