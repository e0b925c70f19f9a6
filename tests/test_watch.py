"""Tests the `watch` command."""

import os
import shutil

import pytest
from support import CORRECT_SOLUTION, build_solution, wait_until

REPORT_TERMINATOR = "Press Ctrl-C to stop."


class WatchLog:
    """The file to which a running `watch` command writes its reports."""

    def __init__(self, path):
        self.path = path

    def read_last_report(self):
        """Return the last complete report, or "" if there is none yet."""
        *reports, _incomplete_report = self.path.read_text().split(REPORT_TERMINATOR)
        return reports[-1] if reports else ""

    def wait_for_report(self, expected_text):
        """Wait until the last complete report contains `expected_text`."""
        wait_until(lambda: expected_text in self.read_last_report())


@pytest.fixture
def watch_log(workspace):
    """The log of a `watch` command that has printed its first report."""
    log = WatchLog(workspace.path / "log")
    with (
        log.path.open("w") as log_file,
        workspace.start_command("watch", "-kexample", stdout=log_file) as process,
    ):
        try:
            log.wait_for_report("Accepted: 2 AC")
            yield log
            assert process.poll() is None
        finally:
            process.terminate()


def test_detects_change_with_same_mtime_and_size(workspace, watch_log):
    solution_path = workspace.path / "solution.py"
    temporary_path = workspace.path / "temporary"
    metadata = solution_path.stat()
    temporary_path.write_text(CORRECT_SOLUTION.replace("[A, B]", "(A, B)"))
    os.utime(temporary_path, ns=(metadata.st_atime_ns, metadata.st_mtime_ns))
    os.replace(temporary_path, solution_path)  # Editors save files in this way.
    watch_log.wait_for_report("2 PE")

    workspace.write_file("solution.py", "(")
    watch_log.wait_for_report("Compile error: solution.py")


def test_selects_newest_solution_after_each_save(workspace, watch_log):
    workspace.write_file("mine.py", build_solution(result="A, B"))
    watch_log.wait_for_report("2 PE for mine.py")

    (workspace.path / "solution.py").touch()
    watch_log.wait_for_report("2 AC for solution.py")


def test_detects_creation_and_removal_of_cases_directory(workspace, watch_log):
    for name in "an example", "my example":
        case_text = f"input: [[7], [7], 7, 7, 7]\nname: {name}"
        workspace.write_file("cases/example.yaml", case_text)
    watch_log.wait_for_report("my example")

    shutil.rmtree(workspace.path / "cases")
    watch_log.wait_for_report("Accepted: 2 AC")
