"""Rejects positional inputs below a table header that names another order."""

import re
from bisect import bisect

from mfjudge.cases.raw_case import ARGUMENT_ORDER, CaseError
from mfjudge.cases.text_format.segmenter import TextCase

# These are the words that name each argument, in the order U, V, r, lr, reg.
ARGUMENT_SYNONYMS = [
    "u|user",
    "v|item",
    "r|rating",
    "lr|learning.?rate",
    "reg|regulari[sz]ation|lambda|\u03bb|l2",
]
COLUMN_NAMES = [rf"(?<![a-z])(?:{words})s?(?![a-z])" for words in ARGUMENT_SYNONYMS]
ANY_COLUMN_NAME = "|".join(COLUMN_NAMES)
SENTENCE_OR_FORMULA = r"\band\b|\.$|\|\|"  # "and", a final period, or ||U||
CELL_WITH_VALUE = r"[=<>]|: *[-\d.]"  # lr > 0
VECTOR_START = r"\[[-\d.]"  # [1
CELL_SEPARATOR = r"[,;\t] *|  +"
MAX_HEADER_LENGTH = 500
LR_INDEX = 3

# This maps the index of an argument to the indices of the cells that name it.
type Columns = dict[int, list[int]]


def reject_misordered_rows(rows: list[TextCase], text: str, first_line: int) -> None:
    """Set an error on each positional input whose values may be in another order."""
    headers = {
        line_number: columns
        for line_number, line in enumerate(text.lower().split("\n"), first_line)
        if len(columns := _find_columns(line)) >= 3
    }
    header_lines = [0, *headers]
    for row in rows:
        header_line = header_lines[bisect(header_lines, row.line) - 1]
        columns = headers.get(header_line, {})
        if not _has_standard_order(columns):
            reason = f"the header on line {header_line} has a different column order"
            message = f"{reason}; expected {ARGUMENT_ORDER}"
            row.raw_case.error = CaseError(row.line, message)
        # Additional values are acceptable only if the header locates lr or reg.
        elif row.unlabeled_value_count > 5 and max(columns, default=0) < LR_INDEX:
            reason = f"the row has {row.unlabeled_value_count} values"
            message = f"{reason}; expected 5 ({ARGUMENT_ORDER})"
            row.raw_case.error = CaseError(row.line, message)


def _has_standard_order(columns: Columns) -> bool:
    """Return whether the named columns fit U, V, r, lr, reg in five adjacent cells."""
    # Other columns before U shift all five by the same offset.
    offsets = [
        {cell_index - argument_index for cell_index in cell_indices}
        for argument_index, cell_indices in columns.items()
    ]
    return not offsets or bool(set.intersection(*offsets))


def _find_columns(line: str) -> Columns:
    """Return the arguments that the lowercase `line` names, if it may be a header."""
    # A row may follow the header on the same line.
    header = re.split(VECTOR_START, line[:MAX_HEADER_LENGTH])[0].strip()
    cells = _split_into_cells(header)
    if len(cells) < 5 or re.search(SENTENCE_OR_FORMULA, header):
        return {}
    # In `large lr, no reg`, the words before the names indicate prose.
    name_prefix = r"\W*" if ", " in header else ".*"
    columns: Columns = {}
    for cell_index, cell in enumerate(cells):
        for argument_index, name in enumerate(COLUMN_NAMES):
            if re.match(name_prefix + name, cell) and not re.search(
                CELL_WITH_VALUE, cell
            ):
                columns.setdefault(argument_index, []).append(cell_index)
    return columns


def _split_into_cells(header: str) -> list[str]:
    """Split a header at its delimiters or, if it has none, into its column names."""
    cells = re.split(r"\|" if "|" in header else CELL_SEPARATOR, header)
    if len(cells) == 1 and len(names := re.findall(ANY_COLUMN_NAME, header)) >= 4:
        # Single spaces do not delimit cells reliably, so half the words must be names.
        words = re.findall(rf"{ANY_COLUMN_NAME}|[^\W_]+", header)
        if len(words) <= 2 * len(names):
            return words if len(words) == 5 else names
    return cells
