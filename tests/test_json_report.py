"""Tests the keys and values of the report that --json prints."""

import pytest
from support import build_rating_cases, build_solution


@pytest.fixture
def mixed_report(workspace):
    """The report of four cases, whose verdicts are AC, WA, PE and BAD."""
    non_finite_result = "[[1, math.inf], [math.nan, -math.inf]]"
    source = build_solution(
        result=f"{{2: {non_finite_result}, 3: (A, B)}}.get(r, [A, B])"
    )
    cases = build_rating_cases(1, 2, 3) + "- oops"
    return workspace.judge_as_json(source=source, cases=cases)


def test_report_has_documented_keys(mixed_report):
    assert list(mixed_report) == [
        "verdict",
        "formula",
        "hint",
        "notes",
        "solution",
        "paths",
        "load_output",
        "cases",
    ]
    assert mixed_report["solution"] == "solution.py"
    assert mixed_report["paths"] == ["cases"]


def test_accepted_case_has_only_common_keys(mixed_report):
    case, _, _, _ = mixed_report["cases"]
    assert list(case) == ["name", "verdict", "time_ms", "message", "where", "output"]
    assert case["time_ms"] > 0


def test_wrong_answer_has_input_and_both_results(mixed_report):
    _, case, _, _ = mixed_report["cases"]
    assert case["input"] == {"U": [1, 0], "V": [0, 1], "r": 2, "lr": 0.1, "reg": 0}
    assert case["expected"] == [[1, 0.2], [0.2, 1]]
    assert case["got"] == [[1, "inf"], ["nan", "-inf"]]


def test_presentation_error_has_input_and_both_results(mixed_report):
    _, _, case, _ = mixed_report["cases"]
    assert case["input"]["r"] == 3
    assert case["expected"] == [[1, 0.3], [0.3, 1]]
    assert case["got"] == [[1, 0.3], [0.3, 1]]


def test_invalid_case_has_no_duration(mixed_report):
    _, _, _, case = mixed_report["cases"]
    assert case["time_ms"] is None


@pytest.mark.parametrize(
    ("return_expression", "expected_value"),
    [("[r]", "[1]"), ("1 / 0", None)],
    ids=["wrong-shape", "exception"],
)
def test_result_without_values_is_repr_or_null(
    workspace, return_expression, expected_value
):
    source = build_solution(result=return_expression)
    report = workspace.judge_as_json(source=source, cases=build_rating_cases(1))
    (case,) = report["cases"]
    assert case["got"] == expected_value


def test_usage_error_is_reported_as_json(workspace):
    assert workspace.judge_as_json("nowhere") == {
        "verdict": "BAD",
        "message": "file or directory not found: nowhere",
        "cases": [],
    }


def test_load_failure_has_empty_location(workspace):
    report = workspace.judge_as_json(source="(")
    assert report["cases"][0]["where"] == ""
