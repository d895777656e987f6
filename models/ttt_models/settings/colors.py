"""What a colour is called, and whether two can be told apart: in grey, and by eyes that confuse red with green."""

import colorsys
import math
import re
from collections.abc import Iterable, Mapping

from ttt_models.errors import about
from ttt_models.geometry.pose import Vector
from ttt_models.languages import DEFAULT, Language, phrase
from ttt_models.settings.schema import PLAYER_COLORS, PLAYERS

LEAST_CONTRAST = 2.0
LEAST_DIFFERENCE = 0.15  # between colours as a dichromat sees them, where black to white is 1

# Vienot, Brettel and Mollon (1999): red and green both become this mix of linear red and green.
_DICHROMATS = {"protanopia": (0.1124, 0.8876), "deuteranopia": (0.2928, 0.7072)}


GREY = 0.1  # the most that a grey's channels differ by
GREYS = {
    0.16: phrase("black"),
    0.4: phrase("dark grey"),
    0.72: phrase("grey"),
    0.85: phrase("light grey"),
    0.96: phrase("off-white"),
    1.0: phrase("white"),
}
PALE = 0.45  # the most saturation of a pale colour
# Up to each hue: the brightness below which it is dark, and its names when dark, plain and pale.
HUES = {
    14: (0.6, phrase("dark red"), phrase("red"), phrase("pink")),
    43: (0.7, phrase("brown"), phrase("orange"), phrase("beige")),
    70: (0.62, phrase("olive green"), phrase("yellow"), phrase("pale yellow")),
    160: (0.45, phrase("dark green"), phrase("green"), phrase("light green")),
    188: (0.65, phrase("teal"), phrase("turquoise"), phrase("light blue")),
    255: (0.52, phrase("dark blue"), phrase("blue"), phrase("light blue")),
    298: (0.3, phrase("dark purple"), phrase("purple"), phrase("lilac")),
    325: (0.7, phrase("purple"), phrase("pink"), phrase("pink")),
    345: (0.65, phrase("dark red"), phrase("pink"), phrase("pink")),
    360: (0.6, phrase("dark red"), phrase("red"), phrase("pink")),
}
SHADE, GLEAM = 0.7, 0.36  # shares of a colour, and of white
VISIBLE = 1.6  # a contrast


def code(color: str) -> str:
    """Any CSS colour that is not see-through, as six hex digits. Raises ValueError for anything else."""
    if re.fullmatch("#[0-9a-f]{6}", color):
        return color
    from PIL import ImageColor  # late, as most sets have only codes

    channels = ImageColor.getrgb(color.replace(" ", ""))
    if len(channels) != 3:
        raise ValueError(color)
    return "#" + bytes(channels).hex()


def name(color: str) -> str:
    """Its owner's own word for it, or else what most people would call it."""
    if not color.startswith("#"):
        return color
    hue, saturation, brightness = colorsys.rgb_to_hsv(*(channel / 255 for channel in bytes.fromhex(color[1:])))
    if saturation * brightness < GREY:
        return next(word for lightest, word in GREYS.items() if brightness <= lightest)
    dark_below, dark, plain, pale = next(names for last, names in HUES.items() if 360 * hue <= last)
    return dark if brightness < dark_below else pale if saturation < PALE and brightness > 0.7 else plain


def name_in(color: str, language: Language) -> str:
    """Its owner's own word is English, so another language has the nearest that it knows."""
    known = language.code == DEFAULT or name(color) in language.words
    return language.say(name(color if known else code(color)))


def _linear(color: str) -> Vector:
    channels = (value / 255 for value in bytes.fromhex(color[1:]))
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in channels)
    return red, green, blue


def contrast(first: str, second: str) -> float:
    """The ratio of their luminances, as WCAG defines it."""
    dark, light = sorted(
        0.2126 * red + 0.7152 * green + 0.0722 * blue for red, green, blue in map(_linear, (first, second))
    )
    return (light + 0.05) / (dark + 0.05)


def difference(first: str, second: str) -> float:
    """How far apart they look with the worse kind of red-green colour blindness."""

    def seen(color: str, mix: tuple[float, float]) -> tuple[float, float]:
        red, green, blue = _linear(color)
        return (mix[0] * red + mix[1] * green) ** (1 / 2.2), blue ** (1 / 2.2)

    return min(math.dist(seen(first, mix), seen(second, mix)) for mix in _DICHROMATS.values()) / math.sqrt(2)


def _likeness(first: str, second: str) -> str:
    if name(first) == name(second) and contrast(first, second) < LEAST_CONTRAST:
        return f"are both {name(first)}, and look alike to everyone"
    if difference(first, second) < LEAST_DIFFERENCE:
        return "look alike to someone with red-green colour blindness"
    if (ratio := contrast(first, second)) < LEAST_CONTRAST:
        return f"are nearly the same grey ({ratio:.1f} to 1), as in dim light"
    return ""


def advice(codes: Mapping[str, str], rivals: Iterable[tuple[int, int]]) -> list[str]:
    """About each pair of players, by number, whose pieces differ only in colour. `codes` are by role."""
    found = ((one, other, _likeness(codes[PLAYERS[one]], codes[PLAYERS[other]])) for one, other in rivals)
    fix = "Make one of them lighter or darker."
    return [
        about(PLAYER_COLORS[other - 1], f"The colours of players {one} and {other} {alike}. {fix}")
        for one, other, alike in found
        if alike
    ]


def shaded(color: str) -> str:
    """It, at the bottom of a hollow."""
    return "#" + bytes(round(SHADE * channel) for channel in bytes.fromhex(color[1:])).hex()


def in_a_hollow(color: str) -> str:
    """What shows a carving in it. No shade shows on a dark colour, where it is the gleam of the edges that does."""
    darker = shaded(color)
    paler = "#" + bytes(round(each + GLEAM * (255 - each)) for each in bytes.fromhex(color[1:])).hex()
    return darker if contrast(darker, color) > VISIBLE else paler


def crayon(color: str) -> str:
    """What shows best on it."""
    return max(("#ffffff", "#222222"), key=lambda each: contrast(each, color))
