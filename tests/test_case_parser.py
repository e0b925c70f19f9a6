"""Tests the decoding of case files, and the choice between YAML and pasted text."""

from textwrap import indent

import pytest
from case_file_support import (
    MODIFIED_EXAMPLE_INPUT,
    OTHER_INPUT,
    PASTED_EXAMPLE,
    assert_contains_example,
    assert_contains_invalid_case,
    edit_example_yaml,
    judge_files,
    judge_invalid_files,
)
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import (
    EXAMPLE_INPUT,
    EXAMPLE_YAML,
    build_rating_cases,
    get_verdicts,
    parse_cases,
)

from mfjudge.models import Case

# Each of these files contains exactly the example.
VALID_FILES = {
    "bom and crlf": "\ufeff" + EXAMPLE_YAML.replace("\n", "\r\n"),
    "utf-16": EXAMPLE_YAML.encode("utf-16"),
    "latin-1 comment": b"# caf\xe9\n" + EXAMPLE_YAML.encode(),
    "no-break spaces": EXAMPLE_YAML.replace(" ", "\xa0"),
    "zero-width space": edit_example_yaml("0.4", "\u200b0.4"),
    "maximum size": EXAMPLE_YAML.ljust(2**24, "#"),
    "input in note": f"note: unlike {MODIFIED_EXAMPLE_INPUT}\nid: 1\n{EXAMPLE_YAML}",
    "input in comment": f"# Input: {MODIFIED_EXAMPLE_INPUT}\n{PASTED_EXAMPLE}",
    "pasted with explanation": PASTED_EXAMPLE + "Explanation: The error is 3.62.",
    "pasted with invalid yaml": (
        f"Example 2:\n{PASTED_EXAMPLE}Explanation: so: e = 3.62\n'U' moves\n[sic"
    ),
}
# Each value is the content, the line of the error, and a part of its message.
INVALID_FILES = {
    "cp1252 dash": (
        edit_example_yaml("r: 4", "r: \u20134").encode("cp1252"),
        4,
        "UTF-8",
    ),
    "only whitespace": (" \n", 1, "no input found"),
    "empty list": ("[]", 1, "no input found"),
    "above maximum size": ("#" * (2**24 + 1), 1, "limit of 16 MiB"),
}
COMMENTS_ONLY_FILES = {
    "plain comment": "# to do",
    "commented yaml": indent(f"## Off, with r = 1\n{EXAMPLE_YAML}", "# "),
    "commented input and separator": f"#{EXAMPLE_INPUT}\n\n---\n",
}
YAML_SYNTAX_FRAGMENTS = st.sampled_from(
    [*"[]{},:-#=?'\"\n\t ", "&a ", "*a", "<<: ", "---\n", "1e999", "!x "]
)


@pytest.fixture(scope="module")
def judged_valid_files(tmp_path_factory):
    return judge_files(tmp_path_factory, VALID_FILES)


@pytest.mark.parametrize("file_id", VALID_FILES)
def test_valid_file_is_parsed(judged_valid_files, file_id):
    assert_contains_example(judged_valid_files[file_id])


@pytest.fixture(scope="module")
def judged_invalid_files(tmp_path_factory):
    return judge_invalid_files(tmp_path_factory, INVALID_FILES)


@pytest.mark.parametrize("file_id", INVALID_FILES)
def test_unparsable_file_reports_line_and_reason(judged_invalid_files, file_id):
    _, line, expected_message = INVALID_FILES[file_id]
    assert_contains_invalid_case(judged_invalid_files[file_id], line, expected_message)


@pytest.mark.parametrize(
    "newline",
    ["\n", "\r\n", "\r", "\u2028"],
    ids=["lf", "crlf", "cr", "line separator"],
)
def test_explanation_ends_at_next_example_with_any_newline(workspace, newline):
    example = f"Example 1\n{PASTED_EXAMPLE}Explanation: e: 3.62\n"
    report = workspace.judge_as_json(cases=example.replace("\n", newline) * 2)
    assert get_verdicts(report) == ["AC", "AC"]


@pytest.mark.parametrize("text", COMMENTS_ONLY_FILES.values(), ids=COMMENTS_ONLY_FILES)
def test_comments_only_file_is_skipped_with_warning(workspace, text):
    workspace.write_file("cases/off.yaml", text)
    report_without_cases = workspace.judge_as_json("cases")
    assert report_without_cases["verdict"] == "BAD"
    assert "off.yaml was skipped" in report_without_cases["message"]

    report = workspace.judge_as_json(cases=EXAMPLE_YAML)
    assert get_verdicts(report) == ["AC"]
    assert report["notes"] == [
        "cases/off.yaml was skipped, because it contains only comments."
    ]


@pytest.mark.parametrize("key", ["Second", "explanation"])
@pytest.mark.parametrize(
    "second_input",
    [OTHER_INPUT, "step([1, 0], [0, 1], 5, 0.1, 0)"],
    ids=["named", "call"],
)
def test_yaml_with_embedded_input_is_parsed_as_text(key, second_input):
    cases = parse_cases(f"Input: {EXAMPLE_INPUT}\n{key}: {second_input}")
    assert [case.input.r for case in cases] == [4, 5]


def test_plain_yaml_does_not_import_text_parser(workspace):
    def collect_import_log(text):
        workspace.write_file("a.yaml", text)
        env = {"PYTHONPROFILEIMPORTTIME": "1"}
        return workspace.run_command("a.yaml", env=env).stderr

    plain_yaml = f"id: 1\n{EXAMPLE_YAML}explanation: e = 3.62"
    assert "cases.text_format" not in collect_import_log(plain_yaml)
    assert "cases.text_format" in collect_import_log(EXAMPLE_INPUT)


@st.composite
def generate_corrupted_file(draw):
    """Return a valid case file in which up to three short ranges are replaced."""
    valid_texts = [EXAMPLE_YAML, PASTED_EXAMPLE, build_rating_cases(1, 2)]
    text = draw(st.sampled_from(valid_texts))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        replacement = draw(YAML_SYNTAX_FRAGMENTS | st.text(max_size=3))
        end = start + draw(st.integers(0, 6))
        text = text[:start] + replacement + text[end:]
    return text.encode()


@settings(max_examples=1000)
@given(st.binary() | st.text().map(str.encode) | generate_corrupted_file())
def test_any_content_yields_cases_or_located_errors(content):
    assume(b"#" not in content[:8])  # A comments-only file has no case.
    cases = parse_cases(content)
    assert cases
    for case in cases:
        assert case.location.line >= 1
        assert isinstance(case, Case) or case.error_message
