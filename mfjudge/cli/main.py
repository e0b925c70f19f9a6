"""Dispatches a command, and handles signals, output errors and the exit status."""

import os
import signal
import sys
from contextlib import suppress

from mfjudge.cli.command_names import WORKER_COMMAND_NAMES, split_command_name
from mfjudge.cli.error_handling import run_and_report_errors

# These are lazy, so that the worker is spawned before the slow imports begin.
lazy from mfjudge.cli.arguments import parse_options
lazy from mfjudge.cli.commands import add, copy, new, run, stress, watch
lazy from mfjudge.cli.options import (
    AddOptions,
    JudgeFunction,
    JudgeOptions,
    NewOptions,
    Options,
    RunOptions,
    StressOptions,
)
lazy from mfjudge.execution.process import prestart_worker

SIGNAL_STATUS_OFFSET = 128  # A shell reports a signal as this plus its number.


def run_command_line(judge: JudgeFunction) -> int:
    """Run the command in `sys.argv`, and exit the process with its status.

    Only after the command `run` does this function return the status instead.
    """
    command_name, argv = split_command_name(sys.argv[1:])
    try:
        exit_status = _parse_and_run_command(command_name, argv, judge)
        if command_name == "run":  # The solution ran here, and may have open files.
            return exit_status
    except KeyboardInterrupt as interrupt:
        signal_number = interrupt.args[0] if interrupt.args else signal.SIGINT
        exit_status = SIGNAL_STATUS_OFFSET + int(signal_number)
    except BrokenPipeError:
        exit_status = SIGNAL_STATUS_OFFSET + signal.SIGPIPE
    except OSError as error:
        exit_status = 2
        with suppress(OSError):
            os.write(2, f"error: cannot write the output: {error.strerror}\n".encode())
    # A normal exit would spend a tenth of the run on freeing memory, and would print a
    # second error for output that cannot be written.
    os._exit(exit_status)


def _parse_and_run_command(
    command_name: str, argv: list[str], judge: JudgeFunction
) -> int:
    """Return the command's exit status. Raise OSError if writing output fails."""
    if sys.stdout is None:
        raise OSError(0, "standard output is closed")
    # Output is buffered even under -u, so that the final flush detects a failed write.
    sys.stdout.reconfigure(  # type: ignore[union-attr]
        errors="backslashreplace", write_through=False, line_buffering=os.isatty(1)
    )
    if command_name in WORKER_COMMAND_NAMES:
        prestart_worker()
    try:
        options = parse_options(command_name, argv)
        # `run` has no worker to clean up, and a debugger would catch the exception.
        if not isinstance(options, RunOptions):
            _install_termination_handlers()
        return run_and_report_errors(
            lambda: _dispatch_command(options, judge),
            command_name,
            prints_json=isinstance(options, JudgeOptions) and options.prints_json,
        )
    except SystemExit as exit_request:  # argparse raises this.
        return int(exit_request.code or 0)
    finally:
        sys.stdout.flush()


def _dispatch_command(options: Options, judge: JudgeFunction) -> int:
    """Run the command that `options` belongs to, and return its exit status."""
    match options:
        case NewOptions():
            return new.create_solution(options)
        case RunOptions():
            return run.run_single_case(options)
        case AddOptions():
            return add.add_cases(options)
        case StressOptions():
            return stress.run_stress_test(options)
        case JudgeOptions(command_name="watch"):
            return watch.watch_files(options, judge)
        case JudgeOptions(command_name="copy"):
            return copy.judge_and_copy(options, judge)
        case JudgeOptions():
            return judge(options).verdict.exit_status


def _install_termination_handlers() -> None:
    """Make SIGTERM and SIGHUP raise KeyboardInterrupt, unless they are ignored."""
    for signal_number in signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(signal_number) != signal.SIG_IGN:
            signal.signal(signal_number, _raise_interrupt)


def _raise_interrupt(signal_number: int, _frame: object) -> None:
    # Unwinding the stack kills the worker, and `except Exception` cannot prevent it.
    raise KeyboardInterrupt(signal_number)
