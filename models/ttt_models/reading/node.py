"""A value as it was written. The setting decides what its text means."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Node:
    line: int
    text: str | None = None  # of a scalar
    plain: bool = True  # a scalar without quotes
    items: list["Node"] | None = None
    pairs: list[tuple["Node", "Node"]] | None = None
    source: str = ""  # of a [list], as typed; of a scalar, the rest of its line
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


def node_of(data: Any, line: int = 0) -> Node:
    """A Python value as a node, so that values from JSON and from controls pass the same reading as typed ones."""
    if isinstance(data, tuple | list):
        return Node(line, items=[node_of(item, line) for item in data])
    if isinstance(data, dict):
        return Node(line, pairs=[(node_of(key, line), node_of(item, line)) for key, item in data.items()])
    return Node(line, "" if data is None else plain(data), plain=data is None)
