"""Tests the notations and limits of numbers and vectors in case files."""

import pytest
from case_file_support import (
    EXAMPLE_MAPPING,
    PASTED_EXAMPLE,
    assert_contains_example,
    assert_contains_invalid_case,
    edit_example_yaml,
    judge_files,
    judge_invalid_files,
    replace_once,
)
from support import EXAMPLE_YAML, parse_cases

MAPPING_WITH_DECIMAL_COMMAS = (
    "{U: [0,5, 0,3], V: [0,4, 0,6], r: 4, lr: 0.01, reg: 0.02}"
)

# Each of these files contains exactly the example.
VALID_FILES = {
    "exponent": edit_example_yaml("0.01", "1e-2"),
    "unicode minus": edit_example_yaml("0.01", "1E\u22122"),
    "leading and trailing point": replace_once(
        edit_example_yaml("0.5", ".5"), "r: 4", "r: +4."
    ),
    "underscore": edit_example_yaml("0.01", "1_000e-5"),
    "maximum length": edit_example_yaml("r: 4", "r: 4." + "0" * 398),
    "leading zero": edit_example_yaml("r: 4", "r: 04"),
    "quoted number": edit_example_yaml("r: 4", "r: '4'"),
    "curly quotes": edit_example_yaml("r: 4", "r: \u201c4\u201d"),
    "numpy scalar": edit_example_yaml("r: 4", "r: np.float64(4.0)"),
    "commas without spaces": EXAMPLE_YAML.replace(", ", ","),
    "quoted vector": edit_example_yaml("[0.5, 0.3]", "'[0.5, 0.3]'"),
}

# Each value is the content, the line of the error, and a part of its message.
DECIMAL_COMMA_ERRORS = {
    "decimal commas in block mapping": (
        EXAMPLE_YAML.replace(".", ","),
        2,
        "decimal commas",
    ),
    "decimal commas in flow mapping": (
        "input: " + EXAMPLE_MAPPING.replace(".", ","),
        1,
        "decimal commas",
    ),
    "decimal commas only in vectors": (
        f"input: {MAPPING_WITH_DECIMAL_COMMAS}",
        1,
        "decimal commas",
    ),
    "decimal comma in scalar": (edit_example_yaml("0.01", "0,01"), 5, "decimal commas"),
    "decimal comma in pasted text": (
        replace_once(PASTED_EXAMPLE, "0.01", "0,01"),
        1,
        "decimal commas",
    ),
    "decimal commas with semicolon": (
        edit_example_yaml("0.5, 0.3", "0,5; 0,3"),
        2,
        "decimal commas",
    ),
    "uneven spacing": (
        edit_example_yaml("0.5, 0.3", "1,2, 3"),
        2,
        "see line 3: U has 3 values",
    ),
}
NOTATION_ERRORS = {
    "missing comma": (
        edit_example_yaml("0.5, 0.3", "0.5 0.3"),
        2,
        "`0.5 0.3` is not a number; separate the values",
    ),
    **{
        f"literal {literal}": (
            edit_example_yaml("r: 4", f"r: {literal}"),
            4,
            f"`{literal}` is not a finite number",
        )
        for literal in (".nan", "inf", "no", "1:30", "0x10")
    },
    "fraction": (edit_example_yaml("r: 4", "r: 1/2"), 4, "`1/2` is an expression"),
    "empty value": (edit_example_yaml("r: 4", "r:"), 4, "a value is empty"),
    "list as scalar": (
        edit_example_yaml("r: 4", "r: [4]"),
        4,
        "expected a number, not `[4]`",
    ),
    "scalar as vector": (edit_example_yaml("[0.4, 0.6]", "0.4"), 3, "V must be a list"),
}
LIMIT_ERRORS = {
    **{
        f"magnitude of {literal}": (
            edit_example_yaml("r: 4", f"r: {literal}"),
            4,
            "is out of range",
        )
        for literal in ("1e999999999", "1e-999999999", "9e-301", "-1.1e300")
    },
    "above maximum length": (
        edit_example_yaml("r: 4", "r: 4." + "0" * 399),
        4,
        "400 characters",
    ),
}
INVALID_FILES = DECIMAL_COMMA_ERRORS | NOTATION_ERRORS | LIMIT_ERRORS


@pytest.fixture(scope="module")
def judged_valid_files(tmp_path_factory):
    return judge_files(tmp_path_factory, VALID_FILES)


@pytest.mark.parametrize("file_id", VALID_FILES)
def test_number_notation_is_parsed(judged_valid_files, file_id):
    assert_contains_example(judged_valid_files[file_id])


@pytest.fixture(scope="module")
def judged_invalid_files(tmp_path_factory):
    return judge_invalid_files(tmp_path_factory, INVALID_FILES)


@pytest.mark.parametrize("file_id", INVALID_FILES)
def test_invalid_number_reports_line_and_reason(judged_invalid_files, file_id):
    _, line, expected_message = INVALID_FILES[file_id]
    assert_contains_invalid_case(judged_invalid_files[file_id], line, expected_message)


def test_magnitude_limits_are_inclusive():
    (case,) = parse_cases("input: [[1e-300], [1], 1e300, 1, 0]")
    assert case.input.U == [1e-300]
    assert case.input.V == [1]
    assert case.input.r == 1e300


def test_literal_determines_int_or_float():
    (case,) = parse_cases("input: [[1, 1.0], [1e0, 1.], 01, 1E0, 0]")
    # Unlike ==, repr distinguishes 1 from 1.0.
    assert repr(tuple(case.input)) == "([1, 1.0], [1.0, 1.0], 1, 1.0, 0)"


def test_correct_answer_confirms_commas_as_separators():
    (case,) = parse_cases(
        "input: [[0,5, 0,3], [0,0, 0,0], 0, 1, 0]\n"
        "expected: [[0, 5, 0, 3], [0, 0, 0, 0]]"
    )
    assert case.input.U == [0, 5, 0, 3]
