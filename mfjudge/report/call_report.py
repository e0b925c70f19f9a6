"""Prints the result of the single call that the `run` command makes."""

from mfjudge.grader import returns_input_unchanged
from mfjudge.models import Case, CaseResult, RunResult
from mfjudge.notation import format_reference_answer
from mfjudge.problem import ROUNDING_TOLERANCE, round_half_up, round_values
from mfjudge.report import failure_details, messages, terminal, text_report

MAX_VECTOR_LENGTH = 32  # A longer vector is abbreviated.
TIE_MESSAGE = "This value is a tie, so rounding up and rounding down are both accepted."
PRECISION_MESSAGE = "The last digits exceed float64 precision, and are not compared."
UNCHANGED_MESSAGE = "U and V are returned unchanged."


def print_report(run: RunResult, case: Case, return_value_repr: str) -> None:
    """Print both results and the verdict. `run` has no result if loading failed."""
    expected = format_reference_answer(case.reference, MAX_VECTOR_LENGTH)
    terminal.write_line(f"  Expected: {expected}")
    if run.load_result.has_failed:
        explanation = messages.format_load_message(run.load_result)
    else:
        (result,) = run.case_results
        if result.call.values or result.call.return_value_repr:
            terminal.write_line(f"  Actual:   {return_value_repr}")
        _print_calculation(result)
        is_unchanged = result.mismatch_indices and returns_input_unchanged(
            case, result.call
        )
        explanation = messages.join_lines(
            result.call.traceback,
            messages.format_failure_reason(result),
            UNCHANGED_MESSAGE if is_unchanged else "",
            messages.format_additional_presentation_errors(result),
        )
    for warning in messages.list_warnings(run):
        terminal.write_wrapped(f"\nWarning: {warning}")
    warnings = messages.list_unjudged_code_warnings(run)
    text_report.print_verdict_line(run.verdict, run.solution.path, *warnings)
    if explanation:
        terminal.write_wrapped(explanation, indent="  ")


def _print_calculation(result: CaseResult) -> None:
    """Print how the first differing value, or else U'[0], is calculated."""
    case = result.case
    if result.mismatch_indices:
        lines = failure_details.format_calculation(case, result.mismatch_indices[0])
    elif (index := _find_first_difference(result)) is None:
        lines = failure_details.format_calculation(case, 0)
    else:  # The values differ, but both are accepted.
        is_imprecise = case.reference.error_bounds[index] > ROUNDING_TOLERANCE
        reason = PRECISION_MESSAGE if is_imprecise else TIE_MESSAGE
        lines = [*failure_details.format_calculation(case, index), f"    {reason}"]
    terminal.write_lines(lines)


def _find_first_difference(result: CaseResult) -> int | None:
    """Return the first displayed index at which the two rounded results differ."""
    value_count = 2 * MAX_VECTOR_LENGTH
    actual_values = round_values(result.call.values[:value_count])
    exact_values = result.case.reference.exact_values
    for index, actual_value in enumerate(actual_values):
        if actual_value != round_half_up(exact_values[index]):
            return index
    return None
