"""Tests which of the failed cases the report explains."""

import re

import pytest
from support import build_rating_cases, build_solution


def get_explained_case_name(workspace, source, cases):
    """Judge `source` on the YAML text `cases`, and return the explained case's name."""
    workspace.write_file("solution.py", source)
    workspace.write_file("a.yaml", cases)
    output = workspace.run_command("a.yaml").stdout
    return re.search(r": (.*) \(a.yaml:\d+\)", output)[1]


def test_most_severe_failure_is_selected(workspace):
    source = build_solution(statements="r = 1 / (r - 12)")
    cases = build_rating_cases(1, 12, 3)
    assert get_explained_case_name(workspace, source, cases) == "r12"


@pytest.mark.parametrize(
    ("return_expression", "expected_name"),
    [("[B, A]", "distinct"), ("A", "k-3")],
    ids=["wrong-values", "wrong-shape"],
)
def test_short_input_with_distinct_numbers_is_selected(
    workspace, return_expression, expected_name
):
    cases = (
        "- {name: k-1, input: [[2], [3], 4, 5, 6]}\n"
        "- {name: zero, input: [[1, 2], [3, 4], 5, 6, 0]}\n"
        "- {name: repeat, input: [[1, 2], [3, 4], 5, 6, 6]}\n"
        "- {name: k-3, input: [[1, 2, 3], [4, 5, 6], 7, 8, 9]}\n"
        "- {name: distinct, input: [[0.1, 0.2], [0.3, 0.4], 5, 0.6, 0.7]}\n"
    )
    source = build_solution(result=return_expression)
    assert get_explained_case_name(workspace, source, cases) == expected_name


def test_wrong_shape_is_preferred_to_wrong_values(workspace):
    """At k = 2, a transposed result has a valid shape, and only wrong values."""
    source = build_solution(result="list(map(list, zip(A, B)))")
    workspace.write_file("solution.py", source)
    unwrapped_output = " ".join(workspace.run_command().stdout.split())
    assert "one pair per index" in unwrapped_output
