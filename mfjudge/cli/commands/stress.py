"""The `stress` command, which finds, shrinks, explains and saves a failing input."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from time import monotonic
from typing import NamedTuple

from mfjudge.cli.options import StressOptions
from mfjudge.diagnosis.analyzer import diagnose_failure
from mfjudge.diagnosis.reproducibility import check_reproducibility
from mfjudge.errors import UsageError
from mfjudge.execution.supervisor import Supervisor
from mfjudge.grader import grade_case
from mfjudge.models import (
    Case,
    CaseResult,
    CollectionInfo,
    Location,
    Reproducibility,
    RunResult,
    Solution,
    Verdict,
)
from mfjudge.paths import USER_CASES_DIRECTORY
from mfjudge.report import command_line, terminal, text_report
from mfjudge.search.generator import generate_cases
from mfjudge.search.shrinker import shrink_failure
from mfjudge.solution.loader import read_solution

# Only a failure is saved, so a passing search does not import PyYAML.
lazy from mfjudge.cases import writer
lazy from mfjudge.cases.collector import CaseCollector

DEFAULT_INPUT_COUNT = 20_000
MAX_RETAINED_RESULTS = 200
PROGRESS_INTERVAL_SECONDS = 0.1


class SearchResult(NamedTuple):
    input_count: int
    failure: CaseResult | None  # This is the first result with the most severe verdict.
    first_results: list[CaseResult]  # An inferred formula must fit these too.


def run_stress_test(options: StressOptions) -> int:
    """Judge random inputs. If one fails, shrink, explain and save it, and return 1."""
    solution = read_solution(options.solution_path)
    with Supervisor(solution, options.limits) as supervisor:
        terminal.write_wrapped(
            f"Stress-testing {solution.path} with --seed {options.seed}"
        )
        search = _search_for_failure(supervisor, options)
        if search.failure is None:
            _print_success(solution, search.input_count)
            return 0
        terminal.write_progress("Shrinking the failing input")
        failures = shrink_failure(
            search.failure, lambda case: grade_case(case, supervisor.run_case(case))
        )
        run = RunResult(
            solution=solution,
            limits=options.limits,
            load_result=supervisor.load_result,
            collection=CollectionInfo(),
            results=[],
        )
        if run.load_result.has_failed:
            terminal.write_progress("")
            text_report.print_report(run)
            return 1
        failure = failures[-1]
        diagnosis = diagnose_failure(
            failure, search.first_results + failures, supervisor
        )
        reproducibility = diagnosis.reproducibility
        # A saved case must fail by itself, so even a timeout is worth one more call.
        if reproducibility is Reproducibility.NOT_CHECKED:
            reproducibility = check_reproducibility(failure, supervisor)
        terminal.write_progress("")
    run = run._replace(results=[failure], diagnosis=diagnosis)
    text_report.print_report(run)  # This comes first, because saving can fail.
    if reproducibility is not Reproducibility.REPRODUCED:
        terminal.write_line(
            "The input was not saved, because it gives another result in a new process."
        )
        return 1
    stored_case, collection = _store_case(failure.case, options)
    diagnosis = diagnosis._replace(failure=failure._replace(case=stored_case))
    run = run._replace(collection=collection, diagnosis=diagnosis)
    terminal.write_lines(command_line.format_debug_lines(run))
    return 1


def _search_for_failure(supervisor: Supervisor, options: StressOptions) -> SearchResult:
    """Judge random inputs until a verdict is more severe than PE, or the inputs end."""
    input_count, failure, first_results = 0, None, []
    for result in _judge_random_cases(supervisor, options):
        input_count += 1
        if input_count <= MAX_RETAINED_RESULTS:
            first_results.append(result)
        if result.verdict > (failure.verdict if failure else Verdict.AC):
            failure = result
        if result.verdict > Verdict.PE:  # A format error must not hide wrong values.
            break
    return SearchResult(input_count, failure, first_results)


def _judge_random_cases(
    supervisor: Supervisor, options: StressOptions
) -> Iterator[CaseResult]:
    """Yield results for the configured count or duration, and display the progress."""
    duration = options.duration_seconds
    cases = islice(
        generate_cases(options.seed), None if duration else DEFAULT_INPUT_COUNT
    )
    start_time = progress_time = 0.0
    for input_number, (case, call) in enumerate(supervisor.run_cases(cases), 1):
        yield grade_case(case, call)
        now = monotonic()
        start_time = start_time or now  # The duration excludes loading the solution.
        if duration and now - start_time > duration:
            return
        if now - progress_time > PROGRESS_INTERVAL_SECONDS:
            progress_time = now
            terminal.write_progress(f"Testing input {input_number:,}")


def _print_success(solution: Solution, input_count: int) -> None:
    """Print that `solution` passed all the random inputs of a stress test."""
    terminal.write_progress("")
    if solution.selection_warning:
        terminal.write_line(solution.selection_warning)
    terminal.write_wrapped(f"{solution.path} passed {input_count:,} random inputs.")


def _store_case(case: Case, options: StressOptions) -> tuple[Case, CollectionInfo]:
    """Save `case` under an unused name, unless the output directory has its input.

    Return the stored case, and the directory's collection info including that case.
    """
    directory = options.output_directory
    stored_cases, name_counts = [], Counter[str]()
    with suppress(UsageError):  # The directory may be missing or have no cases.
        collector = CaseCollector.from_paths([directory], keywords=[])
        stored_cases = [stored for stored in collector if isinstance(stored, Case)]
        name_counts.update(collector.get_info().name_counts)
    input_key = case.input.compute_key()
    for stored_case in stored_cases:
        if stored_case.input.compute_key() == input_key:
            terminal.write_line(
                f"This input is already saved at {stored_case.location}"
            )
            break
    else:
        names = writer.generate_numbered_names(f"stress-{options.seed}")
        name = next(name for name in names if name not in name_counts)
        (path,) = writer.write_cases([case._replace(name=name)], directory)
        stored_case = case._replace(name=name, location=Location(path, 1))
        name_counts[name] += 1
        terminal.write_line(f"Saved {path}")
    collection = CollectionInfo(
        uses_default_paths=directory == USER_CASES_DIRECTORY, name_counts=name_counts
    )
    return stored_case, collection
