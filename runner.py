"""Loads every case, times it against 300 ms, compares at 4 decimals, and reports."""

# These are imported on first use, so that the worker is spawned before them. The
# `lazy` keyword would be a SyntaxError on an old Python, before the version check.
__lazy_modules__ = {
    "mfjudge.cases.collector",
    "mfjudge.cli.main",
    "mfjudge.cli.options",
    "mfjudge.diagnosis.analyzer",
    "mfjudge.execution.supervisor",
    "mfjudge.grader",
    "mfjudge.models",
    "mfjudge.report",
    "mfjudge.solution.loader",
}

import sys

from mfjudge.cases.collector import CaseCollector
from mfjudge.cli.main import run_command_line
from mfjudge.cli.options import JudgeOptions
from mfjudge.diagnosis.analyzer import diagnose_results
from mfjudge.environment.interpreter import configure_interpreter
from mfjudge.execution.supervisor import Supervisor
from mfjudge.grader import grade_case
from mfjudge.models import Case, CaseResult, InvalidCase, RunResult, Verdict
from mfjudge.report import json_report, text_report
from mfjudge.solution.loader import read_solution


def judge_solution(options: JudgeOptions) -> RunResult:
    """Run the solution on the selected cases, and print the report."""
    solution = read_solution(options.solution_path)
    results: list[CaseResult | InvalidCase] = []
    with Supervisor(solution, options.limits) as supervisor:
        collector = CaseCollector.from_paths(options.case_paths, options.keywords)
        for index, (case, call) in enumerate(supervisor.run_cases(collector)):
            if index == 0 and not options.prints_json:
                text_report.print_heading(solution, collector.get_info())
            result = grade_case(case, call) if isinstance(case, Case) else case
            if result.verdict is Verdict.CE:  # It is reported once, not per case.
                continue
            if not options.prints_json:
                text_report.print_result_row(result)
            results.append(result)
        diagnosis = diagnose_results(results, supervisor)

    run = RunResult(
        solution=solution,
        limits=options.limits,
        load_result=supervisor.load_result,
        collection=collector.get_info(),
        results=results,
        diagnosis=diagnosis,
    )
    (json_report if options.prints_json else text_report).print_report(run)
    return run


def main() -> int:
    """Run the command in `sys.argv`, and return its exit status."""
    configure_interpreter()
    return run_command_line(judge_solution)


if __name__ == "__main__":
    sys.exit(main())
