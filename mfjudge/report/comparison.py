"""Formats the expected and the actual result of a call on aligned lines."""

from collections.abc import Iterator

from mfjudge.models import MAX_REPR_ITEMS, CaseResult
from mfjudge.notation import format_reference_answer
from mfjudge.report.formatting import SCREEN_WIDTH, VALUE_INDENT, wrap_line
from mfjudge.report.messages import (
    format_return_value,
    get_actual_value,
    get_expected_value,
)

MAX_VALUES_PER_LINE = SCREEN_WIDTH // len("0.0, ")


def format_comparison(result: CaseResult) -> list[str]:
    """Return the `Expected:` and `Actual:` lines, or none if the call did not return.

    If [U', V'] is too long, the lines show the values around the first mismatch.
    """
    if not result.mismatch_indices:
        return _format_unaligned_results(result)
    if lines := _format_complete_results(result):
        return lines
    k = len(result.case.input.U)
    vector_index, element_index = divmod(result.mismatch_indices[0], k)
    # A complete vector needs no ellipses, and so may fit although a window does not.
    if lines := _format_complete_vector(result, vector_index):
        return lines
    for window in _generate_windows(element_index, k):
        window_lines = _format_vector_window(result, vector_index, window)
        if lines and not _fits_screen(window_lines):
            break
        lines = window_lines
    return lines


def format_other_vector(result: CaseResult) -> list[str]:
    """Return lines for the vector that `format_comparison` omits, if it is short."""
    if not result.mismatch_indices or _format_complete_results(result):
        return []
    shown_vector_index = result.mismatch_indices[0] // len(result.case.input.U)
    return _format_complete_vector(result, 1 - shown_vector_index)


def _format_unaligned_results(result: CaseResult) -> list[str]:
    """Return both results for a return value with a wrong shape or format."""
    actual = format_return_value(result)
    if not actual:
        return []
    expected = format_reference_answer(result.case.reference, MAX_REPR_ITEMS)
    return [
        *wrap_line(f"  Expected: {expected}", VALUE_INDENT),
        *wrap_line(f"  Actual:   {actual}", VALUE_INDENT),
    ]


def _format_complete_results(result: CaseResult) -> list[str]:
    """Return both complete results [U', V'], or no lines if they are too wide."""
    k = len(result.case.input.U)
    if 2 * k > MAX_VALUES_PER_LINE:
        return []
    expected_U, actual_U = _align_values(result, range(k))
    expected_V, actual_V = _align_values(result, range(k, 2 * k))
    lines = [
        f"  Expected: [[{expected_U}], [{expected_V}]]",
        f"  Actual:   [[{actual_U}], [{actual_V}]]",
    ]
    return lines if _fits_screen(lines) else []


def _format_complete_vector(result: CaseResult, vector_index: int) -> list[str]:
    """Return all of U' (index 0) or V' (index 1), or no lines if it is too wide."""
    k = len(result.case.input.U)
    if k > MAX_VALUES_PER_LINE:
        return []
    lines = _format_vector_window(result, vector_index, range(k))
    return lines if _fits_screen(lines) else []


def _format_vector_window(
    result: CaseResult, vector_index: int, window: range
) -> list[str]:
    """Return the expected and actual elements of U' or V' within `window`."""
    k = len(result.case.input.U)
    name = ("U'", "V'")[vector_index]
    if len(window) < k:
        name += f"[{window.start}:{window.stop}]"
    offset = vector_index * k
    indices = range(offset + window.start, offset + window.stop)
    expected, actual = _align_values(result, indices)
    prefix = "..., " if window.start > 0 else ""
    suffix = ", ..." if window.stop < k else ""
    return [
        f"  Expected: {name} = [{prefix}{expected}{suffix}]",
        f"  Actual:   {name} = [{prefix}{actual}{suffix}]",
    ]


def _generate_windows(center: int, length: int) -> Iterator[range]:
    """Yield growing index ranges within a vector, centered on `center` if possible."""
    for size in range(1, length + 1):
        start = min(max(center - (size - 1) // 2, 0), length - size)
        yield range(start, start + size)


def _align_values(result: CaseResult, indices: range) -> tuple[str, str]:
    """Return the expected and actual values at `indices`, padded to equal columns."""
    expected_cells, actual_cells = [], []
    for index in indices:
        separator = ", " if index != indices[-1] else ""
        expected = f"{get_expected_value(result.case, index)}{separator}"
        actual = f"{get_actual_value(result.call, index)}{separator}"
        expected_cells.append(expected.ljust(len(actual)))
        actual_cells.append(actual.ljust(len(expected)))
    return "".join(expected_cells), "".join(actual_cells)


def _fits_screen(lines: list[str]) -> bool:
    return max(map(len, lines)) <= SCREEN_WIDTH
