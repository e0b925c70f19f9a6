"""Tests the timeouts, the output limit and the captured output of a worker."""

import os
import signal
import subprocess
import sys
import time

import pytest
from support import (
    EXAMPLE_YAML,
    BackgroundProcess,
    build_rating_cases,
    build_solution,
    parse_cases,
    wait_until,
)

from mfjudge.execution.supervisor import Supervisor
from mfjudge.models import Limits, Solution, Verdict

(EXAMPLE_CASE,) = parse_cases(EXAMPLE_YAML)
CHECKOUT_COMMAND = [sys.executable, "runner.py"]


def set_load_timeout(checkout, timeout_seconds):
    """Edit the default of `Limits.load_seconds`, which no option of the judge sets."""
    path = checkout.path / "mfjudge/models.py"
    source = path.read_text()
    default_field = "load_seconds: float = 10\n"
    assert source.count(default_field) == 1, f"{path} must have {default_field!r} once"
    edited_field = f"load_seconds: float = {timeout_seconds}\n"
    path.write_text(source.replace(default_field, edited_field))


def test_default_load_timeout_is_10_seconds():
    assert Limits().load_seconds == 10


def test_load_timeout_is_compile_error():
    solution = Solution("solution.py", build_solution(preamble="time.sleep(3)"))
    with Supervisor(solution, Limits(time_ms=9000, load_seconds=0.3)) as supervisor:
        ((_, call),) = supervisor.run_cases([EXAMPLE_CASE])
    assert call.failure is Verdict.CE
    assert "0.3 s." in supervisor.load_result.message
    assert "time.sleep(3)" in supervisor.load_result.message


@pytest.mark.parametrize(
    "import_seconds",
    [{"a": 9, "b": 0}, {"a": 0.3, "b": 0.3}],
    ids=["single-import", "sum-of-imports"],
)
def test_load_timeout_applies_to_imports_in_function(checkout, import_seconds):
    set_load_timeout(checkout, 0.5)
    for module_name, seconds in import_seconds.items():
        module_source = f"import time; time.sleep({seconds})"
        checkout.write_file(f"site/{module_name}.py", module_source)
    checkout.write_file("solution.py", build_solution(statements="import a, b"))
    env = {"PYTHONPATH": "site"}
    output = checkout.run_command(command=CHECKOUT_COMMAND, env=env).stdout
    assert "0.5 s.\n  The last line executed was solution.py:4" in output
    assert output.endswith("Compile error: solution.py\n")


def test_call_that_cancels_alarm_is_killed():
    source = build_solution(
        preamble="import signal", statements="signal.alarm(0); time.sleep(5)"
    )
    solution = Solution("solution.py", source)
    with Supervisor(solution, Limits(time_ms=1, load_seconds=0.8)) as supervisor:
        ((_, call),) = supervisor.run_cases([EXAMPLE_CASE])
    assert call.failure is Verdict.TLE
    assert call.was_killed


def test_late_return_reports_duration_despite_cache(workspace):
    """Only the first call of a worker is slow, so the retry needs a new worker."""
    source = build_solution(
        preamble="cache = []", statements="cache or time.sleep(0.305); cache.append(1)"
    )
    (case,) = workspace.judge_as_json(source=source, cases=EXAMPLE_YAML)["cases"]
    assert case["verdict"] == "TLE"
    assert "The call took" in case["message"]
    assert case["time_ms"] >= 305


WAIT_FOR_SUSPENSION = """\
open('loading', 'w')
while not os.path.exists('suspended'): pass
"""
# Each write exceeds the pipe's capacity, so it blocks until the judge polls. The first
# ensures that the judge's timeout has started before the suspension, and the second
# that the judge checks it afterwards. The worker is not suspended, so its own alarm
# would expire during the second write.
WRITE_AROUND_SUSPENSION = f"""\
import signal; signal.alarm(0)
print('x' * 2**20)
{WAIT_FOR_SUSPENSION}
print('x' * 2**20)
"""


@pytest.mark.parametrize(
    "preamble",
    [WAIT_FOR_SUSPENSION, WRITE_AROUND_SUSPENSION],
    ids=["reply-is-ready", "reply-is-pending"],
)
def test_time_suspended_by_ctrl_z_is_not_counted(checkout, preamble):
    set_load_timeout(checkout, 1)
    checkout.write_file("solution.py", build_solution(preamble=preamble))
    with BackgroundProcess(
        CHECKOUT_COMMAND, cwd=checkout.path, stdout=subprocess.PIPE, process_group=0
    ) as judge_process:
        wait_until((checkout.path / "loading").exists)
        judge_process.send_signal(signal.SIGTSTP)
        _, wait_status = os.waitpid(judge_process.pid, os.WUNTRACED)
        assert os.WIFSTOPPED(wait_status)
        checkout.write_file("suspended", "")
        time.sleep(2)  # The judge's timeout for a reply is 1.5 s.
        judge_process.send_signal(signal.SIGCONT)
        assert b"Accepted" in judge_process.stdout.read()


def test_output_below_limit_is_accepted_and_truncated(workspace):
    source = build_solution(statements="print('a' + 'x' * 7 * 2**20 + 'z', end='')")
    report = workspace.judge_as_json(
        "--time-limit=9000", source=source, cases=EXAMPLE_YAML
    )
    (case,) = report["cases"]
    retained_padding = "x" * (2**14 - 1)
    assert case["verdict"] == "AC"
    assert case["output"] == f"a{retained_padding}\n[...]\n{retained_padding}z"


@pytest.mark.parametrize(
    ("byte_count", "expected_verdict"), [(2**14, "TLE"), (2**14 + 1, "OLE")]
)
def test_timeout_verdict_depends_on_output_size(
    workspace, byte_count, expected_verdict
):
    statements = f"os.write(1, bytes({byte_count})); time.sleep(60)"
    source = build_solution(statements=statements)
    report = workspace.judge_as_json(
        "--time-limit=1", source=source, cases=EXAMPLE_YAML
    )
    assert report["verdict"] == expected_verdict


@pytest.mark.parametrize("statement", ["pass", "os.abort()", "time.sleep(60)"])
def test_output_is_captured_per_case(workspace, statement):
    source = build_solution(
        preamble="print('hello')",
        statements=f"print(r, end='!')\nif r == 2: {statement}",
    )
    ratings = range(1, 300)  # These cases span several batches.
    cases = build_rating_cases(*ratings)
    report = workspace.judge_as_json("--time-limit=50", source=source, cases=cases)
    captured_outputs = [case["output"] for case in report["cases"]]
    assert captured_outputs == [f"{r}!" for r in ratings]
    assert report["load_output"] == "hello\n"
