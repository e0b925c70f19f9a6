"""The `watch` command, which judges again whenever the solution or a case changes."""

import os
from contextlib import suppress
from time import monotonic, sleep
from typing import NoReturn

from mfjudge.cases import discovery
from mfjudge.cli.error_handling import run_and_report_errors
from mfjudge.cli.options import JudgeFunction, JudgeOptions
from mfjudge.errors import UsageError
from mfjudge.models import MAX_FILE_BYTES
from mfjudge.paths import DEFAULT_SOLUTION_PATHS
from mfjudge.report import terminal

MIN_POLL_INTERVAL_SECONDS = 0.1
IDLE_RATIO = 4  # With many files, the pause is this many times as long as a scan.


def watch_files(options: JudgeOptions, judge: JudgeFunction) -> NoReturn:
    """Judge the solution now and after every change of a file, until interrupted."""
    # This polls, because file events are lost on WSL2, in Docker and on renames.
    judged_snapshot = None
    while True:
        start_time = monotonic()
        snapshot = _take_snapshot(options)
        scan_seconds = monotonic() - start_time
        if snapshot != judged_snapshot:
            judged_snapshot = snapshot
            terminal.clear_screen()
            run_and_report_errors(lambda: judge(options).verdict.exit_status, "watch")
            terminal.write_wrapped("Watching for file changes. Press Ctrl-C to stop.")
        sleep(max(MIN_POLL_INTERVAL_SECONDS, IDLE_RATIO * scan_seconds))


def _take_snapshot(options: JudgeOptions) -> list[object]:
    """Return a value that changes whenever a file that affects the report changes."""
    paths = (
        [options.solution_path] if options.solution_path else [*DEFAULT_SOLUTION_PATHS]
    )
    warnings = []
    for case_path in options.case_paths or discovery.get_default_paths():
        with suppress(UsageError):  # The judge reports a missing path.
            listing = discovery.find_case_files(case_path)
            paths += [file.path for file in listing.files]
            warnings += listing.warnings
    return [*map(_compute_file_fingerprint, paths), *warnings]


def _compute_file_fingerprint(path: str) -> tuple[object, ...]:
    """Return the path and, if readable, its modification time and content hash."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                metadata = os.fstat(file.fileno())
                # Two versions of a file can have the same modification time and size.
                content = file.read(min(metadata.st_size, MAX_FILE_BYTES + 1))
                return path, metadata.st_mtime_ns, hash(content)
    return (path,)
