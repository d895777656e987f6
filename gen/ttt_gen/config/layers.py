"""A YAML file or a flag, as entries."""

from dataclasses import replace
from pathlib import Path

from ttt_gen.config import tidying, tree
from ttt_gen.system import files, text
from ttt_models.errors import UserError, shown
from ttt_models.reading import keys
from ttt_models.reading.entries import Entry, flatten, from_tree
from ttt_models.reading.folders import Opener, in_folder, nowhere
from ttt_models.reading.node import Node

LARGEST_CONFIG = 128 * files.KIB  # room for four outlines


def from_yaml(data: bytes, name: str, opener: Opener = nowhere) -> list[Entry]:
    if len(data) > LARGEST_CONFIG:
        raise files.too_large(name, LARGEST_CONFIG, "a config")
    entries = from_tree(tree.parse(tidying.tidied(text.decode(data, name).text), name), name)
    return [replace(entry, node=replace(entry.node, opener=opener)) for entry in entries]


def from_flag(assignment: str, flag: str = "--set") -> list[Entry]:
    typed, equals, value = assignment.partition("=")
    key, value = keys.normal(typed), value.strip()
    if not equals or not key:
        raise UserError(f"{flag} '{shown(assignment)}' is not key=value. Write it like --set printer.nozzle=0.6")
    if len(value) > LARGEST_CONFIG:
        raise files.too_large(f"{flag} {shown(key)}", LARGEST_CONFIG, "a config")
    field = keys.every_field().get(key)
    if value.startswith(("[", "{")) and not (field and field.kind == "text"):
        node = tree.parse(tidying.tidied(value), f"{flag} {shown(key)}")
    elif len(value) >= 2 and value[0] == value[-1] and value[0] in "\"'" and value[0] not in value[1:-1]:
        node = Node(0, value[1:-1], plain=False)
    else:
        node = Node(0, value, plain=not (field and field.kind == "text"))
    return [
        replace(entry, node=replace(entry.node, opener=in_folder(Path()))) for entry in flatten(key, node, flag, 0, {})
    ]
