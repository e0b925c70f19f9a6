"""Tests the validation of a case's name, arguments and expected answer."""

import pytest
from case_file_support import (
    assert_contains_example,
    assert_contains_invalid_case,
    edit_example_yaml,
    judge_files,
    judge_invalid_files,
    replace_once,
)
from support import EXAMPLE_ANSWER, EXAMPLE_YAML

# Each of these files contains exactly the example.
VALID_FILES = {
    "unrounded answer": edit_example_yaml("0.5144", "0.51438"),
    "no answer": EXAMPLE_YAML.partition("expected")[0],
    "blank answer": edit_example_yaml(EXAMPLE_ANSWER, ""),
    "null answer": edit_example_yaml(EXAMPLE_ANSWER, "null"),
    **{
        f"answer keys {U_key} and {V_key}": edit_example_yaml(
            EXAMPLE_ANSWER, f"\n  {V_key}: [0.418, 0.6107]\n  {U_key}: [0.5144, 0.3217]"
        )
        for U_key, V_key in [("U", "V"), ("U_new", "V_new"), ("U'", "V'")]
    },
    "expected overrides output": f"{EXAMPLE_YAML}output: [[9, 9], [9, 9]]",
}

# Each value is the content, the line of the error, and a part of its message.
ANSWER_ERRORS = {
    "wrong last digit": (
        edit_example_yaml("0.5144", "0.5145"),
        7,
        f"U'[0] = 0.5145; the reference answer is {EXAMPLE_ANSWER}",
    ),
    "wrong mapping": (
        edit_example_yaml(EXAMPLE_ANSWER, "{U: [9, 9], V: [9, 9]}"),
        7,
        "`expected` is wrong",
    ),
    **{
        f"wrong {notation} under {key}": (
            edit_example_yaml(f"expected: {EXAMPLE_ANSWER}", f"{key}: {answer}"),
            7,
            "`expected` is wrong",
        )
        for key in ("output", "expected_output", "Expected")
        for notation, answer in [
            ("list", "[[9, 9], [9, 9]]"),
            ("string", "'[[9, 9], [9, 9]]'"),
        ]
    },
    "wrong answer with typos in note": (
        "note: 'r:4, [0,5, 0,3]'\n" + edit_example_yaml("0.5144", "1"),
        8,
        ": `expected` is wrong",
    ),
    "unknown answer key": (
        edit_example_yaml(EXAMPLE_ANSWER, "{U: [9, 9], W: [9, 9]}"),
        7,
        "a list of two lists",
    ),
    "scalar answer": (edit_example_yaml(EXAMPLE_ANSWER, "5"), 7, "a list of two lists"),
    "short answer vector": (
        edit_example_yaml("0.5144, ", ""),
        7,
        "have lengths 1 and 2",
    ),
}
INPUT_ERRORS = {
    "missing input": (f"expected: {EXAMPLE_ANSWER}", 1, "`input` is missing"),
    "missing argument": (edit_example_yaml("  r: 4\n", ""), 1, "missing `r`"),
    "unequal lengths": (
        edit_example_yaml("[0.4, 0.6]", "[0.4]"),
        3,
        "U has 2 values and V has 1",
    ),
    "empty vectors": (
        replace_once(edit_example_yaml("[0.5, 0.3]", "[]"), "[0.4, 0.6]", "[]"),
        2,
        "k >= 1",
    ),
    "zero lr": (edit_example_yaml("0.01", "0"), 5, "requires lr > 0"),
    "negative reg": (edit_example_yaml("0.02", "-1"), 6, "requires reg >= 0"),
    "overflow from r": ("input: [[3], [0], 1e300, 1, 0]", 1, "overflow"),
    "overflow from V": (edit_example_yaml("0.4,", "1e200,"), 2, "overflow"),
}
NAME_ERRORS = {"list as name": (f"name: [1]\n{EXAMPLE_YAML}", 1, "must be a string")}
INVALID_FILES = ANSWER_ERRORS | INPUT_ERRORS | NAME_ERRORS


@pytest.fixture(scope="module")
def judged_valid_files(tmp_path_factory):
    return judge_files(tmp_path_factory, VALID_FILES)


@pytest.mark.parametrize("file_id", VALID_FILES)
def test_valid_or_absent_answer_is_accepted(judged_valid_files, file_id):
    assert_contains_example(judged_valid_files[file_id])


@pytest.fixture(scope="module")
def judged_invalid_files(tmp_path_factory):
    return judge_invalid_files(tmp_path_factory, INVALID_FILES)


@pytest.mark.parametrize("file_id", INVALID_FILES)
def test_invalid_case_reports_line_and_reason(judged_invalid_files, file_id):
    _, line, expected_message = INVALID_FILES[file_id]
    assert_contains_invalid_case(judged_invalid_files[file_id], line, expected_message)
