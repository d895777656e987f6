"""The part of a picture that is read, and which way up."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ttt_models.errors import BadValue, shown

if TYPE_CHECKING:
    from PIL.Image import Image

SMALLEST = 3  # percent, each way
MOST_ZOOM = 2.0
EXAMPLE = "Give the left, top, right and bottom in percent from the top left, as in 10,5,90,60"


def _turned(box: tuple[float, ...], degrees: int) -> tuple[float, ...]:
    for _ in range(degrees % 360 // 90):
        left, top, right, bottom = box
        box = (100 - bottom, left, 100 - top, right)
    return box


@dataclass(frozen=True)
class Frame:
    crop: tuple[float, ...] = (0, 0, 100, 100)  # left, top, right and bottom, in percent of the picture as it was taken
    turn: int = 0  # degrees clockwise, after that

    def __post_init__(self) -> None:
        left, top, right, bottom = self.crop
        if max(self.crop) > 100:
            raise BadValue(f"{max(self.crop):g} is over 100. {EXAMPLE}")
        if right < left or bottom < top:
            raise BadValue(f"its {'left and right' if right < left else 'top and bottom'} are swapped. {EXAMPLE}")
        if min(right - left, bottom - top) < SMALLEST:
            raise BadValue(f"it must keep at least {SMALLEST}% of the picture each way. {EXAMPLE}")

    @property
    def zoom(self) -> float:
        """How much more of the file's detail it needs than the whole picture does."""
        left, top, right, bottom = self.crop
        return min(MOST_ZOOM, 100 / max(right - left, bottom - top))

    @property
    def as_seen(self) -> tuple[float, ...]:
        """Its crop, on the picture once that is turned."""
        return _turned(self.crop, self.turn)

    def cropped_as_seen(self, box: tuple[float, ...]) -> "Frame":
        return replace(self, crop=_turned(Frame(box).crop, -self.turn))

    def turned(self) -> "Frame":
        return replace(self, turn=(self.turn + 90) % 360)

    def of(self, image: "Image") -> "Image":
        left, top, right, bottom = (
            round(share * side / 100) for share, side in zip(self.crop, 2 * image.size, strict=True)
        )
        return image.crop((left, top, max(right, left + 1), max(bottom, top + 1))).rotate(-self.turn, expand=True)


WHOLE = Frame()


def crop(typed: str) -> tuple[float, ...]:
    numbers = re.split(r"[\s,;%]+", typed.strip(" %[]()"))
    if len(numbers) != len(WHOLE.crop) or not all(re.fullmatch(r"[0-9]{1,5}(\.[0-9]*)?", each) for each in numbers):
        raise BadValue(f"'{shown(typed)}' is not four numbers from 0 to 100. {EXAMPLE}")
    return tuple(map(float, numbers))
