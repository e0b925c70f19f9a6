"""Tests case files that combine YAML with prose or pasted text."""

import pytest
from case_file_support import (
    EXAMPLE_MAPPING,
    MODIFIED_EXAMPLE_INPUT,
    OTHER_ANSWER,
    OTHER_INPUT,
    PASTED_EXAMPLE,
    assert_contains_example,
    judge_files,
)
from support import (
    EXAMPLE_ANSWER,
    EXAMPLE_INPUT,
    EXAMPLE_YAML,
    get_verdicts,
    parse_cases,
)

# Each of these files contains exactly the example.
VALID_FILES = {
    "code fence": f"```yaml\n{EXAMPLE_YAML}```\n",
    "code fence in prose": (
        f"Try this:\n```yaml\n{EXAMPLE_YAML}```\nIt checks [sic] the sign."
    ),
    "title": f"My cases\n\n{EXAMPLE_YAML}",
    "title with list": f"Ratings lie in [1, 5]\n---\nname: 1\n{EXAMPLE_YAML}",
    "bold keys": f"**Input:** {EXAMPLE_INPUT}\n**Output**: {EXAMPLE_ANSWER}",
    "unindented values": PASTED_EXAMPLE.replace(": ", ":\n").replace(", V", "\nV"),
}
FORMAT_VERSION_1_FILES = {
    "bold output key": (
        f"name: kept\ninput: {EXAMPLE_MAPPING}\n**Output:** {EXAMPLE_ANSWER}\n"
        "Explanation: so: e = 3"
    ),
    "unindented values": (
        f"Example 1:\nname: kept\nInput:\n{EXAMPLE_INPUT}\nOutput:\n{EXAMPLE_ANSWER}"
    ),
    "name after explanation": (
        f"{PASTED_EXAMPLE}Explanation: so: for {EXAMPLE_INPUT}, e = 3\n[sic\n"
        "Name: 'kept'"
    ),
    "explanation before input": (
        f"Explanation: e: = 3\n{EXAMPLE_YAML}name: kept\nnote: {MODIFIED_EXAMPLE_INPUT}"
    ),
}


@pytest.fixture(scope="module")
def judged_valid_files(tmp_path_factory):
    return judge_files(tmp_path_factory, VALID_FILES)


@pytest.mark.parametrize("file_id", VALID_FILES)
def test_mixed_file_is_parsed(judged_valid_files, file_id):
    assert_contains_example(judged_valid_files[file_id])


@pytest.mark.parametrize(
    "text", FORMAT_VERSION_1_FILES.values(), ids=FORMAT_VERSION_1_FILES
)
def test_format_version_1_file_keeps_name_and_answer(text):
    (case,) = parse_cases(text)
    assert case.name == "kept"
    assert case.input.r == 4
    assert case.expected_values[0] == 0.5144


@pytest.mark.parametrize("key", ["Note", "Name", "description", "Got"])
@pytest.mark.parametrize(
    "answer_line", ["", f"Expected: {EXAMPLE_ANSWER}"], ids=["no answer", "answer"]
)
def test_text_field_does_not_absorb_next_input(workspace, key, answer_line):
    text = (
        f"Input: {OTHER_INPUT}\nOutput: {OTHER_ANSWER}\n{key}: fine.\n\n"
        f"{EXAMPLE_INPUT}\n{answer_line}"
    )
    assert get_verdicts(workspace.judge_as_json(cases=text)) == ["AC", "AC"]


@pytest.mark.parametrize(
    "note",
    [f" see {OTHER_INPUT}", f" |\n  see\n\n  {OTHER_INPUT}", " so\ne = 3"],
    ids=["inline", "block scalar", "unindented continuation"],
)
def test_values_in_note_are_not_parsed_as_case(note):
    (case,) = parse_cases(f"name: kept\ninput: {EXAMPLE_INPUT}\nnote:{note}")
    assert case.name == "kept"
    assert case.input.r == 4
    assert "=" in case.note


def test_bullets_below_note_key_become_note():
    text = (
        f"Input: {EXAMPLE_INPUT}\nNote:\n- e = 3.62\n- k = 2\nOutput: {EXAMPLE_ANSWER}"
    )
    (case,) = parse_cases(text)
    assert case.note.split("\n")[:2] == ["- e = 3.62", "- k = 2"]
