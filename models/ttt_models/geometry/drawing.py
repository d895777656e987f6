"""A flat drawing as one line of text, which is how a config keeps an emblem after its file is gone.

It is SVG path data of straight lines, filled even-odd, on a square grid with y running down.
"""

import re
from collections.abc import Iterable

from ttt_models.geometry.pose import Point

GRID = 4000
MOST_POINTS = 3000

_RING = r"M\d{1,4} \d{1,4}(?: \d{1,4} \d{1,4}){2,}Z"


def is_drawing(text: str) -> bool:
    return bool(re.fullmatch(f"(?:{_RING})+", text)) and sum(map(len, rings(text))) <= MOST_POINTS


def written(grid_rings: Iterable[Iterable[Point]]) -> str:
    return "".join("M" + " ".join(f"{round(x)} {round(y)}" for x, y in ring) + "Z" for ring in grid_rings)


def rings(text: str) -> list[list[Point]]:
    """About the origin, reaching to 1, with y running up."""
    found = []
    for ring in re.findall(r"M([^Z]*)Z", text):
        numbers = [2 * int(number) / GRID - 1 for number in ring.split()]
        found.append([(x, -y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)])
    return found
