"""Finds unmatched values that certainly belong to a malformed input, not a derivation.

Such a value is within most of an input in the standard notation, and differs from the
values of both adjacent cases.
"""

from collections.abc import Iterator

from mfjudge.cases.raw_case import Fields, Node, RawCase, build_answer_node
from mfjudge.cases.text_format.adjacent_cases import AdjacentCases
from mfjudge.cases.text_format.rows import (
    MALFORMED_INPUT_SHAPE,
    collect_named_fields,
    compute_shape,
    find_shape_matches,
    split_into_groups,
)
from mfjudge.cases.text_format.tokenizer import ValueToken
from mfjudge.cases.validation import is_correct_answer


def find_malformed_input_nodes(
    values: list[ValueToken], adjacent: AdjacentCases
) -> set[Node]:
    """Return the nodes of the `values` that certainly belong to a malformed input."""
    return {
        *_find_new_named_nodes(values, adjacent),
        *_find_new_positional_vectors(values, adjacent),
    }


def _find_new_named_nodes(
    values: list[ValueToken], adjacent: AdjacentCases
) -> Iterator[Node]:
    """Yield the new values among three or more named arguments with a vector."""
    for group in split_into_groups(values, ValueToken.follows_without_words):
        fields = collect_named_fields(group)
        arguments = [value for value in group if value.node is fields.get(value.name)]
        if len(arguments) < 3 or "v" not in compute_shape(arguments):
            continue
        if adjacent.previous_case and is_result_of_case(fields, adjacent.previous_case):
            continue
        for value in arguments:
            is_repeated = (
                adjacent.has_named_value(value)
                or value.node.normalized_text in adjacent.previous_answer_texts
            )
            if not (is_repeated or value.has_qualified_name()):
                yield value.node


def _find_new_positional_vectors(
    values: list[ValueToken], adjacent: AdjacentCases
) -> Iterator[Node]:
    """Yield the new vectors in each unlabeled row of a vector and three more values."""
    known_nodes = [*case.fields.values() for case in adjacent.existing_cases]
    known_texts = [node.normalized_text for node in known_nodes]
    known_texts += adjacent.previous_answer_texts
    for group in split_into_groups(values, ValueToken.is_unlabeled):
        for row in find_shape_matches(group, MALFORMED_INPUT_SHAPE):
            for value in row:
                if value.is_vector and value.node.normalized_text not in known_texts:
                    yield value.node


def is_result_of_case(fields: Fields, case: RawCase) -> bool:
    """Return whether U and V in `fields` are the correct U' and V' of `case`."""
    vectors = [fields[name] for name in ("U", "V") if name in fields]
    if len(vectors) < 2 or not case.is_complete:
        return False
    # Comparing the lengths first avoids solving a long case for every short remark.
    if len(vectors[0].items or []) != len(case.fields["U"].items or []):
        return False
    return is_correct_answer(case, build_answer_node(vectors))
