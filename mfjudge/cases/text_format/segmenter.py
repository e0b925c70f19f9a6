"""Divides pasted text into complete inputs, answers and unmatched values."""

from typing import NamedTuple

from mfjudge.cases.raw_case import (
    ARGUMENT_NAMES,
    Fields,
    Node,
    RawCase,
    build_answer_node,
)
from mfjudge.cases.text_format.rows import (
    INPUT_SHAPE,
    Row,
    collect_named_fields,
    compute_shape,
    group_into_rows,
)
from mfjudge.cases.text_format.tokenizer import HeadingToken, ValueToken, tokenize_text


class TextCase(NamedTuple):
    """A raw case from pasted text, with the way in which its input was written."""

    raw_case: RawCase
    unlabeled_value_count: int = 0  # This is 0 unless the arguments are positional.
    may_be_derivation: bool = False  # The input is incomplete, or part of a sentence.

    @property
    def line(self) -> int:
        """The line number at which the input starts."""
        return self.raw_case.line


class AnswerSegment(NamedTuple):
    line: int
    field_name: str  # This is "output" or "expected".
    node: Node


class UnmatchedValues(NamedTuple):
    """Consecutive values that are part of no complete input and of no answer."""

    line: int
    values: list[ValueToken]
    is_in_explanation: bool


type Segment = TextCase | AnswerSegment | UnmatchedValues


def segment_text(
    text: str, first_line: int, previous_case: RawCase | None = None
) -> list[Segment]:
    """Return the segments of `text`, which follows and may restate `previous_case`."""
    segmenter = _Segmenter(previous_case)
    for token in group_into_rows(tokenize_text(text, first_line)):
        segmenter.consume_token(token)
    return segmenter.segments


class _Segmenter:
    """A state machine that turns tokens into `segments`. It reports no errors."""

    def __init__(self, previous_case: RawCase | None) -> None:
        self.segments: list[Segment] = []
        self._previous_case = previous_case
        self._section = "input"  # The last heading determines it.
        self._pending_values: list[ValueToken] = []  # They may include named inputs.

    def consume_token(self, token: HeadingToken | ValueToken | Row) -> None:
        """Process the next token. Each heading flushes the pending values."""
        if isinstance(token, HeadingToken):
            self._flush_pending_values()
            # Within an explanation, a word like "output:" may be part of a sentence.
            if token.starts_line or self._section != "explanation":
                self._section = token.section
        elif isinstance(token, Row):
            self._consume_row(token)
        else:
            self._pending_values.append(token)

    def _consume_row(self, row: Row) -> None:
        """Add `row` as a positional input, as an answer, or to the pending values."""
        nodes = [value.node for value in row.values]
        if row.starts_with_two_vectors():
            self._flush_pending_values()
        if row.is_input():
            raw_case = _build_raw_case(dict(zip(ARGUMENT_NAMES, nodes, strict=False)))
            self._add_input(TextCase(raw_case, unlabeled_value_count=len(nodes)))
        elif self._section != "explanation" and self._is_answer(row):
            answer = build_answer_node(nodes[:2])
            field_name = "expected" if self._section == "expected" else "output"
            self.segments.append(AnswerSegment(answer.line, field_name, answer))
            self._section = "input"
        else:
            self._pending_values += row.values

    def _is_answer(self, row: Row) -> bool:
        """Return whether `row` is meant as the [U', V'] of the previous input."""
        follows_answer_heading = self._section != "input"
        if row.shape == "v":  # Validation rejects an answer like `Output: [1, 2]`.
            return follows_answer_heading and not self._pending_values
        reg = self._previous_case.fields.get("reg") if self._previous_case else None
        if reg and reg.line == row.values[0].node.line:  # ... | 0.1 | 0 | [1] | [2] |
            return row.starts_with_two_vectors()
        return row.shape == "vv" and (follows_answer_heading or row.is_bracketed_pair())

    def _flush_pending_values(self) -> None:
        """Convert the pending values into named inputs and unmatched values."""
        values, self._pending_values = self._pending_values, []
        named_indices = [index for index, value in enumerate(values) if value.name]
        consumed_count = 0
        # Each window extends from one named value to the fourth named value after it.
        for first, last in zip(named_indices, named_indices[4:], strict=False):
            if first < consumed_count:
                continue
            if text_case := self._find_named_input(values, first, last + 1):
                self._add_unmatched_values(values[consumed_count:first])
                self._add_input(text_case)
                consumed_count = last + 1
        self._add_unmatched_values(values[consumed_count:])

    def _find_named_input(
        self, values: list[ValueToken], start: int, end: int
    ) -> TextCase | None:
        """Return `values[start:end]` as an input, if it names all five arguments.

        Return None if it is a derivation, or if an overlapping window fits better.
        """
        window = values[start:end]
        fields = collect_named_fields(window)
        if len(fields) < 5:
            return None
        is_sentence = not all(value.follows_without_words() for value in window[1:])
        next_value = values[end] if end < len(values) else None
        if is_sentence and self._is_derivation(window, next_value):
            return None
        # The input in `With reg = 0: U = [1], ...` starts at U, and one that ends with
        # `lr = 1, lambda = 0` does not take its reg from the following sentence.
        if [value.name for value in window] != ARGUMENT_NAMES:
            other_starts = range(start - 1 if is_sentence else start + 1, end)
            if any(
                _has_standard_order(values[index : index + 5]) for index in other_starts
            ):
                return None
        return TextCase(_build_raw_case(fields), may_be_derivation=is_sentence)

    def _is_derivation(
        self, sentence: list[ValueToken], next_value: ValueToken | None
    ) -> bool:
        """Return whether a sentence with all five names describes the previous case.

        An example is "With r = 4, lr = 1, reg = 0 we get U = [5] and V = [6]".
        """
        scalars = collect_named_fields(sentence)
        vectors = {name: scalars.pop(name) for name in ("U", "V")}
        has_expression = not all(node.items for node in vectors.values())  # [1] + 2 * x
        case = self._previous_case
        repeats_scalars = case is not None and case.contains_fields(scalars)
        if self._section != "explanation":
            return repeats_scalars and has_expression
        if case is None or case.missing_arguments or repeats_scalars or has_expression:
            return True
        if len(sentence) > 5 and case.contains_fields(vectors):
            return True  # The case's vectors appear among intermediate results.
        if next_value is None or not next_value.name:
            return False
        # The last values may instead be the start of an input that follows closely.
        max_separation = max(value.compute_separation() for value in sentence[1:])
        return next_value.compute_separation() < max_separation

    def _add_unmatched_values(self, values: list[ValueToken]) -> None:
        """Append `values`, unless empty, as a segment that belongs to no case."""
        if values:
            is_in_explanation = self._section == "explanation"
            line = values[0].node.line
            self.segments.append(UnmatchedValues(line, values, is_in_explanation))

    def _add_input(self, text_case: TextCase) -> None:
        """Add an input, unless it restates the previous case within an explanation."""
        is_restatement = (
            self._section == "explanation"
            and self._previous_case is not None
            and self._previous_case.contains_fields(text_case.raw_case.fields)
        )
        if not is_restatement:
            self.segments.append(text_case)
            self._previous_case, self._section = text_case.raw_case, "input"


def _build_raw_case(fields: Fields) -> RawCase:
    """Return a raw case that is located at the first line of its `fields`."""
    return RawCase(min(node.line for node in fields.values()), fields)


def _has_standard_order(values: list[ValueToken]) -> bool:
    """Return whether five values are U, V, r, lr, reg, with at most two renamed."""
    names = [
        value.name or name for value, name in zip(values, ARGUMENT_NAMES, strict=False)
    ]
    if names != ARGUMENT_NAMES or len(collect_named_fields(values)) < 3:
        return False
    other_labels = [value.preceding_text.rstrip() for value in values if not value.name]
    if not other_labels:
        return True
    are_assignments = all(label.endswith(("=", ":")) for label in other_labels)
    return are_assignments and compute_shape(values) == INPUT_SHAPE
