"""Reports an error of a command, so that it is never attributed to the solution."""

import sys
from collections.abc import Callable

from mfjudge.errors import (
    NoDefaultSolutionError,
    UsageError,
    WorkerError,
    describe_internal_error,
)
lazy from mfjudge.environment.dependencies import format_missing_dependency
lazy from mfjudge.report import command_line, json_report, terminal


def run_and_report_errors(
    command: Callable[[], int], command_name: str, prints_json: bool = False
) -> int:
    """Return the exit status of `command`. If it raises, print why and return 2."""
    try:
        return command()
    except BrokenPipeError:
        raise
    except Exception as error:
        message = _describe_error(error, command_name)
    sys.stdout.flush()
    terminal.write_error(message)
    if prints_json:
        json_report.print_error(message)
    return 2


def _describe_error(error: Exception, command_name: str) -> str:
    """Return the message for a usage error, a system error or an internal error."""
    match error:
        case NoDefaultSolutionError():
            new_command = command_line.format_command("new")
            return f"{error}\nTo create one from a template, run:\n  {new_command}"
        case UsageError():
            return str(error)
        case OSError():
            return f"{error.filename or command_name}: {error.strerror}"
        case ImportError(name=str(name)) if name.partition(".")[0] == "yaml":
            return format_missing_dependency("PyYAML")
    is_described = isinstance(error, WorkerError)
    description = str(error) if is_described else describe_internal_error(error)
    return (
        f"internal error: {description}\n"
        "This is a bug in mfjudge, not in your solution. Please report it."
    )
