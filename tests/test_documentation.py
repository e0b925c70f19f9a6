"""Tests the examples in the README and in docs/cases.md, as they are in the files."""

import re
import shlex
import shutil
import sys

import pytest
from support import MAKE_ENV, PROJECT_ROOT, collect_parse_messages, parse_cases

README = (PROJECT_ROOT / "README.md").read_text()
CASE_MANUAL = (PROJECT_ROOT / "docs/cases.md").read_text()


def find_code_blocks(document, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", document)


def find_table_rows(document, first_heading):
    """Return the cells of the table whose header line is `first_heading`."""
    table = document.split(f"\n{first_heading}\n")[1].split("\n\n")[0]
    return [line.strip("| ").split(" | ") for line in table.splitlines()[1:]]


def assert_output_matches(output, transcript):
    """Compare `output` with a console block, in which `...` stands for any lines."""
    _command, _, expected = transcript.partition("\n")
    pattern = re.escape(expected).replace(re.escape("...\n"), "(?s:.*)")
    # The durations and the slowest case vary between runs.
    pattern = re.sub(r"(\\ )+\d\\\.\d{3}\\ ms", lambda _: " +[0-9.]+ ms", pattern)
    pattern = pattern.replace(re.escape("(example-1)"), r"\(example-[12]\)")
    assert re.fullmatch(pattern, output), output


@pytest.fixture
def bundled_checkout(checkout):
    """A copy of the project with the bundled cases and solution."""
    shutil.rmtree(checkout.path / "cases")
    shutil.copytree(PROJECT_ROOT / "cases", checkout.path / "cases")
    shutil.copy(PROJECT_ROOT / "solution.py", checkout.path)
    return checkout


@pytest.mark.bundled
def test_readme_transcripts_match_actual_output(bundled_checkout):
    def run_judge(*arguments):
        command = [sys.executable, "runner.py"]
        return bundled_checkout.run_command(*arguments, command=command, env=MAKE_ENV)

    accepted_transcript, rejected_transcript = find_code_blocks(README, "console")
    assert_output_matches(run_judge("-k", "example").stdout, accepted_transcript)
    bundled_checkout.write_file("mine.py", find_code_blocks(README, "python")[-1])
    assert_output_matches(run_judge().stdout, rejected_transcript)


def test_readme_input_is_saved(workspace):
    (assignment,) = re.findall("(?m)^make case (INPUT=.*)", README)
    _, _, input_text = shlex.split(assignment)[0].partition("=")
    assert workspace.run_command("add", input_text).returncode == 0
    assert workspace.judge_as_json("cases")["verdict"] == "AC"


def test_case_file_examples_are_valid():
    examples = [
        *find_code_blocks(README, "yaml"),
        *find_code_blocks(CASE_MANUAL, "(?:yaml|text)"),
    ]
    assert [len(parse_cases(example)) for example in examples] == [2, 1, 2, 2, 3, 2]
    for example in examples:
        assert collect_parse_messages(example) == ([], [], []), example


PRECEDING_CASE = "U = [1], V = [2], r = 3, lr = 0.1, reg = 0\nOutput: [[1.2], [2.1]]\n"


def classify_example(prefix, example_cell):
    """Return the result of a table's example after PRECEDING_CASE and `prefix`."""
    text = PRECEDING_CASE + prefix + example_cell.strip("`")
    messages = collect_parse_messages(text)
    if messages.errors:
        return "error"
    assert len(parse_cases(text)) == 1
    return "warning" if messages.ambiguity_lines else "ignored"


def test_unmatched_value_examples_have_documented_result():
    rows = find_table_rows(CASE_MANUAL, "| Text | Example | Result |")
    actual_results = [classify_example("", example) for _, example, _ in rows]
    assert actual_results == [result for _, _, result in rows]


def test_explanation_examples_have_documented_result():
    reported_rows = find_table_rows(CASE_MANUAL, "| Text | Example |")
    derivation_rows = find_table_rows(CASE_MANUAL, "| Situation | Example |")
    actual_results = [
        classify_example("Explanation: ", example)
        for _, example in reported_rows + derivation_rows
    ]
    assert actual_results == ["error", "error", "warning", *["ignored"] * 3]
