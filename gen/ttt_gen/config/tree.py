"""YAML as a small tree in which every scalar is still text.

The setting decides what its text means, not YAML, which would read `000000` as 0, `010` as 8 and `no` as false.
"""

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from ttt_models.errors import UserError, shown
from ttt_models.reading.node import Node

MOST_DEPTH = 8
MOST_VALUES = 2000  # counting each use of an alias in full
UNREADABLE = "\ufffd"  # stands for a byte that is not Unicode, which only a comment may hold


class _Builder:
    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text, name
        self.events: Iterator[Any] = YAML(typ="safe", pure=True).parse(text)
        self.anchors: dict[str, Node] = {}
        self.values = 0

    def refuse(self, line: int, cause: str) -> UserError:
        return UserError(f"{self.name}:{line}: {cause}")

    def node(self, event: Any, depth: int) -> Node:
        line, before = event.start_mark.line + 1, self.values
        if depth > MOST_DEPTH:
            raise self.refuse(line, f"nested more than {MOST_DEPTH} deep, the limit. Check the brackets and indents.")
        if isinstance(event, events.AliasEvent) and event.anchor not in self.anchors:
            raise self.refuse(line, f"*{shown(event.anchor)} is not an alias defined above. If it is text, quote it.")
        self.values += self.anchors[event.anchor].weight if isinstance(event, events.AliasEvent) else 1
        if self.values > MOST_VALUES:
            raise self.refuse(line, f"more than {MOST_VALUES} values, with aliases expanded: the limit. Remove some.")
        if isinstance(event, events.AliasEvent):
            return self.anchors[event.anchor]

        if isinstance(event, events.ScalarEvent):
            if UNREADABLE in event.value:
                cause = f"'{shown(event.value.replace(UNREADABLE, '?'))}' has letters that are not Unicode"
                raise self.refuse(line, f"{cause}, and they are never guessed. Save the file as UTF-8.")
            rest = self.text[event.end_mark.index : event.end_mark.index + 200].partition("\n")[0]
            node = Node(line, event.value, not event.style, source=rest)
            node.span = event.start_mark.index, event.end_mark.index
        else:
            children = []
            while not isinstance(child := next(self.events), events.CollectionEndEvent):
                children.append(self.node(child, depth + 1))
            if isinstance(event, events.MappingStartEvent):
                node = Node(line, pairs=list(zip(children[::2], children[1::2], strict=True)))
            else:
                typed = self.text[event.start_mark.index : child.end_mark.index] if event.flow_style else ""
                node = Node(line, items=children, source=typed)
            end = children[-1].span[1] if children and not event.flow_style else child.end_mark.index
            node.span = event.start_mark.index, end
        if (event.tag and not str(event.tag).startswith("tag:yaml.org,2002:")) or "python/" in str(event.tag):
            raise self.refuse(line, f"the tag {shown(event.tag)} is not supported. If it is text, quote it.")
        node.weight = self.values - before
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def document(self) -> Node:
        roots = [self.node(event, 1) for event in self.events if isinstance(event, events.NodeEvent)]
        filled = [root for root in roots if not root.empty]
        if len(filled) > 1:
            raise self.refuse(filled[1].line, "a second document starts here. Remove the `---` above it.")
        return filled[0] if filled else Node(1, pairs=[])


def parse(text: str, name: str) -> Node:
    builder = _Builder(re.sub("[\udc80-\udcff]", UNREADABLE, text), name)
    # The scanner looks far ahead at each open bracket, so deep brackets are refused before it runs.
    if deep := re.search(rf"(?m)^[^#\"'\n]*?(?:[\[{{]\s*){{{4 * MOST_DEPTH}}}", text):
        line = text.count("\n", 0, deep.start()) + 1
        raise builder.refuse(line, f"nested more than {MOST_DEPTH} deep, the limit. Check the brackets.")
    try:
        return builder.document()
    except MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        advice = (
            "Write `key: value`, indent a section's keys equally, close each bracket, and quote text that has a colon."
        )
        raise builder.refuse(mark.line + 1, f"this is not valid YAML ({shown(error.problem, 90)}). {advice}") from error
    except (YAMLError, ValueError, AssertionError, OverflowError) as error:
        line = text.count("\n", 0, getattr(error, "position", 0)) + 1
        raise builder.refuse(line, "this has a character or directive that YAML does not allow. Retype it.") from error
