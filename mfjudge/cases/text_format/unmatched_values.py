"""Classifies the values outside any case as an error, an ambiguity or harmless text."""

import re
from collections import Counter
from collections.abc import Iterator

from mfjudge.cases.raw_case import (
    ARGUMENT_NAMES,
    ARGUMENT_ORDER,
    Ambiguity,
    CaseError,
    RawCase,
)
from mfjudge.cases.text_format.adjacent_cases import AdjacentCases
from mfjudge.cases.text_format.malformed_inputs import find_malformed_input_nodes
from mfjudge.cases.text_format.rows import (
    INPUT_SHAPE,
    MALFORMED_INPUT_SHAPE,
    Row,
    collect_named_fields,
    compute_shape,
    find_shape_matches,
    group_into_rows,
    split_into_groups,
)
from mfjudge.cases.text_format.segmenter import TextCase, UnmatchedValues
from mfjudge.cases.text_format.tokenizer import END_TOKEN, ValueToken

PARTIAL_INPUT_SHAPE = "vnnn|vvnn|vnvn|vnnv|nvvn|nvnv|nnvv"  # Four of five arguments.
INCOMPLETE_INPUT_MESSAGE = (
    f"the input is incomplete or malformed; expected 5 values ({ARGUMENT_ORDER}), "
    "so check the commas and brackets"
)
UNKNOWN_LABELS_MESSAGE = f"the input has unknown labels; use the names {ARGUMENT_ORDER}"


def classify_unmatched_values(
    segment: UnmatchedValues, adjacent: AdjacentCases
) -> TextCase | Ambiguity | None:
    """Return an invalid case, an ambiguity, or None if nothing resembles an input.

    Only one group of values is reported, because others may be parts of the same input.
    """
    if segment.is_in_explanation:
        groups = list(_find_suspects_in_explanation(segment.values, adjacent))
    else:
        groups = list(_find_suspects_in_prose(segment.values, adjacent))
    if not groups:
        return None
    malformed_nodes = find_malformed_input_nodes(segment.values, adjacent)
    for group in groups:
        if any(value.node in malformed_nodes for value in group):
            return TextCase(_build_invalid_raw_case(group), may_be_derivation=True)
    return Ambiguity(_build_invalid_raw_case(groups[0]))


def _build_invalid_raw_case(values: list[ValueToken]) -> RawCase:
    """Return a raw case whose validation explains why `values` is not an input."""
    line = values[0].node.line
    named_case = RawCase(line, collect_named_fields(values))
    if named_case.missing_arguments and all(value.name for value in values):
        return named_case  # Validation lists the missing arguments.
    has_unknown_labels = (
        len(values) >= 5
        and compute_shape(values).count("v") == 2
        and not values[-1].follows_no_word_or_operator()
    )
    message = UNKNOWN_LABELS_MESSAGE if has_unknown_labels else INCOMPLETE_INPUT_MESSAGE
    nodes = [value.node for value in values]
    fields = dict(zip(ARGUMENT_NAMES, nodes, strict=False))
    return RawCase(line, fields, CaseError(line, message))


def _find_suspects_in_prose(
    values: list[ValueToken], adjacent: AdjacentCases
) -> Iterator[list[ValueToken]]:
    """Yield each group of values outside an explanation that resembles an input."""
    answer_texts = adjacent.previous_answer_texts
    values = [
        value
        for value in values
        if value.name or value.node.normalized_text not in answer_texts
    ]
    for row in group_into_rows([*values, END_TOKEN]):
        if isinstance(row, Row) and (
            row.starts_with_two_vectors() or row.is_end_of_call()
        ):
            yield row.values
    for group in split_into_groups(values, ValueToken.follows_label):
        if re.search(PARTIAL_INPUT_SHAPE, compute_shape(group)) and not any(
            _restates_case(group, case) for case in adjacent.existing_cases
        ):
            yield group
    named_values = [value for value in values if value.name]
    if not all(map(adjacent.has_named_value, named_values)):
        yield named_values


def _find_suspects_in_explanation(
    values: list[ValueToken], adjacent: AdjacentCases
) -> Iterator[list[ValueToken]]:
    """Yield each group of values in an explanation that resembles a different input."""
    case = adjacent.previous_case
    known_texts = (
        [node.normalized_text for node in case.fields.values()] if case else []
    )
    known_texts += adjacent.previous_answer_texts

    def is_new_vector(value: ValueToken) -> bool:
        return value.is_vector and value.node.normalized_text not in known_texts

    # Labeled values may be a derivation, so they need five values and a literal vector.
    for group in split_into_groups(values, ValueToken.follows_label):
        for row in find_shape_matches(group, INPUT_SHAPE):
            if any(is_new_vector(value) and value.node.items for value in row):
                yield row
    # Unlabeled values are a row or a call with a typo.
    for group in split_into_groups(values, ValueToken.follows_no_word_or_operator):
        for row in find_shape_matches(group, MALFORMED_INPUT_SHAPE):
            if any(map(is_new_vector, row)):
                yield row
    for group in split_into_groups(values, ValueToken.follows_without_words):
        fields = collect_named_fields(group)
        if len(fields) >= 4 and not (case and case.contains_fields(fields)):
            yield [value for value in group if value.name]


def _restates_case(values: list[ValueToken], case: RawCase) -> bool:
    """Return whether `values` has all five arguments of `case`, and no other vector."""
    if case.missing_arguments or compute_shape(values).count("v") != 2:
        return False
    argument_texts = Counter(
        case.fields[name].normalized_text for name in ARGUMENT_NAMES
    )
    return argument_texts <= Counter(value.node.normalized_text for value in values)
