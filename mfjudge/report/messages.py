"""The messages that the text report and the JSON report share."""

from collections.abc import Mapping, Sequence

from mfjudge.models import (
    MAX_REPR_ITEMS,
    CallResult,
    Case,
    CaseResult,
    CollectionInfo,
    LoadResult,
    Location,
    RunResult,
    Verdict,
)
from mfjudge.notation import format_element_name, format_vector, split_vectors
from mfjudge.paths import abbreviate_path
from mfjudge.problem import round_half_up
lazy from mfjudge.solution.source_analysis import find_duplicate_definitions

MAX_LISTED_LOCATIONS, MAX_LISTED_KEYS = 3, 10
MAX_KEY_LENGTH = 30
MAX_DISPLAYED_DECIMALS = 8  # This hides the float noise of an unrounded value.
MUTATION_WARNING = (
    "The solution modifies U or V in place. That is accepted, but it changes the "
    "caller's lists."
)


def format_case_message(result: CaseResult) -> str:
    """Return the complete explanation of a case's verdict, which is empty for AC."""
    return_value = "" if result.mismatch_indices else format_return_value(result)
    return join_lines(
        result.call.traceback,
        return_value and f"The function returned {return_value}",
        format_failure_reason(result),
    )


def format_failure_reason(result: CaseResult) -> str:
    """Return why a case failed, without the traceback and the return value."""
    case, call = result.case, result.call
    if result.mismatch_indices:
        index = result.mismatch_indices[0]
        summary = (
            f"Mismatch in {len(result.mismatch_indices):,} of {len(call.values):,} "
            f"values, first at {format_element_name(index, len(case.input.U))}: "
            f"expected {get_expected_value(case, index)}, "
            f"actual {get_actual_value(call, index)}."
        )
        return join_lines(summary, call.message)
    if result.verdict is Verdict.PE:
        return join_lines(
            "The values are correct, but the return format is wrong:",
            *(f"- {error}" for error in dict.fromkeys(result.presentation_errors)),
        )
    return call.message


def format_return_value(result: CaseResult) -> str:
    """Return the abbreviated return value of a failed case, or "" if there is none."""
    call = result.call
    if call.return_value_repr or not call.values or result.verdict is Verdict.AC:
        return call.return_value_repr
    U_new, V_new = (
        format_vector(vector, MAX_REPR_ITEMS) for vector in split_vectors(call.values)
    )
    return f"[{U_new}, {V_new}]"


def format_load_message(load_result: LoadResult) -> str:
    """Return the traceback and the explanation of a failure to load the solution."""
    return join_lines(load_result.traceback, load_result.message)


def format_additional_presentation_errors(result: CaseResult) -> str:
    """Return the presentation errors of a failure whose verdict is not PE, or ""."""
    if result.verdict is Verdict.PE or not result.presentation_errors:
        return ""
    errors = dict.fromkeys(result.presentation_errors)
    return f"Also fix the return format: {'; '.join(errors)}."


def get_expected_value(case: Case, index: int) -> float:
    """Return a value of the case's `expected`, or else of the rounded reference."""
    if case.expected_values:
        return case.expected_values[index]
    return round_half_up(case.reference.exact_values[index])


def get_actual_value(call: CallResult, index: int) -> float:
    """Return a value that the solution returned, rounded for display."""
    return round(call.values[index], MAX_DISPLAYED_DECIMALS)


def format_location(location: Location) -> str:
    """Return `file:line` for display, or `line N` for typed text."""
    if not location.path:
        return f"line {location.line}"
    return f"{abbreviate_path(location.path)}:{location.line}"


def list_warnings(run: RunResult) -> list[str]:
    """Return the warnings on the solution's behavior and on unread case data."""
    warnings = [run.load_result.parameter_warning]
    # If the values are wrong, mutation may be the cause, so it is not called accepted.
    has_mutated = any(result.call.has_mutated_arguments for result in run.case_results)
    if has_mutated and run.verdict <= Verdict.PE:
        warnings.append(MUTATION_WARNING)
    return [*filter(None, warnings), *list_collection_warnings(run.collection)]


def list_collection_warnings(collection: CollectionInfo) -> list[str]:
    """Return the warnings on skipped files, ignored keys and ambiguous text."""
    warnings = [
        *collection.file_warnings,
        _format_ignored_keys(collection.ignored_keys),
        _format_ambiguities(collection.ambiguities),
    ]
    return list(filter(None, warnings))


def list_unjudged_code_warnings(run: RunResult) -> list[str]:
    """Return warnings on another solution file or definition that was not judged."""
    warnings = [run.solution.selection_warning]
    is_rejected = any(Verdict.PE <= verdict < Verdict.BAD for verdict in run.verdicts)
    if is_rejected and (lines := find_duplicate_definitions(run.solution.source)):
        line_list = f"{', '.join(map(str, lines[:-1]))} and {lines[-1]}"
        warnings.append(
            f"The function is defined at lines {line_list}; Python uses the last one."
        )
    return list(filter(None, warnings))


def join_lines(*texts: str) -> str:
    """Join the non-empty `texts` with newlines."""
    return "\n".join(filter(None, texts))


def _format_ignored_keys(locations_by_key: Mapping[str, Location]) -> str:
    """Return the warning on unknown YAML keys, or "" if there are none."""
    if not locations_by_key:
        return ""
    keys = [
        f"`{key[:MAX_KEY_LENGTH]}` ({format_location(location)})"
        for key, location in locations_by_key.items()
    ]
    return (
        f"Unknown keys were ignored: {_join_first_items(keys, MAX_LISTED_KEYS)}. "
        "A case is read from the keys `input` and `expected`."
    )


def _format_ambiguities(locations: Sequence[Location]) -> str:
    """Return the warning on text that may be an unparsed input, or else ""."""
    if not locations:
        return ""
    texts = list(map(format_location, dict.fromkeys(locations)))
    return (
        f"The text at {_join_first_items(texts, MAX_LISTED_LOCATIONS)} resembles an "
        "input, but was not read as a case. To judge it, add a `---` line and then "
        "`input: U = ..., V = ..., r = ..., lr = ..., reg = ...`. If it is only a "
        "remark, start its line with `# `."
    )


def _join_first_items(items: list[str], max_count: int) -> str:
    """Join up to `max_count` items with commas, and state how many are omitted."""
    text = ", ".join(items[:max_count])
    omitted_count = len(items) - max_count
    return f"{text} (and {omitted_count:,} more)" if omitted_count > 0 else text
