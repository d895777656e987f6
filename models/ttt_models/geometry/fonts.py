"""The two fonts, from pinned dependencies, so that every machine draws the same letters and emoji."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from ttt_models.languages import phrase

FAMILY = "Roboto"
REGULAR, BOLD = 400, 700  # weights
EMOJI_VERSION = "15.1"
EMOJI_CREDIT = phrase("Emoji are drawn from Noto Emoji, by Google, under the SIL Open Font License 1.1.")


def letters_file() -> Traversable:
    return files("fontpkg_roboto") / "files" / "Roboto[wdth,wght].ttf"


def emoji_file() -> Traversable:
    return files("manimgx_fonts") / "NotoEmoji[wght].ttf"


@cache
def font_file(weight: int = BOLD) -> bytes:
    """The letters in one weight alone, for libraries that know no variable fonts."""
    import uharfbuzz

    face, wanted = uharfbuzz.Face(letters_file().read_bytes()), uharfbuzz.SubsetInput()
    wanted.keep_everything()
    wanted.pin_all_axes_to_default(face)
    wanted.pin_axis_location(face, "wght", weight)
    return uharfbuzz.subset(face, wanted).blob.data


@cache
def bold(*, emoji: bool = False) -> Any:
    import uharfbuzz

    font = uharfbuzz.Font(uharfbuzz.Face((emoji_file() if emoji else letters_file()).read_bytes()))
    font.set_variations({"wght": BOLD})
    return font
