"""Whether two colours can be told apart: in grey, and by eyes that confuse red with green."""

import math

from ttt_models.geometry.pose import Vector

LEAST_CONTRAST = 2.0
LEAST_DIFFERENCE = 0.15  # between colours as a dichromat sees them, where black to white is 1

# Vienot, Brettel and Mollon (1999): red and green both become this mix of linear red and green.
_DICHROMATS = {"protanopia": (0.1124, 0.8876), "deuteranopia": (0.2928, 0.7072)}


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


def advice(first: str, second: str) -> list[str]:
    """About the two players' colours."""
    fix = "Make one of them lighter or darker."
    if difference(first, second) < LEAST_DIFFERENCE:
        return [f"The players' colours look alike to someone with red-green colour blindness. {fix}"]
    if (ratio := contrast(first, second)) < LEAST_CONTRAST:
        return [f"The players' colours are nearly the same grey ({ratio:.1f} to 1), as in dim light. {fix}"]
    return []
