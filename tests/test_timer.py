"""Tests that the duration of a call excludes imports, and nothing else."""

import pytest
from support import EXAMPLE_YAML, build_solution


@pytest.fixture
def slow_module_env(workspace):
    """The environment for a module `slow`, whose import takes twice the time limit."""
    workspace.write_file("site/slow.py", "import time; time.sleep(0.6)")
    return {"PYTHONPATH": "site"}


@pytest.mark.parametrize(
    "import_statement", ["import slow", "__import__('importlib').import_module('slow')"]
)
def test_import_in_function_is_not_timed(workspace, slow_module_env, import_statement):
    source = build_solution(statements=import_statement)
    report = workspace.judge_as_json(
        source=source, cases=EXAMPLE_YAML, env=slow_module_env
    )
    assert report["verdict"] == "AC"


@pytest.mark.parametrize(
    ("import_statement", "first_use"),
    [
        ("lazy from numpy import random", "random.seed(0)"),
        ("lazy import numpy.linalg", "numpy.linalg.norm(U)"),
        ("lazy from xml.dom import minidom", "minidom.Node"),
        ("lazy import slow", "slow.time"),
    ],
)
def test_lazy_import_is_accepted_and_not_timed(
    workspace, slow_module_env, import_statement, first_use
):
    source = build_solution(preamble=import_statement, statements=first_use)
    report = workspace.judge_as_json(
        source=source, cases=EXAMPLE_YAML, env=slow_module_env
    )
    assert report["verdict"] == "AC"


def test_timer_resumes_after_import(workspace):
    source = build_solution(statements="import wave\nwhile True: import wave")
    report = workspace.judge_as_json(
        "--time-limit=1", source=source, cases=EXAMPLE_YAML
    )
    assert report["verdict"] == "TLE"
