"""Assembles the segments of pasted text into cases, with their answers and warnings."""

from mfjudge.cases.raw_case import Ambiguity, RawCase
from mfjudge.cases.text_format.adjacent_cases import AdjacentCases
from mfjudge.cases.text_format.segmenter import (
    AnswerSegment,
    Segment,
    TextCase,
    UnmatchedValues,
    segment_text,
)
from mfjudge.cases.text_format.table_header import reject_misordered_rows
from mfjudge.cases.text_format.unmatched_values import classify_unmatched_values
from mfjudge.cases.validation import is_correct_answer


def parse_text(
    text: str, first_line: int = 1, previous_case: RawCase | None = None
) -> list[TextCase | Ambiguity]:
    """Return the cases in `text`, which follows and may restate `previous_case`."""
    items = assemble_cases(segment_text(text, first_line, previous_case), previous_case)
    positional_cases = [
        item
        for item in items
        if isinstance(item, TextCase) and item.unlabeled_value_count
    ]
    if positional_cases:
        reject_misordered_rows(positional_cases, text, first_line)
    return items


def assemble_cases(
    segments: list[Segment], previous_case: RawCase | None = None
) -> list[TextCase | Ambiguity]:
    """Attach answers and ambiguities to inputs, and add malformed inputs as cases.

    `previous_case` precedes the segments, which may restate it. An Ambiguity is
    returned only if there is no input to attach it to.
    """
    items: list[TextCase | Ambiguity] = []
    inputs = (segment.raw_case for segment in segments if isinstance(segment, TextCase))
    first_input = next(inputs, None)
    next_case = first_input or previous_case
    for segment in segments:
        match segment:
            case TextCase():
                items.append(segment)
                next_case = next(inputs, segment.raw_case)
            case UnmatchedValues():
                adjacent = AdjacentCases(previous_case, next_case)
                item = classify_unmatched_values(segment, adjacent)
                if isinstance(item, Ambiguity) and first_input:
                    owner = items[-1].raw_case if items else first_input
                    owner.ambiguity_lines.append(item.raw_case.line)
                elif item:
                    items.append(item)
            case AnswerSegment():
                _attach_answer(segment, items, previous_case)
        if items:
            previous_case = items[-1].raw_case
    return items


def _attach_answer(
    answer: AnswerSegment,
    items: list[TextCase | Ambiguity],
    previous_case: RawCase | None,
) -> None:
    """Add `answer` to its case in `items`, or append an invalid case if it has none."""
    answer_field = {answer.field_name: answer.node}
    if len(items) >= 2 and _is_derivation(items[-1], items[-2].raw_case, answer):
        derivation, case = items.pop().raw_case, items[-1].raw_case
        case.ambiguity_lines += [derivation.line, *derivation.ambiguity_lines]
        case.fields |= answer_field
    elif items and answer.field_name not in items[-1].raw_case.fields:
        items[-1].raw_case.fields |= answer_field
    elif not (previous_case and previous_case.contains_fields(answer_field)):
        items.append(TextCase(RawCase(answer.line)))


def _is_derivation(
    item: TextCase | Ambiguity, earlier_case: RawCase, answer: AnswerSegment
) -> bool:
    """Return whether `item` merely separates `earlier_case` from its correct answer."""
    if not (isinstance(item, TextCase) and item.may_be_derivation):
        return False
    if item.raw_case.answer_texts or earlier_case.answer_texts:
        return False
    return is_correct_answer(earlier_case, answer.node) and not is_correct_answer(
        item.raw_case, answer.node
    )
