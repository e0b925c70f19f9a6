"""Formats suggested commands in the style that the user invoked: make or direct."""

import os
import sys
lazy import shlex
lazy from shutil import which

from mfjudge.models import Case, Reproducibility, RunResult, Verdict


def format_command(
    command_name: str, solution_path: str = "", keyword: str = "", case_path: str = ""
) -> str:
    """Return a shell command that runs `command_name`, omitting the empty arguments."""
    if "MFJUDGE_MAKE" in os.environ:
        variables = {"SOLUTION": solution_path, "CASE": keyword}
        assignments = [
            f"{name}={shlex.quote(value)}" for name, value in variables.items() if value
        ]
        return " ".join(["make", command_name, *assignments])
    argv = [_shorten_executable_path(sys.argv[0])]
    if sys.argv[0].endswith(".py"):
        argv.insert(0, _shorten_executable_path(sys.executable))
    if command_name != "judge":
        argv.append(command_name)
    options = {"--solution": solution_path, "-k": keyword, "--from": case_path}
    for option, value in options.items():
        if value.startswith("-"):
            argv.append(f"{option}={value}")
        elif value:
            argv += option, value
    return shlex.join(argv)


def format_run_command(run: RunResult, case: Case) -> str:
    """Return the `run` command that calls the solution of `run` on a stored case."""
    is_unique = run.collection.name_counts.get(case.name.casefold()) == 1
    is_typeable = case.name.isprintable() and case.name == case.name.strip()
    return format_command(
        "run",
        solution_path="" if run.solution.is_only_default else run.solution.path,
        keyword=case.name if is_unique and is_typeable else str(case.location),
        case_path="" if run.collection.uses_default_paths else case.location.path,
    )


def format_debug_lines(run: RunResult) -> list[str]:
    """Return the `Debug:` line, or no line if `run` would not reproduce the failure."""
    if run.diagnosis is None:
        return []
    failure = run.diagnosis.failure
    is_reproducible = run.diagnosis.reproducibility is Reproducibility.REPRODUCED
    needs_memory_limit = failure.verdict is Verdict.MLE  # `run` applies no limits.
    if not is_reproducible or needs_memory_limit or not failure.case.location.path:
        return []
    return [f"Debug: {format_run_command(run, failure.case)}"]


def _shorten_executable_path(path: str) -> str:
    """Return the file name if PATH finds it, or else a relative path if possible."""
    if which(os.path.basename(path)) == path:
        return os.path.basename(path)
    relative_path = path.removeprefix(os.getcwd() + os.sep)
    return relative_path if os.sep in relative_path else path
