"""Tests values outside any case, which may be a derivation or an unsupported input."""

import re
from textwrap import indent

import pytest
from case_file_generator import MISORDERED_INPUT, UNSUPPORTED_INPUTS
from case_file_support import (
    NO_MESSAGES,
    OTHER_INPUT,
    WRONG_ANSWER,
    build_ambiguity_messages,
)
from support import (
    EXAMPLE_ANSWER,
    EXAMPLE_INPUT,
    EXAMPLE_YAML,
    collect_parse_messages,
    get_verdicts,
    parse_cases,
)

from mfjudge.models import InvalidCase

SECOND_INPUT = "U = [6], V = [8], r = 3, lr = 0.1, reg = 0.5"
DERIVATION = "Prediction = 0.38\nError = 3.62\ngrad_U = [1.4, 2.2]\ngrad_V = [1.8, 1.1]"
GRADIENTS = "dU = [0.01, 0.02], dV = [0.02, 0.01]\ndot = 0.38, error = 3.62, loss = 13"
CASE_WITH_AMBIGUITY = f"Input: {EXAMPLE_INPUT}\n{DERIVATION}\nOutput: {EXAMPLE_ANSWER}"
AMBIGUOUS_TEXTS = {
    "derivation": DERIVATION,
    "gradients in explanation": f"Explanation: {GRADIENTS}\n.",
    "argument in question": "Want more cases, such as reg = 0?",
    "augmented assignment": "lr *= 10",
    "only scalars": "r = 5, lr = 1, reg = 0",
    "only vectors": "Next: U = [1], V = [2]",
    "repeated input without reg": EXAMPLE_INPUT.removesuffix(", reg = 0.02"),
    "repeated input with lambda": EXAMPLE_INPUT.replace("reg = 0.02", "lambda = 0.01"),
    "qualified name": "grad V = [1.8, 1.1]\nr = 4\nlr = 0.01",
    "nabla prefix": "\u2207V = [1.8, 1.1]\nr = 4\nlr = 0.01",
    "four unknown labels": "Item vector: [1]\nTrue rating: 2\nStep size: 1\nL2: 0",
    "five unknown labels": "Step size: 1\nL2: 0\nStars: 2\nUser: [1]\nItem: [2]",
    "three unlabeled values": "[1], [2], 3",
    "short row with repeated vectors": "[0.5, 0.3], [0.4, 0.6], 5, 0.1",
    "call without vector literals": "step(np.ones(2), V, 5, 0.1, 0)",
    "dot product": "prediction = dot([0.5, 0.3], [0.4, 0.6]) = 0.38",
    "derivation with colons": (
        "grad_U: [1.4, 2.2]\ngrad_V: [1.8, 1.1]\ne: 3.62\ny_hat: 0.38\n[sic"
    ),
    "unrounded result": "lr = 0.01\nU = [0.51438, 0.32166]\nV = [0.41802, 0.61074]",
    "vector expressions": (
        "With r = 4, lr = 0.01, reg = 0.02 we get\n"
        "U = [0.5, 0.3] + d\nV = [0.4, 0.6] + d"
    ),
}


@pytest.fixture(params=AMBIGUOUS_TEXTS)
def ambiguous_text(request):
    return AMBIGUOUS_TEXTS[request.param]


def test_ambiguity_does_not_affect_case_numbers_or_answer(ambiguous_text):
    text = (
        f"{EXAMPLE_INPUT}\n{ambiguous_text}\nOutput: {EXAMPLE_ANSWER}\n"
        f"Example 2:\n{SECOND_INPUT}"
    )
    first_case, second_case = parse_cases(text)
    assert first_case.name == "case #1"
    assert first_case.expected_values[0] == 0.5144
    assert second_case.name == "case #2"
    assert collect_parse_messages(text) == build_ambiguity_messages(line=2)

    text_with_wrong_answer = text.replace(EXAMPLE_ANSWER, WRONG_ANSWER)
    invalid_case = parse_cases(text_with_wrong_answer)[0]
    assert "`expected` is wrong" in invalid_case.error_message


def test_ambiguity_is_error_in_file_without_cases(ambiguous_text):
    messages = collect_parse_messages(f"{ambiguous_text}\n[sic")
    assert messages.errors
    assert messages.ambiguity_lines == []


def test_commented_ambiguity_causes_no_warning(ambiguous_text):
    comment = indent(f"{ambiguous_text}\n", "# ")
    assert collect_parse_messages(f"{EXAMPLE_INPUT}\n{comment}") == NO_MESSAGES


def test_restated_answer_is_ambiguity():
    restatement = "U = [0.5144, 0.3217], r = 4, lr = 0.01"
    text = f"{EXAMPLE_INPUT}\n{EXAMPLE_ANSWER}\n{restatement}"
    assert collect_parse_messages(text) == build_ambiguity_messages(line=3)


def test_named_vectors_are_ambiguity_only_if_they_are_correct_result():
    text = f"{EXAMPLE_INPUT}\nU = [0.5144, 0.3217], V = [0.418, 0.6107], r = 4"
    assert collect_parse_messages(text) == build_ambiguity_messages(line=2)

    _, invalid_case = parse_cases(text.replace("0.418", "0.5"))
    assert "missing" in invalid_case.error_message


@pytest.mark.parametrize(
    "derivation",
    [
        "| [1.4, 2.2] | [1.8, 1.1] | 0.38 | 3.62 |",
        "With r = 4, lr = 0.01, reg = 0.02 we get U = [1.4, 2.2] and V = [1.8, 1.1].",
    ],
    ids=["table row", "sentence"],
)
def test_text_between_input_and_correct_answer_is_ambiguity(derivation):
    text = f"{EXAMPLE_INPUT}\n{derivation}\nOutput: {EXAMPLE_ANSWER}"
    assert collect_parse_messages(text) == build_ambiguity_messages(line=2)

    _, second_case = parse_cases(text.replace(EXAMPLE_ANSWER, WRONG_ANSWER))
    assert isinstance(second_case, InvalidCase)


def test_answer_of_complete_input_is_not_attached_to_previous_case():
    text = f"{EXAMPLE_INPUT}\n{SECOND_INPUT}\nOutput: {EXAMPLE_ANSWER}"
    _, second_case = parse_cases(text)
    assert isinstance(second_case, InvalidCase)


def test_ambiguity_does_not_hide_later_malformed_input():
    text = f"{EXAMPLE_INPUT}\n{DERIVATION}\nThen try this one.\n[7], [5], 3, 0.1"
    _, invalid_case = parse_cases(text)
    assert invalid_case.location.line == 7
    assert "incomplete or malformed" in invalid_case.error_message


@pytest.mark.parametrize(
    "template", UNSUPPORTED_INPUTS.values(), ids=UNSUPPORTED_INPUTS
)
@pytest.mark.parametrize(
    "preceding_text",
    ["", "Explanation: so.\n\n", "Take lr = 0.01:\n"],
    ids=["after input", "after explanation", "after title"],
)
def test_unsupported_input_is_error_or_ambiguity(template, preceding_text):
    unsupported_input = template.format(U=[7], V=[5], r=4, lr=0.01, reg=0.02)
    text = f"{OTHER_INPUT}\n{preceding_text}{unsupported_input}"
    first_case, *other_cases = parse_cases(text)
    assert first_case.input.r == 5

    # Only a misordered row, or text with most of the standard names, is certainly an
    # input. Its error message lists the standard names.
    if MISORDERED_INPUT in template or template.startswith(("U = ", "| U | V")):
        assert re.search("U, V, r, lr(,| and) reg", other_cases[-1].error_message)
    else:
        assert not other_cases
        assert collect_parse_messages(text).ambiguity_lines


@pytest.mark.parametrize(
    "case_text",
    [
        f"Input: {OTHER_INPUT}",
        OTHER_INPUT,
        "input:\n  U: [1]\n  V: [1]\n  r: 5\n  lr: 0.1\n  reg: 0",
    ],
    ids=["heading", "no heading", "yaml"],
)
def test_title_is_ambiguity_only_if_it_differs_from_next_case(case_text):
    (case,) = parse_cases(f"Tests with lr = 0.1\n\nExample with reg = 0\n{case_text}")
    assert case.input.reg == 0
    assert collect_parse_messages(f"Example with reg = 0\n{case_text}") == NO_MESSAGES
    for title in "Example with reg = 1", "Example with lr = 0.5, reg = 0":
        messages = collect_parse_messages(f"{title}\n{case_text}")
        assert messages == build_ambiguity_messages(line=1)


@pytest.mark.parametrize(
    ("text", "expected_line"),
    [
        pytest.param(f"name: kept\n{CASE_WITH_AMBIGUITY}", 3, id="before output"),
        pytest.param(
            f"name: kept\ninput: |\n  {EXAMPLE_INPUT}\n  Or with r = 5?",
            4,
            id="in block scalar",
        ),
        pytest.param(
            f"name: kept\ninput: {EXAMPLE_INPUT}\nExplanation: so\n{GRADIENTS}",
            4,
            id="after string input",
        ),
        pytest.param(
            f"name: kept\n{EXAMPLE_YAML}Explanation:\n\n{GRADIENTS}",
            11,
            id="after mapping input",
        ),
    ],
)
def test_ambiguity_in_yaml_preserves_case_name_and_line(text, expected_line):
    assert [case.name for case in parse_cases(text)] == ["kept"]
    assert collect_parse_messages(text) == build_ambiguity_messages(expected_line)


def test_ambiguity_warning_is_in_summary_and_json(workspace):
    workspace.write_file("cases/a.yaml", CASE_WITH_AMBIGUITY)
    expected_warning = (
        "The text at cases/a.yaml:2 resembles an input, but was not read as a case. "
        "To judge it, add a `---` line and then "
        "`input: U = ..., V = ..., r = ..., lr = ..., reg = ...`. "
        "If it is only a remark, start its line with `# `."
    )
    completed_process = workspace.run_command()
    assert completed_process.returncode == 0
    assert completed_process.stdout.splitlines()[-4] == f"Warning: {expected_warning}"
    assert workspace.judge_as_json()["notes"] == [expected_warning]


def test_ambiguity_in_unselected_case_causes_no_warning(workspace):
    workspace.write_file("cases/a.yaml", CASE_WITH_AMBIGUITY)
    assert workspace.judge_as_json("-k", "example-1")["notes"] == []


def test_ambiguity_does_not_prevent_copy(workspace):
    workspace.write_file("cases/a.yaml", CASE_WITH_AMBIGUITY)
    assert "Nothing was copied" not in workspace.run_command("copy").stdout


def test_many_ambiguities_share_one_truncated_warning(workspace):
    report = workspace.judge_as_json(cases=f"{CASE_WITH_AMBIGUITY}\n" * 50)
    assert get_verdicts(report) == ["AC"] * 50
    (warning,) = report["notes"]
    assert "case.yaml:8, cases/case.yaml:14 (and 47 more) resembles an input" in warning


@pytest.mark.parametrize(
    ("arguments", "location"),
    [
        pytest.param(["add", CASE_WITH_AMBIGUITY], "line 2", id="add"),
        pytest.param(["run", CASE_WITH_AMBIGUITY], "line 2", id="run"),
        pytest.param(["run", "--from=a.yaml"], "a.yaml:2", id="run from file"),
    ],
)
def test_add_and_run_accept_case_and_print_warning(workspace, arguments, location):
    workspace.write_file("a.yaml", CASE_WITH_AMBIGUITY)
    completed_process = workspace.run_command(*arguments)
    assert completed_process.returncode == 0
    assert EXAMPLE_ANSWER in completed_process.stdout
    assert (
        f"Warning: The text at {location} resembles an input"
        in completed_process.stdout
    )
