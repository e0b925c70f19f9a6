"""Tests the project's solution.py. Other test files build their own solutions."""

import ast

import pytest
from support import PROJECT_ROOT, Workspace

from mfjudge.cases.collector import CaseCollector

CASES = list(CaseCollector.from_paths([str(PROJECT_ROOT / "cases")], keywords=[]))
SOLUTION_SOURCE = (PROJECT_ROOT / "solution.py").read_bytes()
FUNCTION_NAME = "matrix_factorization_sgd_step"


@pytest.fixture(scope="module")
def case_results():
    """The `cases` list of the JSON report on solution.py."""
    return Workspace(PROJECT_ROOT).judge_as_json("solution.py")["cases"]


@pytest.fixture
def solution_function():
    namespace = {}
    exec(SOLUTION_SOURCE, namespace)
    return namespace[FUNCTION_NAME]


@pytest.mark.parametrize("index", range(len(CASES)), ids=[case.name for case in CASES])
def test_case_is_accepted(case_results, index):
    # After a compile error, the report has a single CE result for all cases.
    result = case_results[min(index, len(case_results) - 1)]
    assert result["verdict"] == "AC", result["message"]


@pytest.mark.bundled
def test_returns_floats_without_mutating_arguments(solution_function):
    U, V = [2, -1], [1, 3]
    assert repr(solution_function(U, V, 4, 1, 2)) == "[[3.0, 16.0], [9.0, -8.0]]"
    assert U == [2, -1]
    assert V == [1, 3]


@pytest.mark.bundled
def test_rejects_unequal_lengths(solution_function):
    with pytest.raises(ValueError, match="U has 2 values and V has 1"):
        solution_function([1, 2], [1], 1, 0.1, 0)


@pytest.mark.bundled
def test_runs_after_other_code_on_python_3_8():
    tree = ast.parse(b"import math\n" + SOLUTION_SOURCE, feature_version=(3, 8))
    namespace = {"list": None}  # Evaluating list[float] fails before Python 3.9.
    exec(compile(tree, "pasted", "exec"), namespace)
    assert namespace[FUNCTION_NAME]([1], [2], 3, 0.1, 0) == [[1.2], [2.1]]
