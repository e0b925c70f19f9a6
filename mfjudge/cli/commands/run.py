"""The `run` command, which calls the solution in this process, for debugging."""

import os
import re
import signal
import sys

from mfjudge.cases.collector import CaseCollector
from mfjudge.cli.options import RunOptions
from mfjudge.cli.prompt import parse_typed_cases, read_input_text
from mfjudge.errors import UsageError
from mfjudge.execution.worker import tracebacks
from mfjudge.execution.worker.imports import intercept_imports, isolate_imports
from mfjudge.execution.worker.safe_repr import safe_repr
from mfjudge.execution.worker.submission import Submission
from mfjudge.execution.worker.timer import CallTimer
from mfjudge.grader import grade_case
from mfjudge.models import Case, CollectionInfo, InvalidCase, Limits, RunResult
from mfjudge.report import call_report, command_line, failure_details, terminal
from mfjudge.report.messages import format_location
from mfjudge.solution.loader import read_solution

MAX_LISTED_CASES = 10
EXAMPLE_CASE_NAME = "example-1"


def run_single_case(options: RunOptions) -> int:
    """Call the solution once, with no limits or output capture, and report."""
    solution = read_solution(options.solution_path)
    case, collection = _select_case(options)
    terminal.write_wrapped(f"Running {solution.path} on {case.name or 'your input'}")
    terminal.write_lines(failure_details.format_input(case))
    sys.stdout.reconfigure(line_buffering=True, write_through=True)  # type: ignore[union-attr]
    timer = CallTimer()
    submission = Submission(solution, timer, should_propagate=_is_user_interrupt)
    U, V, *scalars = case.input
    call = None
    try:
        with isolate_imports(solution.path), intercept_imports(timer):
            load_result = submission.load_function()
            if not load_result.has_failed:
                call = submission.call_function(U.copy(), V.copy(), *scalars)
    except KeyboardInterrupt as interrupt:  # The traceback locates an infinite loop.
        description = tracebacks.describe_exception(interrupt, solution.path)
        terminal.write_wrapped(f"\n{description.traceback}")
        raise
    except BaseException as error:
        if not tracebacks.is_debugger_quit(error):
            raise
        terminal.write_wrapped("You quit the debugger, so the call was not judged.")
        return 128 + signal.SIGINT
    run = RunResult(
        solution=solution,
        limits=Limits(),
        load_result=load_result,
        collection=collection,
        results=[grade_case(case, call)] if call else [],
    )
    actual = safe_repr(submission.last_return_value, call_report.MAX_VECTOR_LENGTH)
    call_report.print_report(run, case, actual)
    return run.verdict.exit_status


def _is_user_interrupt(error: BaseException) -> bool:
    """Return whether `error` results from Ctrl-C or from quitting the debugger."""
    return isinstance(error, KeyboardInterrupt) or tracebacks.is_debugger_quit(error)


def _select_case(options: RunOptions) -> tuple[Case, CollectionInfo]:
    """Return the stored or typed case. Raise UsageError unless there is exactly one."""
    if not (options.keywords or options.case_paths):
        cases, collection = _read_typed_cases(options)
        return _get_only_case([*cases]), collection
    if options.input_text:
        raise UsageError("specify either an input or a stored case, not both")
    collector = CaseCollector.from_paths(options.case_paths, options.keywords)
    return _get_only_case(list(collector)), collector.get_info()


def _read_typed_cases(options: RunOptions) -> tuple[list[Case], CollectionInfo]:
    """Parse the typed input. If it has no values, explain how to run a stored case."""
    content = read_input_text(options.input_text)
    try:
        return parse_typed_cases(content)
    except UsageError as error:
        if re.search(rb"[=\[(]", content):  # The text is an attempt at an input.
            raise
        keyword = os.fsdecode(content).strip()
        if not _selects_stored_case(keyword):
            keyword = EXAMPLE_CASE_NAME
        command = command_line.format_command("run", options.solution_path, keyword)
        advice = f"To run a stored case, select it by name:\n  {command}"
        raise UsageError(f"{error}\n{advice}") from None


def _selects_stored_case(keyword: str) -> bool:
    """Return whether `keyword` matches a case in the default directories."""
    if not keyword or not keyword.isprintable():
        return False
    try:
        return bool(list(CaseCollector.from_paths([], [keyword])))
    except UsageError:
        return False


def _get_only_case(cases: list[Case | InvalidCase]) -> Case:
    """Return the only item of `cases`. Raise UsageError unless it is one valid case."""
    if len(cases) > 1:
        lines = [f"`run` needs exactly one case, but found {len(cases):,}"]
        lines += [
            f"  {case.name} ({format_location(case.location)})"
            for case in cases[:MAX_LISTED_CASES]
            if case.location.path
        ]
        raise UsageError("\n".join(lines))
    (case,) = cases
    if isinstance(case, InvalidCase):
        raise UsageError(str(case))
    return case
