"""Tests whether values after an explanation are a new input or a derivation."""

import pytest
from case_file_generator import SENTENCE_INPUTS
from case_file_support import NO_MESSAGES
from support import (
    EXAMPLE_ANSWER,
    EXAMPLE_INPUT,
    EXAMPLE_YAML,
    collect_parse_messages,
    parse_cases,
)

from mfjudge.models import Case

SECOND_ARGUMENTS = {"U": [1], "V": [2], "r": 3, "lr": 0.1, "reg": 0}
RESULT_SENTENCE = (
    "With r = 4, lr = 0.01 and reg = 0.02 we get U = [5, 3] and V = [4, 6]."
)
DERIVATIONS = {
    "repeated scalars": RESULT_SENTENCE,
    "expressions": (
        "With r = 4, lr = 0.01, and lr * reg = 2e-4 we get U = [5] + d, V = [4] + d"
    ),
    "repeated vectors": (
        "With U = [0.5, 0.3] and V = [0.4, 0.6] it is 0.38, so r = 4 gives 3.62 and "
        "lr = 0.01 a small step. Want more, such as reg = 0?"
    ),
}


@pytest.mark.parametrize(
    "heading",
    ["Input:", "Sample Input:", "2. Input:", "Input 2\n", "**Case #2**", ""],
    ids=["input", "sample input", "numbered", "own line", "bold", "no heading"],
)
@pytest.mark.parametrize(
    "explanation",
    ["It is 3.", "so:\n- lr = 1, r = 2, reg = 3"],
    ids=["prose", "named scalars"],
)
def test_input_after_explanation_is_parsed_and_validated(heading, explanation):
    second_input = EXAMPLE_INPUT.replace("r = 4", "r = 5")
    second_input_line = f"{heading} {second_input}".lstrip()
    valid_case, invalid_case = parse_cases(
        f"Input: {EXAMPLE_INPUT}\nOutput: {EXAMPLE_ANSWER}\n"
        f"Explanation: {explanation}\n\n"
        f"{second_input_line}\nSample Output: {EXAMPLE_ANSWER}"
    )
    assert isinstance(valid_case, Case)
    assert "`expected` is wrong" in invalid_case.error_message


@pytest.mark.parametrize(
    "sentence_template", SENTENCE_INPUTS.values(), ids=SENTENCE_INPUTS
)
@pytest.mark.parametrize(
    "explanation", ["the error is 3.62.", RESULT_SENTENCE], ids=["prose", "derivation"]
)
@pytest.mark.parametrize(
    "first_case_text",
    [EXAMPLE_INPUT, f"Input: {EXAMPLE_INPUT}\nOutput: {EXAMPLE_ANSWER}"],
    ids=["input only", "input and output"],
)
@pytest.mark.parametrize(
    "answer_heading",
    ["Output: ", "Expected: ", ""],
    ids=["output", "expected", "unlabeled"],
)
def test_sentence_input_is_case_with_own_answer(
    first_case_text, explanation, sentence_template, answer_heading
):
    sentence = sentence_template.format(**SECOND_ARGUMENTS)
    text = (
        f"{first_case_text}\nExplanation: {explanation}\n\n"
        f"{sentence}\n{answer_heading}[[1.2], [2.1]]"
    )
    assert [case.input.r for case in parse_cases(text)] == [4, 3]
    assert collect_parse_messages(text) == NO_MESSAGES

    text_with_wrong_answer = text.replace("2.1", "9")
    _, invalid_case = parse_cases(text_with_wrong_answer)
    assert "`expected` is wrong" in invalid_case.error_message


@pytest.mark.parametrize("derivation", DERIVATIONS.values(), ids=DERIVATIONS)
@pytest.mark.parametrize(
    "case_text",
    [f"{EXAMPLE_INPUT}\n", f"Try it:\n```yaml\n{EXAMPLE_YAML}```\n"],
    ids=["pasted", "fenced yaml"],
)
def test_derivation_is_not_parsed_as_case(case_text, derivation):
    text = f"{case_text}Explanation: so.\n{derivation}"
    assert len(parse_cases(text)) == 1
    assert collect_parse_messages(text) == NO_MESSAGES


def test_sentence_does_not_consume_values_of_next_input():
    cases = parse_cases(
        f"{EXAMPLE_INPUT}\n"
        "Explanation: U = [5, 3] and V = [4, 6] result.\n"
        "reg=0; lr=0.1; r=3; v=[2]; u=[1]"
    )
    assert cases[1].input._asdict() == SECOND_ARGUMENTS


@pytest.mark.parametrize(
    "case_text", [EXAMPLE_YAML, f"Input: {EXAMPLE_INPUT}\n"], ids=["yaml", "pasted"]
)
def test_sentence_input_preserves_name_of_previous_case(case_text):
    sentence = SENTENCE_INPUTS["vectors first"].format(**SECOND_ARGUMENTS)
    mixed_text = f"name: kept\n{case_text}Explanation: so.\n{sentence}"
    assert [case.name for case in parse_cases(mixed_text)] == ["kept", "case #2"]

    valid_yaml = f"name: kept\nid: 1\n{case_text}explanation: {sentence}"
    assert [case.name for case in parse_cases(valid_yaml)] == ["kept"]
