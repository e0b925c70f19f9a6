"""Maps the keys of one YAML mapping to the fields of a case."""

import re
from collections.abc import Iterable
from functools import cache
lazy from difflib import get_close_matches

from mfjudge.cases.literals import ARGUMENTS_BY_LOWERCASE_NAME
from mfjudge.cases.number_parser import DECIMAL_COMMA_MESSAGE
from mfjudge.cases.raw_case import (
    ARGUMENT_NAMES,
    ARGUMENT_ORDER,
    CaseError,
    Node,
    RawCase,
    quote_text,
)
from mfjudge.cases.yaml_format.syntax_errors import (
    KEY_WITHOUT_SPACE,
    MISSING_SPACE_MESSAGE,
)
from mfjudge.problem import EXAMPLE_INPUT
lazy from mfjudge.cases.text_format.parser import parse_text

# Each lowercase key maps to its field. A misspelling of a data key is an error.
DATA_FIELDS_BY_KEY = {
    "input": "input",
    "inputs": "input",
    "output": "output",
    **ARGUMENTS_BY_LOWERCASE_NAME,
    "expected": "expected",
    "expected_output": "expected",
    "expected output": "expected",
}
FIELDS_BY_KEY = DATA_FIELDS_BY_KEY | {
    "name": "name",
    "note": "note",
    "description": "note",
    "explanation": "explanation",
}
MISSPELLING_SIMILARITY = 0.75  # `expcted` reaches this; `points` and `number` do not.
MAX_COMPARED_KEY_LENGTH = 40

# A pair is (field name, key, value). The field name is "" for an unknown key.
type Pair = tuple[str, Node, Node]


class YamlCase:
    """A raw case from YAML, with the evidence on whether the text is meant as YAML."""

    def __init__(self, raw_case: RawCase) -> None:
        self.raw_case = raw_case
        self.has_recognized_input = False  # An input with an error counts too.
        self.unread_nodes: list[Node] = []  # These may contain another input.


def parse_case_mapping(
    line: int, pairs: list[Pair], parent_key: Node | None
) -> tuple[YamlCase, list[Pair]]:
    """Return the case in a mapping's `pairs`, and the pairs whose keys are unknown.

    `parent_key` is the default name. After an error the remaining keys are still read,
    so that an invalid case has its name.
    """
    raw_case = RawCase(line)
    yaml_case = YamlCase(raw_case)
    unknown_pairs: list[Pair] = []
    for field, key, value in pairs:
        error_message = None if field else _describe_malformed_key(key.text)
        if field in raw_case.fields:
            error_message = (
                f"duplicate key `{key.text}`; put a `---` line between cases"
            )
        if error_message and not raw_case.error:
            raw_case.error = CaseError(key, error_message)
        if field in ("note", "explanation"):
            raw_case.remarks.append(value)
        if error_message or field == "explanation":
            yaml_case.unread_nodes.append(build_text_node(key, value))
        elif field:
            raw_case.fields[field] = value
        else:
            unknown_pairs.append((field, key, value))
    input_node = raw_case.fields.pop("input", None)
    # Above an input in the statement's notation, a key is a heading like `Test 1:`.
    if parent_key and not (input_node and input_node.is_scalar):
        raw_case.fields.setdefault("name", parent_key)
    yaml_case.has_recognized_input = has_most_arguments(raw_case.fields)
    try:
        if input_node and input_node.text:  # A blank `input:` is only a heading.
            _parse_input_field(yaml_case, input_node)
    except CaseError as error:
        raw_case.error = raw_case.error or error
    return yaml_case, unknown_pairs


def resolve_pairs(mapping: Node) -> list[Pair]:
    """Return the pairs of `mapping`, including those that `<<` merges into it."""
    if mapping.pairs is None:
        raise CaseError(mapping, "the value of the merge key `<<` must be a mapping")
    pairs, merged_mappings = [], []
    for key, value in mapping.pairs:
        if key.text == "<<":
            merged_mappings += [value] if value.items is None else value.items
        else:
            pairs.append((FIELDS_BY_KEY.get(key.text.lower(), ""), key, value))
    if not merged_mappings:
        return pairs
    used_keys = {field or key.text for field, key, _ in pairs}
    for merged_mapping in merged_mappings:
        new_pairs = [
            (field, key, value)
            for field, key, value in resolve_pairs(merged_mapping)
            if (field or key.text) not in used_keys
        ]
        used_keys.update(field or key.text for field, key, _ in new_pairs)
        pairs += new_pairs
    return pairs


def build_text_node(key: Node, value: Node) -> Node:
    """Return a scalar node with the text `key: value`."""
    return Node(f"{key.text}: {value.text}", key.line)


def has_most_arguments(field_names: Iterable[str]) -> bool:
    """Return whether at least three names are arguments. U and V may be an answer."""
    return len(set(ARGUMENT_NAMES).intersection(field_names)) >= 3


def _parse_input_field(yaml_case: YamlCase, input_node: Node) -> None:
    """Add the arguments in `input` (a mapping, a list or a string) to `yaml_case`."""
    raw_case = yaml_case.raw_case
    fields = raw_case.fields
    for name in ARGUMENT_NAMES:
        if name in fields:
            raise CaseError(
                fields[name], f"`{name}` must be nested in `input`; indent it"
            )
    if input_node.pairs is not None:
        yaml_case.has_recognized_input = True
        for field, key, value in resolve_pairs(input_node):
            if field not in ARGUMENT_NAMES:
                message = (
                    f"unknown key {quote_text(key.text)}; expected {ARGUMENT_ORDER}"
                )
                raise CaseError(key, _describe_malformed_key(key.text) or message)
            if field in fields:
                raise CaseError(key, f"duplicate key `{key.text}`; remove one")
            fields[field] = value
    elif input_node.items is not None:
        # A list item such as `- U = [1]` is a bullet in pasted text.
        yaml_case.has_recognized_input = not re.search("[=:]", input_node.text)
        if len(input_node.items) != len(ARGUMENT_NAMES):
            count = f"`input` has {len(input_node.items)} values"
            raise CaseError(input_node, f"{count}; expected 5 ({ARGUMENT_ORDER})")
        fields.update(zip(ARGUMENT_NAMES, input_node.items, strict=True))
    else:
        text_case = _parse_input_string(input_node)
        yaml_case.has_recognized_input = True
        fields |= text_case.fields
        raw_case.ambiguity_lines = text_case.ambiguity_lines
        raw_case.error = raw_case.error or text_case.error


def _parse_input_string(input_node: Node) -> RawCase:
    """Parse a string like `U = [1], ...`. Raise CaseError unless it has one case."""
    line = input_node.line
    cases = [item.raw_case for item in parse_text(input_node.text, line)]
    # Text after the input is recognized and located by its line breaks.
    has_trailing_text = any(case.ambiguity_lines or case.answer_texts for case in cases)
    if input_node.multiline_source and has_trailing_text:
        cases = [
            item.raw_case for item in parse_text(input_node.multiline_source, line)
        ]
    if len(cases) != 1:
        actual = quote_text(input_node.text)
        message = f"`input` is {actual}; expected one input like {EXAMPLE_INPUT}"
        raise CaseError(input_node, message)
    return cases[0]


@cache
def _describe_malformed_key(key: str) -> str | None:
    """Return an error message if an unexpected `key` is misplaced or misspelled."""
    if key.lower() in FIELDS_BY_KEY:
        return f"`{key}` must not be nested in `input`; reduce its indentation"
    if re.match(KEY_WITHOUT_SPACE, key):
        return MISSING_SPACE_MESSAGE
    if key.isdigit():  # YAML reads {lr: 0,01} as the two keys `lr` and `01`.
        return f"{quote_text(key)} has no key; {DECIMAL_COMMA_MESSAGE}"
    prefix = key.lower()[:MAX_COMPARED_KEY_LENGTH]
    if matches := get_close_matches(
        prefix, DATA_FIELDS_BY_KEY, 1, MISSPELLING_SIMILARITY
    ):
        intended_key = ARGUMENTS_BY_LOWERCASE_NAME.get(matches[0], matches[0])
        return f"unknown key {quote_text(key)}; did you mean `{intended_key}`?"
    return None
