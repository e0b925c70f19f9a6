"""Tests the exit status and the message when standard output cannot be written."""

import os
import signal
import subprocess

import pytest
from support import RUNNER_COMMAND

requires_dev_full = pytest.mark.skipif(
    not os.path.exists("/dev/full"), reason="/dev/full does not exist"
)


@pytest.mark.parametrize(
    ("redirection", "is_stderr_open"),
    [
        pytest.param(">/dev/full", True, marks=requires_dev_full),
        (">&-", True),
        pytest.param(">/dev/full 2>&-", False, marks=requires_dev_full),
    ],
)
@pytest.mark.parametrize(
    "arguments",
    [[], ["--json"], ["stress"], ["--help"]],
    ids=["judge", "json", "stress", "help"],
)
def test_write_error_exits_with_status_2(
    workspace, redirection, is_stderr_open, arguments
):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *RUNNER_COMMAND]
    completed_process = workspace.run_command(*arguments, command=command)
    has_error_message = completed_process.stderr.startswith("error: ")
    assert completed_process.returncode == 2
    assert has_error_message == is_stderr_open


def test_broken_pipe_exits_without_message(workspace):
    read_descriptor, write_descriptor = os.pipe()
    os.close(read_descriptor)
    with workspace.start_command(
        stdout=write_descriptor, stderr=subprocess.PIPE
    ) as judge_process:
        os.close(write_descriptor)
        assert judge_process.stderr.read() == b""
    assert judge_process.returncode == 128 + signal.SIGPIPE
