"""Prints a run as text: one row per case, and then one screen on what to fix."""

from collections import Counter

from mfjudge.models import (
    CaseResult,
    CollectionInfo,
    InvalidCase,
    RunResult,
    Solution,
    Verdict,
)
from mfjudge.paths import format_paths
from mfjudge.report import messages, terminal
from mfjudge.report.formatting import SCREEN_HEIGHT, count_rows
from mfjudge.report.terminal import GREEN, RED, YELLOW

# A passing run does not need these.
lazy from mfjudge.report import command_line, failure_details

VERDICT_STYLES = {
    Verdict.AC: ("Accepted", GREEN),
    Verdict.SKIP: ("Skipped", YELLOW),
    Verdict.PE: ("Presentation error", YELLOW),
    Verdict.WA: ("Wrong answer", RED),
    Verdict.TLE: ("Time limit exceeded", RED),
    Verdict.OLE: ("Output limit exceeded", RED),
    Verdict.MLE: ("Memory limit exceeded", RED),
    Verdict.RE: ("Runtime error", RED),
    Verdict.CE: ("Compile error", RED),
    Verdict.BAD: ("Invalid case", YELLOW),
}
# Two blank lines, make's error message and the shell prompt use the other four rows.
LAST_SCREEN_ROWS = SCREEN_HEIGHT - 4


def print_heading(solution: Solution, collection: CollectionInfo) -> None:
    """Print the first line of the report, which names the solution and the cases."""
    paths = format_paths(collection.paths)
    terminal.write_wrapped(f"Judging {solution.path} on {paths}")


def print_result_row(result: CaseResult | InvalidCase) -> None:
    """Print one line with a case's verdict code, duration and name."""
    if isinstance(result, InvalidCase):
        name, time_ms = result.name, None
    else:
        name, time_ms = result.case.name, result.call.time_ms
    duration = "" if time_ms is None else f"{time_ms:.3f} ms"
    _, color = VERDICT_STYLES[result.verdict]
    terminal.write_line(f" {duration:>11}  {name}", f"{result.verdict.name:4}", color)


def print_report(run: RunResult) -> None:
    """Print everything after the result rows. The last screen is self-contained."""
    for invalid_case in run.invalid_cases:
        print_verdict_line(Verdict.BAD, invalid_case.name)
        terminal.write_wrapped(str(invalid_case), indent="  ")
    _print_output_and_warnings(run)
    summary = _format_summary(run)
    warnings = messages.list_unjudged_code_warnings(run)
    debug_lines = command_line.format_debug_lines(run) if run.diagnosis else []
    warnings += _format_output_notice(run) + _format_invalid_case_notice(run)
    footer = [*warnings, _format_verdict_line(run.verdict, summary), *debug_lines]
    _print_failure(run, LAST_SCREEN_ROWS - count_rows(footer))
    print_verdict_line(run.verdict, summary, _format_slowest_case(run), *warnings)
    terminal.write_lines(debug_lines)


def print_verdict_line(verdict: Verdict, subject: str, *preceding_lines: str) -> None:
    """Print a blank line, `preceding_lines`, and a line like "Accepted: subject"."""
    title, color = VERDICT_STYLES[verdict]
    terminal.write_lines(["", *filter(None, preceding_lines)])
    terminal.write_line(f": {subject}", title, color)


def _format_verdict_line(verdict: Verdict, subject: str) -> str:
    """Return a line like "Accepted: subject", without color."""
    title, _ = VERDICT_STYLES[verdict]
    return f"{title}: {subject}"


def _print_failure(run: RunResult, available_rows: int) -> None:
    """Explain the load failure or the diagnosed case, if the run has either."""
    if run.load_result.has_failed:
        terminal.write_wrapped(f"\nFailed to load {run.solution.path}:")
        lines = failure_details.format_load_failure(run.load_result, available_rows - 1)
        terminal.write_lines(lines)
    elif run.diagnosis:
        case, verdict = run.diagnosis.failure.case, run.diagnosis.failure.verdict
        location = messages.format_location(case.location)
        is_stored = bool(case.location.path)
        subject = f"{case.name} ({location})" if is_stored else "a random input"
        print_verdict_line(verdict, subject)
        available_rows -= count_rows([_format_verdict_line(verdict, subject)])
        lines = failure_details.format_case_failure(run.diagnosis, run, available_rows)
        terminal.write_lines(lines)


def _print_output_and_warnings(run: RunResult) -> None:
    """Print the captured output if the run has a single case, and the warnings."""
    calls = [result.call for result in run.case_results]
    output = _get_unreported_load_output(run)
    output += "".join(call.captured_output for call in calls)
    if len(run.results) == 1 and output:
        if any(call.was_killed for call in calls):
            terminal.write_lines(failure_details.format_captured_output(output))
        else:
            terminal.write_lines(failure_details.format_complete_output(output))
    warnings = messages.list_warnings(run)
    if run.diagnosis and run.load_result.parameter_warning:
        warnings.remove(run.load_result.parameter_warning)  # The explanation has it.
    for warning in warnings:
        terminal.write_wrapped(f"\nWarning: {warning}")


def _format_output_notice(run: RunResult) -> list[str]:
    """Return two lines on how to see captured output that the report does not show."""
    is_output_shown = run.diagnosis and run.diagnosis.failure.call.captured_output
    if len(run.results) == 1 or is_output_shown or not run.case_results:
        return []
    results = [result for result in run.case_results if result.call.captured_output]
    if results:
        # `run` has no limits, so it may never finish a case that had to be killed.
        case = min(results, key=lambda result: result.call.was_killed).case
        others = f" and {len(results) - 1:,} more" if len(results) > 1 else ""
        notice = f"The solution printed output in case {case.name}{others}."
    elif _get_unreported_load_output(run):
        case = run.case_results[0].case
        notice = "The solution printed output while it was loaded."
    else:
        return []
    return [
        f"{notice} To see it, run:",
        f"  {command_line.format_run_command(run, case)}",
    ]


def _format_invalid_case_notice(run: RunResult) -> list[str]:
    """Return a line that locates an invalid case, if a failure pushes it off screen."""
    if not run.invalid_cases or not (run.diagnosis or run.load_result.has_failed):
        return []
    location = messages.format_location(run.invalid_cases[0].location)
    return [f"The case at {location} is invalid; see the reason above."]


def _get_unreported_load_output(run: RunResult) -> str:
    """Return the output of loading, unless the explanation of a load failure has it."""
    return "" if run.load_result.has_failed else run.load_result.captured_output


def _format_summary(run: RunResult) -> str:
    """Return the count of each verdict and the file name, as in "2 AC for mine.py"."""
    if len(run.verdicts) == 1 and run.verdict is not Verdict.BAD:
        return run.solution.path
    counts = Counter(sorted(run.verdicts, reverse=True))
    count_list = ", ".join(
        f"{count} {verdict.name}" for verdict, count in counts.items()
    )
    return f"{count_list} for {run.solution.path}"


def _format_slowest_case(run: RunResult) -> str:
    """Return the line on the slowest case of an accepted run, or else ""."""
    if run.verdict is not Verdict.AC:
        return ""
    slowest = max(run.case_results, key=lambda result: result.call.time_ms or 0)
    durations = f"{slowest.call.time_ms:.3f} ms of {run.limits.time_ms:g} ms"
    return f"Slowest: {durations} ({slowest.case.name})"
