"""Groups consecutive unnamed values into rows, such as `[1], [2], 3, 0.1, 0`.

The shape of a sequence of values has a `v` for each vector and an `n` for each number.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from mfjudge.cases.raw_case import ARGUMENT_NAMES, Fields
from mfjudge.cases.text_format.patterns import ROW_SEPARATOR
from mfjudge.cases.text_format.tokenizer import HeadingToken, ValueToken

INPUT_SHAPE = "vvnnn"
MALFORMED_INPUT_SHAPE = "v[vn]nn"  # This is a vector and three more values.
# The second alternative splits vvvnnn into a single vector and an input.
ROW_SHAPE = "vvn+|v(?=vvn)|vv|vn*|n+"
MAX_LOOKBEHIND_VALUES = 20  # This keeps the time linear in a long sequence of values.


class Row(NamedTuple):
    values: list[ValueToken]
    shape: str

    def is_input(self) -> bool:
        """Return whether the row is five arguments, followed only by table columns."""
        ends_after_five = len(self.values) <= 5 or "|" in self.values[5].preceding_text
        return self.shape.startswith(INPUT_SHAPE) and ends_after_five

    def starts_with_two_vectors(self) -> bool:
        return self.shape.startswith("vv")

    def is_end_of_call(self) -> bool:
        """Return whether the row is the three numbers in `step(U, V, 3, 0.1, 0)`."""
        return self.shape.startswith("nnn") and self._is_enclosed(openers=",(")

    def is_bracketed_pair(self) -> bool:
        """Return whether the row is like `[[1], [2]]`, and not like `dot([1], [2])`."""
        is_call = re.search(r"\w\(\Z", self.values[0].preceding_text)
        return self._is_enclosed(openers="[(") and not is_call

    def _is_enclosed(self, openers: str) -> bool:
        """Return whether one of `openers` precedes the row, and a bracket closes it."""
        has_opener = self.values[0].preceding_text.rstrip().endswith(tuple(openers))
        return has_opener and self.values[-1].precedes_closing_bracket


def group_into_rows(
    tokens: Iterable[HeadingToken | ValueToken],
) -> Iterator[HeadingToken | ValueToken | Row]:
    """Yield `tokens`, with unnamed values grouped into rows.

    Positional arguments before a keyword argument are given their names instead.
    """
    pending: list[ValueToken] = []
    for token in tokens:
        value = token if isinstance(token, ValueToken) else None
        unnamed_value = value if value and not value.name else None
        if pending and value and _is_first_keyword_argument(pending, value):
            for name, positional in zip(ARGUMENT_NAMES, pending, strict=False):
                yield positional._replace(name=name)
            pending = []
        elif pending and not (unnamed_value and _continues_row(pending, unnamed_value)):
            for match in re.finditer(ROW_SHAPE, compute_shape(pending)):
                yield Row(pending[match.start() : match.end()], match[0])
            pending = []
        if unnamed_value:
            pending.append(unnamed_value)
        else:
            yield token


def compute_shape(values: list[ValueToken]) -> str:
    """Return a string with `v` for each vector in `values`, and `n` for each number."""
    return "".join(["v" if value.is_vector else "n" for value in values])


def find_shape_matches(
    values: list[ValueToken], shape_pattern: str
) -> list[list[ValueToken]]:
    """Return each slice of `values` whose shape matches the regex `shape_pattern`."""
    matches = re.finditer(shape_pattern, compute_shape(values))
    return [values[match.start() : match.end()] for match in matches]


def split_into_groups(
    values: list[ValueToken], continues_group: Callable[[ValueToken], bool]
) -> list[list[ValueToken]]:
    """Split `values` before each value for which `continues_group` is false."""
    start_indices = [
        index
        for index, value in enumerate(values)
        if index == 0 or not continues_group(value)
    ]
    return [values[start:end] for start, end in pairwise([*start_indices, len(values)])]


def collect_named_fields(values: list[ValueToken]) -> Fields:
    """Map each argument name in `values` to the node of its first occurrence."""
    return {value.name: value.node for value in reversed(values) if value.name}


def _continues_row(row_values: list[ValueToken], value: ValueToken) -> bool:
    """Return whether the unnamed `value` belongs to the same row as `row_values`."""
    separator = value.preceding_text
    if not ROW_SEPARATOR.fullmatch(separator):
        return False
    if "\n" not in separator:
        return True
    shape = compute_shape(row_values[-MAX_LOOKBEHIND_VALUES:])
    if shape.endswith(INPUT_SHAPE):
        return False
    # A number on a new line may be the next row's number. It continues this row only
    # after a comma, or if each number has its own line.
    numbers_share_line = (
        shape.endswith("nn") and "\n" not in row_values[-1].preceding_text
    )
    return "," in separator or not (numbers_share_line or INPUT_SHAPE in shape)


def _is_first_keyword_argument(
    positional_values: list[ValueToken], value: ValueToken
) -> bool:
    """Return whether `value` is like the `lr` in `step([1], [2], 3, lr=0.1, reg=0)`."""
    is_keyword = (
        value.name in ARGUMENT_NAMES[2:] and value.preceding_text.strip() == ","
    )
    return is_keyword and compute_shape(positional_values) in ("vv", "vvn", "vvnn")
