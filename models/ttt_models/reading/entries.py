"""Settings as they were written: a flat list of entries that remember where, with every value still text."""

from collections.abc import Iterator
from dataclasses import dataclass

from ttt_models.errors import UserError, in_terminal, joined, said, shown
from ttt_models.reading import keys
from ttt_models.reading.node import Node

MOST_PROBLEMS = 25


@dataclass(frozen=True)
class Entry:
    key: str
    node: Node
    origin: str  # a file and line, or a flag
    problem: str = ""  # already known when it was read


@dataclass(frozen=True)
class Problem:
    origin: str
    keys: tuple[str, ...]  # the one it is reported against first, then others that bear on it
    message: str

    @property
    def line(self) -> str:
        return joined(": ", filter(None, (self.origin, shown(self.keys[0]), self.message)))


class ConfigError(UserError):
    def __init__(self, problems: list[Problem]) -> None:
        lines = [problem.line for problem in problems[:MOST_PROBLEMS]]
        if len(problems) > MOST_PROBLEMS:
            lines.append("... and more, which will show once these are corrected")
        super().__init__(
            lines[0] if len(lines) == 1 else joined("\n  ", ["the settings have several problems", *lines])
        )
        self.problems = problems


def flatten(key: str, node: Node, name: str, line: int, seen: dict[str, int]) -> Iterator[Entry]:
    origin = f"{name}:{line}" if line else name
    if key in seen:
        yield Entry(key, node, origin, f"duplicate key, first set on line {seen[key]}. Keep only one")
    seen[key] = line
    if key in keys.sections() or not key:
        for inner, value in node.pairs or ():
            typed = keys.normal(inner.text or "?")
            if key or typed != "derived":  # `config --json` adds it, and it sets nothing
                yield from flatten(f"{key}.{typed}".removeprefix("."), value, name, line and inner.line, seen)
        if node.pairs is None and not node.empty:
            example = next(field for field in keys.every_field() if field.startswith(f"{key}."))
            other = in_terminal(", or pick a printer by name with --printer" if key == "printer" else "")
            yield Entry(
                key, node, origin, said(f"this is a section, not a value. Set a key in it, such as {example}", other)
            )
    else:
        yield Entry(key, node, origin)


def from_tree(root: Node, name: str) -> list[Entry]:
    if root.pairs is None:
        start = in_terminal(" `ttt-models init` writes one to start from; a slicer profile goes after --printer.")
        raise UserError(said(f"{name}:{root.line}: this is not a config, which is made of `key: value` lines.", start))
    return list(flatten("", root, name, root.line, {}))
