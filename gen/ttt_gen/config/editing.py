"""Changing values in a user's YAML file. Every line that holds no changed value keeps its bytes."""

import difflib
from collections.abc import Mapping
from typing import Any

from ttt_gen.config import dump, tidying, tree
from ttt_gen.system import text
from ttt_models.reading import keys
from ttt_models.reading.node import Node


def _pair(mapping: Node, key: str) -> tuple[Node, Node] | None:
    return next((pair for pair in mapping.pairs or () if keys.normal(pair[0].text or "") == key), None)


def _with(source: str, key: str, value: str) -> str:
    root, (section, _, leaf) = tree.parse(source, ""), key.partition(".")
    group = _pair(root, section)
    if found := _pair(root, key) or (group and _pair(group[1], leaf)):
        name, old = found
        return f"{source[: name.span[1]]}: {value}{source[max(old.span[1], name.span[1] + 1) :]}"

    # A new key goes last in its section. With no section that has keys, a dotted key does as well.
    mapping, typed = (group[1], leaf) if group and group[1].pairs else (root, key)
    assert mapping.pairs
    name, last = mapping.pairs[-1]
    if source[mapping.span[0]] == "{":
        return f'{source[: last.span[1]]}, "{typed}": {value}{source[last.span[1] :]}'
    end = (source + "\n").index("\n", max(last.span[1] - 1, name.span[1]))
    indent = " " * (name.span[0] - source.rfind("\n", 0, name.span[0]) - 1)
    line = f"{typed}: {value}" if group else f"{section}:\n{indent}  {leaf}: {value}"
    return f"{source[:end]}\n{indent}{line}{source[end:]}"


def _edited(original: str, changes: Mapping[str, Any], heading: str) -> str:
    tidied = edited = tidying.tidied(original)
    if not tree.parse(tidied, "").pairs:
        comments = [line for line in original.split("\n") if line.lstrip().startswith("#")]
        return "".join(f"{line}\n" for line in comments) + dump.to_yaml(changes, heading)
    for key, value in changes.items():
        edited = _with(edited, key, dump.literal(value, keys.every_field()[key]))
    # Tidying is line for line, so each line that the edit left alone can be put back as it was typed.
    lines, typed = edited.split("\n"), original.split("\n")
    alike = difflib.SequenceMatcher(None, tidied.split("\n"), lines, autojunk=False)
    for old, new, count in alike.get_matching_blocks():
        lines[new : new + count] = typed[old : old + count]
    return "\n".join(lines)


def edited(saved: bytes, name: str, changes: Mapping[str, Any], heading: str) -> bytes:
    """In the file's own encoding and line endings. An empty file gets the `heading`."""
    original = text.decode(saved, name)
    ending = "\r\n" if b"\r" in saved else "\n"
    return _edited(original.text, changes, heading).replace("\n", ending).encode(original.encoding, "surrogateescape")
