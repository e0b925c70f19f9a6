"""Tests the warning about duplicate definitions of the solution's function."""

import pytest
from support import (
    CORRECT_SOLUTION,
    EXAMPLE_INPUT,
    EXAMPLE_YAML,
    VISIBLE_LINE_COUNT,
    WRONG_SOLUTION,
    build_solution,
)

SIGNATURE = "def matrix_factorization_sgd_step(U, V, r, lr, reg):"


@pytest.mark.parametrize(
    "argv",
    [[], ["copy"], ["stress"], ["run", EXAMPLE_INPUT]],
    ids=["judge", "copy", "stress", "run"],
)
@pytest.mark.parametrize(
    "second_definition",
    [
        pytest.param(WRONG_SOLUTION, id="WA"),
        pytest.param(build_solution(result="A, B"), id="PE"),
        pytest.param(build_solution(statements="1 / 0"), id="RE"),
        pytest.param(f"\n\n{SIGNATURE} pass", id="CE"),
    ],
)
def test_rejected_solution_warns_about_duplicate_definition(
    workspace, second_definition, argv
):
    workspace.write_file("solution.py", CORRECT_SOLUTION + "\n" + second_definition)
    output = workspace.run_command(*argv).stdout
    expected_warning = (
        "The function is defined at lines 3 and 13; Python uses the last one."
    )
    assert expected_warning in output.splitlines()[-VISIBLE_LINE_COUNT:]
    assert "function's body is empty" not in output


def test_json_report_lists_all_definitions(workspace):
    source = CORRECT_SOLUTION * 2 + WRONG_SOLUTION
    (note,) = workspace.judge_as_json(source=source, cases=EXAMPLE_YAML)["notes"]
    assert "at lines 3, 12 and 21; Python uses the last one" in note


@pytest.mark.parametrize(
    ("source", "case_text"),
    [
        (WRONG_SOLUTION + CORRECT_SOLUTION, EXAMPLE_YAML),
        (WRONG_SOLUTION + CORRECT_SOLUTION, f"{EXAMPLE_YAML}---\noops"),
        (f"# {SIGNATURE}\n{WRONG_SOLUTION}", EXAMPLE_YAML),
        (f'"""\n{CORRECT_SOLUTION}"""\n{WRONG_SOLUTION}', EXAMPLE_YAML),
        (f"{WRONG_SOLUTION}class Solution:\n    {SIGNATURE} pass", EXAMPLE_YAML),
        (CORRECT_SOLUTION + WRONG_SOLUTION + "(", EXAMPLE_YAML),
    ],
    ids=[
        "accepted",
        "accepted_with_invalid_case",
        "duplicate_in_comment",
        "duplicate_in_string",
        "duplicate_is_method",
        "syntax_error",
    ],
)
def test_warning_requires_rejection_and_top_level_duplicate(
    workspace, source, case_text
):
    assert workspace.judge_as_json(source=source, cases=case_text)["notes"] == []
