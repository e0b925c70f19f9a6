"""Tests the `Expected:` and `Actual:` lines of a wrong answer."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import build_solution

from mfjudge.grader import grade_case
from mfjudge.models import CallResult, Case
from mfjudge.problem import Input, compute_reference_answer
from mfjudge.report.comparison import format_comparison, format_other_vector

WRONG_VALUE = -123.4567


def grade_with_mismatch(k, index, wrong_value=WRONG_VALUE):
    """Grade a result that is wrong only at `index`. U'[i] = V'[i] = i is expected."""
    vector = list(range(k))
    prediction = sum(element**2 for element in vector)
    arguments = Input(vector, vector, r=prediction, lr=1e-9, reg=0)
    values = [float(element) for element in vector * 2]
    values[index] = wrong_value
    case = Case(arguments, compute_reference_answer(arguments))
    return grade_case(case, CallResult(values=values))


def test_short_results_are_complete_and_aligned():
    result = grade_with_mismatch(k=2, index=2)
    assert format_comparison(result) == [
        "  Expected: [[0.0, 1.0], [0.0,       1.0]]",
        "  Actual:   [[0.0, 1.0], [-123.4567, 1.0]]",
    ]
    assert format_other_vector(result) == []


def test_medium_vectors_are_shown_separately():
    result = grade_with_mismatch(k=7, index=13)
    assert format_comparison(result) + format_other_vector(result) == [
        "  Expected: V' = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0      ]",
        "  Actual:   V' = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, -123.4567]",
        "  Expected: U' = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0]",
        "  Actual:   U' = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0]",
    ]


def test_long_vector_is_shown_around_first_mismatch():
    result = grade_with_mismatch(k=1000, index=1500)
    assert format_comparison(result) == [
        "  Expected: V'[498:503] = [..., 498.0, 499.0, 500.0,     501.0, 502.0, ...]",
        "  Actual:   V'[498:503] = [..., 498.0, 499.0, -123.4567, 501.0, 502.0, ...]",
    ]
    assert format_other_vector(result) == []


@given(
    st.integers(1, 60),
    st.integers(0, 119),
    st.sampled_from([WRONG_VALUE, -1.2345678912345678e200, float("nan")]),
)
def test_lines_fit_screen_and_contain_mismatch(k, index, wrong_value):
    result = grade_with_mismatch(k, index % (2 * k), wrong_value)
    expected_line, actual_line = format_comparison(result)
    assert len(expected_line) == len(actual_line) <= 80
    column = actual_line.index(str(wrong_value))
    assert expected_line[column:].startswith(f"{index % k}.0")


@pytest.mark.parametrize("argv", [[], ["stress", "--seed=1"], ["run", "-k", "k-7"]])
def test_command_shows_both_results(workspace, argv):
    workspace.write_file("solution.py", build_solution(statements="r += 1"))
    output = workspace.run_command(*argv).stdout
    assert re.search(r"(?m)^  Expected: \[\[.*\]\]\n  Actual:   \[\[.*\]\]$", output)
