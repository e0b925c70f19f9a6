"""Tests the traceback that is reported for an exception in the solution."""

import re

from support import EXAMPLE_YAML, build_solution, get_runtime_error_message


def test_traceback_has_only_solution_frames(workspace):
    source = build_solution(
        preamble="import json\ndef parse(): json.loads('')", statements="parse()"
    )
    message = get_runtime_error_message(workspace, source)
    assert message.count('File "') == 2
    assert message.count('File "solution.py"') == 2


def test_traceback_has_last_four_frames(workspace):
    call_chain = "".join(f"def f{depth}(): f{depth + 1}()\n" for depth in range(6))
    source = build_solution(preamble=call_chain, statements="f0()")
    message = get_runtime_error_message(workspace, source)
    assert re.findall(r", in (\w+)", message) == ["f2", "f3", "f4", "f5"]


def test_traceback_keeps_name_suggested_by_python(workspace):
    source = build_solution(statements="U_new = 1\nU_nwe + 1")
    assert "Did you mean: 'U_new'?" in get_runtime_error_message(workspace, source)


def test_exception_in_falsy_callable_is_runtime_error(workspace):
    source = (
        "class Step(list):\n"
        "    def __call__(self, *_): 1 / 0\n"
        "matrix_factorization_sgd_step = Step()"
    )
    report = workspace.judge_as_json(source=source, cases=EXAMPLE_YAML)
    assert report["verdict"] == "RE"
