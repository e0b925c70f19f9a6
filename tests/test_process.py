"""Tests that the worker starts, and that no process outlives the judge."""

import signal
import subprocess
import sys

import pytest
from support import EXAMPLE_YAML, RUNNER_COMMAND, build_solution, wait_until

# The rename is atomic, so that a test never reads an incomplete list of PIDs.
SPAWN_CHILD_TEMPLATE = """\
import subprocess
child = subprocess.Popen(["sleep", "60"], start_new_session={start_new_session})
with open("pids.tmp", "w") as file: print(os.getpid(), child.pid, file=file)
os.rename("pids.tmp", "pids")
"""


def count_running_processes(workspace):
    """Return how many processes in the file `pids` exist and are not zombies."""
    pids = (workspace.path / "pids").read_text().split()
    command = ["ps", "-o", "stat=", "-p", ",".join(pids)]
    states = subprocess.run(command, capture_output=True, text=True).stdout.split()
    return sum(not state.startswith("Z") for state in states)


def reset_signal_handlers():
    """Restore the signals that are ignored in a background job or under nohup."""
    for signal_number in signal.SIGINT, signal.SIGHUP:
        signal.signal(signal_number, signal.SIG_DFL)


# The judge finds a descendant outside the worker's process group only on Linux.
@pytest.mark.parametrize("start_new_session", [False, sys.platform == "linux"])
def test_child_of_solution_is_killed_after_run(workspace, start_new_session):
    statements = SPAWN_CHILD_TEMPLATE.format(start_new_session=start_new_session)
    source = build_solution(statements=statements)
    report = workspace.judge_as_json(source=source, cases=EXAMPLE_YAML)
    assert report["verdict"] == "AC"
    wait_until(lambda: count_running_processes(workspace) == 0)


@pytest.mark.parametrize("arguments", [[], ["stress"]], ids=["judge", "stress"])
@pytest.mark.parametrize(
    ("signal_number", "expected_exit_code"),
    [
        pytest.param(signal.SIGINT, 128 + signal.SIGINT, id="SIGINT"),
        pytest.param(signal.SIGTERM, 128 + signal.SIGTERM, id="SIGTERM"),
        pytest.param(signal.SIGHUP, 128 + signal.SIGHUP, id="SIGHUP"),
        pytest.param(signal.SIGKILL, -signal.SIGKILL, id="SIGKILL"),
    ],
)
def test_signal_to_judge_kills_busy_worker(
    workspace, arguments, signal_number, expected_exit_code
):
    statements = SPAWN_CHILD_TEMPLATE.format(start_new_session=False) + "10 ** 10 ** 9"
    workspace.write_file("solution.py", build_solution(statements=statements))
    with workspace.start_command(
        *arguments,
        "--time-limit=600000",
        stderr=subprocess.PIPE,
        preexec_fn=reset_signal_handlers,
    ) as judge_process:
        wait_until((workspace.path / "pids").exists)
        assert count_running_processes(workspace) == 2
        judge_process.send_signal(signal_number)
        assert judge_process.stderr.read() == b""
    assert judge_process.returncode == expected_exit_code
    wait_until(lambda: count_running_processes(workspace) == 0)


def test_worker_starts_with_limit_of_64_descriptors(workspace):
    command = ["sh", "-c", 'ulimit -n 64; exec "$@"', "sh", *RUNNER_COMMAND]
    assert workspace.run_command(command=command).returncode == 0
