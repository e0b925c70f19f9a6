"""Tests that commands create files atomically, even when they run concurrently."""

import fcntl
import os
import resource
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from support import EXAMPLE_INPUT, EXAMPLE_YAML, get_verdicts, wait_until

LOCK_TABLE_PATH = Path("/proc/locks")


@contextmanager
def hold_shared_lock(directory):
    """Lock `directory`, and yield a function that releases the lock early.

    This does not use `lock_directory`, which is under test. A shared lock blocks only
    an exclusive one, so a command that requests a shared lock does not wait for it.
    """
    descriptor = os.open(directory, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH)
        yield lambda: fcntl.flock(descriptor, fcntl.LOCK_UN)
    finally:
        os.close(descriptor)


def is_waiting_for_lock(process):
    """Return whether `process` is blocked in `flock`."""
    # A blocked request is listed as "1: -> FLOCK ADVISORY WRITE <pid> <file> 0 EOF".
    rows = [line.split() for line in LOCK_TABLE_PATH.read_text().splitlines()]
    return any(
        fields[1:3] == ["->", "FLOCK"] and fields[5] == str(process.pid)
        for fields in rows
    )


@pytest.mark.skipif(not LOCK_TABLE_PATH.exists(), reason="needs /proc/locks")
def test_add_does_not_overwrite_file_created_by_lock_holder(workspace):
    directory = workspace.path / "cases"
    directory.mkdir()
    with (
        hold_shared_lock(directory) as release_lock,
        workspace.start_command("add", EXAMPLE_INPUT) as process,
    ):
        wait_until(lambda: is_waiting_for_lock(process) or process.poll() is not None)
        assert process.poll() is None, "`add` did not wait for the directory lock"
        assert workspace.list_files() == ["solution.py"]
        workspace.write_file("cases/case.yaml", "original content")
        release_lock()
    assert process.returncode == 0
    assert sorted(os.listdir(directory)) == ["case-2.yaml", "case.yaml"]
    assert (directory / "case.yaml").read_text() == "original content"
    assert (directory / "case-2.yaml").read_text() == EXAMPLE_YAML


def test_concurrent_adds_save_every_case(workspace):
    processes = [
        workspace.start_command("add", EXAMPLE_INPUT, stdout=subprocess.DEVNULL)
        for _ in range(8)
    ]
    exit_statuses = [process.wait() for process in processes]
    assert exit_statuses == [0] * 8
    assert get_verdicts(workspace.judge_as_json("cases")) == ["AC"] * 8


def test_failed_write_leaves_no_file(workspace):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    argv = ["add", EXAMPLE_INPUT, "--into", "new"]
    with workspace.start_command(
        *argv, preexec_fn=limit_file_size, stderr=subprocess.PIPE
    ) as process:
        assert b"too large" in process.stderr.read()
    assert process.returncode == 2
    assert workspace.list_files() == ["solution.py"]
