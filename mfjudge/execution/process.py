"""Starts a worker process, and kills it together with its descendants."""

import os
import signal
import sys
from contextlib import suppress

from mfjudge.execution.protocol import (
    OUTPUT_DESCRIPTOR,
    REPLY_DESCRIPTOR,
    REQUEST_DESCRIPTOR,
)
from mfjudge.paths import PACKAGE_DIRECTORY

WORKER_COMMAND = [
    sys.executable,
    "-P",  # The user's files in the current directory must not shadow a module.
    "-Xlazy_imports=normal",  # This overrides PYTHON_LAZY_IMPORTS.
    "-uc",  # Unbuffered output survives a crash.
    "import sys; sys.path.insert(0, sys.argv.pop());"
    "from mfjudge.execution.worker.main import main; del sys.path[0]; main()",
    os.path.dirname(PACKAGE_DIRECTORY),
]
# The watchdog leads the worker's process group, and kills the group when its standard
# input closes. That happens whenever the judge exits, even through SIGKILL.
WATCHDOG_COMMAND = ["/bin/sh", "-c", "read _; kill -s KILL 0"]
WORKER_ENVIRONMENT = {
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    # Thread pools and arenas reserve address space, which the memory limit counts.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
    "MIMALLOC_ARENA_RESERVE": "8MiB",  # A free-threaded Python would reserve 1 GiB.
    "MFJUDGE_RUN": str(os.getpid()),  # This identifies the worker's descendants.
}


class WorkerProcess:
    """A worker and its watchdog. The `*_pipe` attributes are the judge's pipe ends."""

    def __init__(self) -> None:
        """Create the pipes, and start the watchdog and the worker."""
        watchdog_stdin, watchdog_pipe = os.pipe()
        worker_requests, self.request_pipe = os.pipe()
        self.reply_pipe, worker_replies = os.pipe()
        self.output_pipe, worker_output = os.pipe()
        worker_stdin = os.open(os.devnull, os.O_RDONLY)
        self._watchdog_pid = _spawn_process(WATCHDOG_COMMAND, 0, {0: watchdog_stdin})
        descriptors = {
            0: worker_stdin,
            1: worker_output,
            2: worker_output,
            REQUEST_DESCRIPTOR: worker_requests,
            REPLY_DESCRIPTOR: worker_replies,
            OUTPUT_DESCRIPTOR: worker_output,
        }
        self._pid = _spawn_process(WORKER_COMMAND, self._watchdog_pid, descriptors)
        for descriptor in watchdog_stdin, worker_requests, worker_replies, worker_stdin:
            os.close(descriptor)
        self._open_descriptors = [
            watchdog_pipe,
            self.request_pipe,
            self.reply_pipe,
            self.output_pipe,
            worker_output,  # If this were closed, end-of-file would wake every poll.
        ]
        self.has_ended = False

    def kill(self) -> int:
        """Kill the worker and its descendants, and return the worker's exit code.

        The exit code is the negated signal number if a signal ended the worker.
        """
        process_group = -self._watchdog_pid
        for target in process_group, self._pid, *_find_descendants(self._pid):
            with suppress(ProcessLookupError, PermissionError):
                os.kill(target, signal.SIGKILL)
        _, wait_status = os.waitpid(self._pid, 0)
        self.has_ended = True
        os.waitpid(self._watchdog_pid, 0)
        for descriptor in self._open_descriptors:
            os.close(descriptor)
        return os.waitstatus_to_exitcode(wait_status)


_prestarted_workers: list[WorkerProcess] = []


def prestart_worker() -> None:
    """Spawn the first worker early, because its start-up would delay a short run.

    If it is never acquired, the watchdog kills it when the judge exits.
    """
    with suppress(OSError):  # `acquire_worker` tries again, and its error is reported.
        _prestarted_workers.append(WorkerProcess())


def acquire_worker() -> WorkerProcess:
    """Return the prestarted worker if it is unused, or else spawn a new one."""
    return _prestarted_workers.pop() if _prestarted_workers else WorkerProcess()


def _spawn_process(
    command: list[str], process_group: int, descriptors: dict[int, int]
) -> int:
    """Start `command` in `process_group` (0 creates a group), and return its PID.

    `descriptors` maps each file descriptor of the new process to one of the judge.
    """
    # Unlike subprocess, posix_spawn can assign any descriptor, and needs no import.
    file_actions = [
        (os.POSIX_SPAWN_DUP2, source, target) for target, source in descriptors.items()
    ]
    return os.posix_spawn(
        command[0],
        command,
        os.environ | WORKER_ENVIRONMENT,
        file_actions=file_actions,
        setpgroup=process_group,
    )


def _find_descendants(worker_pid: int) -> list[int]:
    """Return the PIDs of the worker's descendants in any process group (Linux only)."""
    if sys.platform != "linux":
        return []
    marker = f"\0MFJUDGE_RUN={WORKER_ENVIRONMENT['MFJUDGE_RUN']}\0".encode()
    descendant_pids = []
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        if pid > worker_pid:
            with suppress(OSError), open(f"/proc/{pid}/environ", "rb") as file:
                if marker in b"\0" + file.read():
                    descendant_pids.append(pid)
    return descendant_pids
