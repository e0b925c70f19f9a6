"""Builds trees of nodes from YAML text, within the limits on size and nesting.

PyYAML's own composer forgets anchors between documents, and crashes on deep nesting.
Its event parser does neither.
"""

from collections.abc import Iterator
from itertools import batched
from typing import Any

import yaml
from yaml import AliasEvent, DocumentEndEvent, ScalarEvent

from mfjudge.cases.raw_case import CaseError, Node
from mfjudge.cases.yaml_format.syntax_errors import (
    MAX_DEPTH,
    NESTING_MESSAGE,
    convert_parser_error,
)
from mfjudge.models import MAX_FILE_BYTES, SIZE_LIMIT_MESSAGE

EventParser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
START_EVENTS = {yaml.SequenceStartEvent, yaml.MappingStartEvent}
END_EVENTS = {yaml.SequenceEndEvent, yaml.MappingEndEvent}


def compose_documents(text: str) -> Iterator[Node]:
    """Yield the root of each non-empty document. Raise CaseError for invalid YAML."""
    # Each anchor maps to its node, and to that node's length with aliases expanded.
    anchors: dict[str, tuple[Node, int]] = {}
    alias_length = 0  # This is the length that the aliases so far add to the text.
    # Each open collection has its siblings, its start event and `alias_length` then.
    open_collections: list[tuple[list[Node], Any, int]] = []
    siblings: list[Node] = []
    parser = event = None
    try:
        parser = EventParser(text)
        for event in iter(parser.get_event, None):
            event_type = type(event)
            line = 1 + event.start_mark.line
            if event_type is ScalarEvent:
                node = Node(event.value, line)
                # The source of a double-quoted scalar is unusable, as it has escapes.
                if event.end_mark.line >= line and event.style != '"':
                    start, end = event.start_mark.index, event.end_mark.index
                    node.multiline_source = text[start:end]
                if event.anchor:
                    anchors[event.anchor] = node, len(event.value)
                siblings.append(node)
            elif event_type in START_EVENTS:
                if len(open_collections) == MAX_DEPTH:
                    raise CaseError(line, NESTING_MESSAGE)
                anchors.pop(event.anchor, None)  # An alias within it would be a cycle.
                open_collections.append((siblings, event, alias_length))
                siblings = []
            elif event_type in END_EVENTS:
                children = siblings
                siblings, start_event, initial_alias_length = open_collections.pop()
                node = _build_collection_node(text, start_event, event, children)
                if start_event.anchor:
                    length = len(node.text) + alias_length - initial_alias_length
                    anchors[start_event.anchor] = node, length
                siblings.append(node)
            elif event_type is AliasEvent:
                if event.anchor not in anchors:
                    reason = "refers to an undefined anchor, or forms a cycle"
                    raise CaseError(line, f"the alias *{event.anchor} {reason}")
                node, length = anchors[event.anchor]
                node.is_aliased = True
                siblings.append(node)
                alias_length += length
                if len(text) + alias_length > MAX_FILE_BYTES:
                    message = f"with aliases expanded, the file {SIZE_LIMIT_MESSAGE}"
                    raise CaseError(line, message)
            elif event_type is DocumentEndEvent and (root := siblings.pop()).text:
                yield root
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise convert_parser_error(error, text, parser, event) from None


def _build_collection_node(
    text: str, start_event: Any, end_event: Any, children: list[Node]
) -> Node:
    """Return the list or mapping node between two events of the YAML in `text`."""
    start_mark = start_event.start_mark
    node = Node(text[start_mark.index : end_event.end_mark.index], 1 + start_mark.line)
    if isinstance(start_event, yaml.SequenceStartEvent):
        node.items = children
    else:
        node.pairs = [(key, value) for key, value in batched(children, 2, strict=True)]
    node.is_python_object = "python/object" in (start_event.tag or "")
    node.has_anchor = bool(start_event.anchor)
    return node
