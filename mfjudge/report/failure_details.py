"""Formats the explanation of one failure within a limited number of screen rows."""

from mfjudge.models import Case, Diagnosis, Formula, LoadResult, RunResult
from mfjudge.notation import format_element_name, format_vector
from mfjudge.report import messages
from mfjudge.report.formatting import (
    SCREEN_WIDTH,
    VALUE_INDENT,
    count_rows,
    truncate_line,
    truncate_lines,
    wrap_line,
    wrap_text,
)
lazy from mfjudge.report import comparison

MAX_OUTPUT_ROWS = 10
MAX_INPUT_VECTOR_LENGTH = 8
# To fit the screen, sections are truncated in this order, down to these row counts.
TRUNCATION_ORDER = {
    "blank_line": 0,
    "note": 0,
    "other_vector": 0,
    "calculation": 0,
    "captured_output": 0,
    "expected_formula": 0,
    "traceback": 5,
    "presentation_errors": 0,
    "actual_formula": 0,
    "comparison": 4,
}


def format_case_failure(
    diagnosis: Diagnosis, run: RunResult, available_rows: int
) -> list[str]:
    """Return the lines that explain the diagnosed failure, truncated to fit."""
    failure, formula, hint, _ = diagnosis
    case, call = failure.case, failure.call
    actual_formula, expected_formula = (
        _format_formulas(formula) if formula else ([], [])
    )
    hints = wrap_text(f"Hint: {hint}" if hint and not formula else hint or "")
    hints += wrap_text(run.load_result.parameter_warning)
    format_errors = wrap_text(messages.format_additional_presentation_errors(failure))
    note = " ".join(case.note.split())
    mismatch_indices = failure.mismatch_indices
    # The complete output of a run with a single case has been printed already.
    captured_output = call.captured_output if len(run.results) > 1 else ""
    sections = {
        "note": [truncate_line(f"  Note:     {note}")] if note else [],
        "input": format_input(case),
        "comparison": comparison.format_comparison(failure),
        "other_vector": comparison.format_other_vector(failure),
        "traceback": _format_traceback(call.traceback),
        "reason": wrap_text(messages.format_failure_reason(failure), "  "),
        "calculation": (
            format_calculation(case, mismatch_indices[0]) if mismatch_indices else []
        ),
        "captured_output": format_captured_output(captured_output),
        "blank_line": [""] if actual_formula or hints or format_errors else [],
        "actual_formula": actual_formula,
        "expected_formula": expected_formula,
        "hints": hints,
        "presentation_errors": format_errors,
    }
    return _fit_sections(sections, available_rows)


def format_load_failure(load_result: LoadResult, available_rows: int) -> list[str]:
    """Return the lines that explain why the solution did not load, truncated to fit."""
    sections = {
        "captured_output": format_captured_output(load_result.captured_output),
        "traceback": _format_traceback(load_result.traceback),
        "message": wrap_text(load_result.message, "  "),
    }
    return _fit_sections(sections, available_rows)


def format_input(case: Case) -> list[str]:
    """Return the five arguments on one line or, if that is too long, on several."""
    U, V, r, lr, reg = case.input
    parts = [
        f"U = {format_vector(U, MAX_INPUT_VECTOR_LENGTH)},",
        f"V = {format_vector(V, MAX_INPUT_VECTOR_LENGTH)},",
        f"r = {r}, lr = {lr}, reg = {reg}",
    ]
    lines = [f"  Input:    {parts[0]}"]
    for part in parts[1:]:
        if len(f"{lines[-1]} {part}") <= SCREEN_WIDTH:
            lines[-1] += f" {part}"
        else:
            lines.append(VALUE_INDENT + part)
    return [*wrap_line(line, f"{VALUE_INDENT}     ") for line in lines]


def format_calculation(case: Case, index: int) -> list[str]:
    """Return the formulas for e and one expected value, with the case's numbers."""
    U, V, r, lr, reg = case.input
    reference = case.reference
    own, other = (U + V)[index], (V + U)[index]
    error = f"{r:.12g} - {_format_operand(reference.prediction)}"
    error_term = f"{_format_operand(reference.error)} * {_format_operand(other)}"
    decay_term = f"{_format_operand(reg)} * {_format_operand(own)}"
    update = f"{own:.12g} + {_format_operand(lr)} * ({error_term} - {decay_term})"
    name = format_element_name(index, len(U))
    value = round(reference.exact_values[index], messages.MAX_DISPLAYED_DECIMALS)
    return [
        *wrap_line(f"    e = {error} = {reference.error:.12g}"),
        *wrap_line(f"    {name} = {update} = {value}"),
    ]


def format_captured_output(output: str) -> list[str]:
    """Return up to MAX_OUTPUT_ROWS labeled lines from the start and end of `output`."""
    lines = truncate_lines(format_complete_output(output), MAX_OUTPUT_ROWS)
    return list(map(truncate_line, lines))


def format_complete_output(output: str) -> list[str]:
    """Return every line of `output` below a label, or no lines if it is empty."""
    lines = [f"  | {line}" for line in output.splitlines()]
    return ["  Captured output:", *lines] if lines else []


def _fit_sections(sections: dict[str, list[str]], available_rows: int) -> list[str]:
    """Concatenate `sections`, truncating them in TRUNCATION_ORDER until they fit."""
    fitted = sections.copy()
    names = [name for name in TRUNCATION_ORDER if name in sections]
    # The reverse pass restores a section if a later one was removed entirely.
    for name in *names, *reversed(names):
        fitted[name] = sections[name]
        excess_rows = sum(map(count_rows, fitted.values())) - available_rows
        if excess_rows > 0:
            max_rows = max(len(sections[name]) - excess_rows, TRUNCATION_ORDER[name])
            fitted[name] = truncate_lines(sections[name], max_rows)
    return [*lines for lines in fitted.values()]


def _format_traceback(traceback: str) -> list[str]:
    """Indent a traceback, cutting long lines of code and wrapping the error message."""
    return list(map(truncate_line, wrap_text(traceback, "  ")))


def _format_formulas(formula: Formula) -> tuple[list[str], list[str]]:
    """Return the lines of the solution's formula, and the correct lines that differ."""
    actual_lines, expected_lines = ["Your solution computes:"], ["Expected formula:"]
    names = "e", "U_new[i]", "V_new[i]"
    for name, actual, expected in zip(names, formula, Formula(), strict=True):
        actual_lines += wrap_line(f"  {name:8} = {actual}")
        if actual != expected:
            expected_lines.append(f"  {name:8} = {expected}")
    return actual_lines, expected_lines


def _format_operand(value: float) -> str:
    """Format a number for an arithmetic expression, in parentheses if negative."""
    return f"({value:.12g})" if value < 0 else f"{value:.12g}"
