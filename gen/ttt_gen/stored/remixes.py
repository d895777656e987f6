"""What the config of a remix by an earlier version leaves out, and its manifest holds."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from ttt_gen.stored import manifest
from ttt_models.reading.entries import Entry
from ttt_models.reading.folders import Opener
from ttt_models.reading.node import Node, node_of
from ttt_models.settings.own import OWN

SHAPES_IN_CONFIG = (0, 4)  # before this version, only a script could make them
PARTS_BY_ANY_NAME = (0, 5)  # before this, a shape called `cover` was a new part


def _from_files(record: Mapping[str, Any], has: Callable[[str], bool]) -> Iterator[dict[str, str]]:
    for part in (part for part in record["parts"] if part.get("own")):
        solid = part["file"].replace("stl/", "step/", 1).removesuffix(".stl") + ".step"
        yield {"part": part["name"], "file": solid if has(solid) else part["file"]}


def _said_to_be_added(shape: Node, record: Mapping[str, Any]) -> Node:
    added = {part["name"] for part in record["parts"] if part.get("accessory")}
    given = {key.text: value.text for key, value in shape.pairs or ()}
    if given.get("part") not in added or "added" in given:
        return shape
    return replace(shape, pairs=[*(shape.pairs or ()), (node_of("added"), node_of(True))])


def migrated(
    entries: list[Entry], record: Mapping[str, Any], *, origin: str, opener: Opener, has: Callable[[str], bool]
) -> list[Entry]:
    """`has` says whether the set has a file, and `opener` reads one."""
    if not record or manifest.version(record) >= PARTS_BY_ANY_NAME:
        return entries
    if manifest.version(record) < SHAPES_IN_CONFIG:
        return [Entry(OWN.key, node_of(list(_from_files(record, has)), opener), origin), *entries]
    return [
        replace(entry, node=replace(entry.node, items=[_said_to_be_added(each, record) for each in entry.node.items]))
        if entry.key == OWN.key and entry.node.items
        else entry
        for entry in entries
    ]
