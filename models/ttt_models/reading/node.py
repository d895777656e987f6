"""A value as it was written. The setting decides what its text means."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ttt_models.reading.folders import Opener, nowhere
from ttt_models.settings.own import Shape

LONGEST_LIST = 1000  # past every limit, so a longer one is refused all the same


@dataclass
class Node:
    line: int
    text: str | None = None  # of a scalar
    plain: bool = True  # a scalar without quotes
    items: list["Node"] | None = None
    pairs: list[tuple["Node", "Node"]] | None = None
    source: str = ""  # of a [list], as typed; of a scalar, the rest of its line
    opener: Opener = field(default=nowhere, repr=False)  # for a file that it names
    shape: Shape | None = None  # if it is one whose file has been read already
    is_traced: bool = False  # from a picture that it names
    loses_much: bool = False  # of that picture
    span: tuple[int, int] = (0, 0)  # where it starts and ends in its file's text
    weight: int = field(default=1, repr=False)

    @property
    def empty(self) -> bool:
        return self.plain and self.text in ("", "~", "null", "Null", "NULL")


def plain(value: Any) -> str:
    """A value as it would be typed."""
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(plain, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value + 0.0:.10g}" if isinstance(value, float) else str(value)


def node_of(data: Any, opener: Opener = nowhere) -> Node:
    """A Python value as a node, so that values from JSON and from controls pass the same reading as typed ones."""
    if isinstance(data, Shape):
        return Node(0, pairs=node_of(data.entry).pairs, shape=data)
    if isinstance(data, Iterable) and not isinstance(data, str | bytes | Mapping):
        return Node(0, items=[node_of(item) for item in islice(data, LONGEST_LIST)], opener=opener)
    if isinstance(data, Mapping):
        return Node(0, pairs=[(node_of(key), node_of(item, opener)) for key, item in data.items()], opener=opener)
    return Node(0, "" if data is None else plain(data), plain=data is None, opener=opener)
