"""Tests the report for a failure that the `run` command would not reproduce."""

import re

import pytest
from support import build_solution

# These store an argument of the first call in the module `math`.
REUSE_FIRST_LR = "lr = vars(math).setdefault('lr', lr)"
TUPLE_UNLESS_FIRST_RATING = "[A, B] if vars(math).setdefault('r', r) == r else (A, B)"


@pytest.mark.parametrize(
    "solution_parts",
    [
        pytest.param({"statements": REUSE_FIRST_LR}, id="wrong-answer"),
        pytest.param({"statements": f"{REUSE_FIRST_LR}; r += 9"}, id="additional-bug"),
        pytest.param({"result": TUPLE_UNLESS_FIRST_RATING}, id="presentation-error"),
    ],
)
def test_stateful_failure_gets_only_state_hint(workspace, solution_parts):
    workspace.write_file("solution.py", build_solution(**solution_parts))
    output = workspace.run_command().stdout
    assert "keeps state" in output.replace("\n", " ")
    assert not re.search("Debug|never used|computes", output)


@pytest.mark.parametrize("faulty_statement", ["1 / 0", "bytearray(4 * 10**9)"])
def test_stateful_exception_gets_state_hint(workspace, faulty_statement):
    source = build_solution(
        preamble="calls = []",
        statements=f"calls.append(1)\nif len(calls) == 2: {faulty_statement}",
    )
    report = workspace.judge_as_json("-kexample", source=source)
    assert "keeps state" in report["hint"]


@pytest.mark.parametrize("faulty_statement", ["time.sleep(0.06)", "raise MemoryError"])
def test_exceeded_limit_gets_no_debug_command(workspace, faulty_statement):
    """The debug command is `run`, which applies no limits."""
    workspace.write_file("solution.py", build_solution(statements=faulty_statement))
    completed_process = workspace.run_command("-k", "k-1", "--time-limit=50")
    assert completed_process.returncode == 1
    assert "Debug" not in completed_process.stdout
