"""Tests the warnings on data in valid YAML that is not read as a case."""

import pytest
from support import (
    EXAMPLE_ANSWER,
    EXAMPLE_INPUT,
    EXAMPLE_YAML,
    collect_parse_messages,
    parse_cases,
)

PASTED_CASE = f"Input: {EXAMPLE_INPUT}\nOutput: {EXAMPLE_ANSWER}\n"
SECOND_INPUT = "U = [1], V = [2], r = 3, lr = 0.1, reg = 0"
SECOND_INPUT_SENTENCE = "Now try U = [1] and V = [2] with r = 3, lr = 0.1 and reg = 0."
SAME_SCALARS_SENTENCE = "Try U = [1] and V = [2] with r = 4, lr = 0.01 and reg = 0.02."


@pytest.mark.parametrize(
    ("text", "expected_line"),
    [
        (f"{PASTED_CASE}Note: {SECOND_INPUT_SENTENCE}", 4),
        (f"{PASTED_CASE}Note: {SAME_SCALARS_SENTENCE}", 4),
        (f"{PASTED_CASE}Explanation: {SECOND_INPUT_SENTENCE}", 4),
        (f"{EXAMPLE_YAML}description: unlike step([1], [2], 3, 0.1, 0)", 9),
        (f"{EXAMPLE_YAML}note: |\n  Compare it with\n\n  {SECOND_INPUT}", 12),
        (f"{EXAMPLE_YAML}note: {{U: [1], V: [2], r: 3, lr: 0.1, reg: 0}}", 9),
    ],
)
def test_other_input_in_remark_gets_warning(text, expected_line):
    text = f"name: kept\n{text}"
    assert [case.name for case in parse_cases(text)] == ["kept"]
    assert collect_parse_messages(text) == ([], [], [expected_line])


@pytest.mark.parametrize(
    "note",
    [
        f"For {EXAMPLE_INPUT}, the error is 3.62.",
        "Take U = [.5, .30] and V = [.4, .6] with r = 4.0, lr = 1e-2 and reg = 0.02.",
        "With r = 4, lr = 0.01, reg = 0.02 we get U = [0.5144, 0.3217] and "
        "V = [0.418, 0.6107].",
        "With r = 4, lr = 0.01, reg = 0.02 we get U = [5] + a, V = [4] + b",
        "The gradients are [1.4, 2.2] and [1.8, 1.1].",
        f"The next case has {SECOND_INPUT}\n---\ninput: {SECOND_INPUT}",
    ],
)
def test_restatement_or_derivation_in_note_gets_no_warning(note):
    assert collect_parse_messages(f"{PASTED_CASE}Note: {note}") == ([], [], [])


@pytest.mark.parametrize(
    ("extra_line", "expected_warning"),
    [
        ("Answer: [[9.9], [2.1]]", "`Answer` ({})"),
        ("Test 2: U = [3], V = [4], r = 2, alpha = 0.1, lambda = 0", "`Test 2` ({})"),
        (f"Note: {SECOND_INPUT_SENTENCE}", "The text at {} resembles an input"),
    ],
)
@pytest.mark.parametrize(
    ("argv", "location"),
    [
        (["a.yaml"], "a.yaml:3"),
        (["copy", "a.yaml"], "a.yaml:3"),
        (["run", "--from=a.yaml"], "a.yaml:3"),
        (["run"], "line 3"),
        (["add"], "line 3"),
    ],
)
def test_every_command_prints_warning(
    workspace, extra_line, expected_warning, argv, location
):
    text = PASTED_CASE + extra_line
    workspace.write_file("a.yaml", text)
    completed_process = workspace.run_command(*argv, stdin=text, env={"PATH": ""})
    assert completed_process.returncode == 0
    assert expected_warning.format(location) in completed_process.stdout
