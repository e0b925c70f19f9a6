"""Tests text that is pasted from a problem statement, a judge, a chat or a program."""

import pytest
from case_file_support import EXAMPLE_ARGUMENTS, EXAMPLE_ROW, WRONG_ANSWER
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EXAMPLE_ANSWER, EXAMPLE_INPUT, parse_cases

from mfjudge.models import Case, InvalidCase

MULTILINE_INPUT = "U = [0.5, 0.3]\nV = [0.4, 0.6]\nr = 4\nlr = 0.01\nreg = 0.02"
REVERSED_INPUT = "reg=0.02; LR=0.01; r=4; v=[0.4,0.6]; u=[0.5,0.3]"

# Each text in the next three tables contains exactly the example.
INPUT_NOTATIONS = {
    "named": EXAMPLE_INPUT,
    "reversed order": REVERSED_INPUT,
    "sentence": f"Take {EXAMPLE_INPUT.replace(', reg', ' and reg')}.",
    "sentence with other numbers": (
        "Pick U = [0.5, 0.3] (k = 2) and V = [0.4, 0.6]. Their product is 0.38 of 1. "
        "Let r = 4, lr = 0.01, which gives 2 steps, and reg = 0.02."
    ),
    "markdown heading": f"## {EXAMPLE_INPUT}",
    "number sign": f"Case # 1: {EXAMPLE_INPUT}",
    "slash separators": MULTILINE_INPUT.replace("\n", " / "),
    "bold arguments": "**" + MULTILINE_INPUT.replace("\n", "** and **") + "** here",
    "assignments": f"{MULTILINE_INPUT}\nprint(step(U=U, V=V, r=r, lr=lr, reg=reg))",
    "call": f"assert matrix_factorization_sgd_step({EXAMPLE_ROW}) == {EXAMPLE_ANSWER}",
    "call with keywords": "step([0.5, 0.3], [0.4, 0.6], r=4, lr=0.01, reg=0.02)",
    "call with tuples": "step((0.5, 0.3), (0.4, 0.6), 4, 0.01, 0.02)",
    "call with arrays": (
        "f(np.array([0.5, 0.3]), np.array([0.4, 0.6], dtype=float), 4, .01, .02)"
    ),
    "numbered call": f"Test 1 - step({EXAMPLE_ROW})\n2 - none",
    "named arrays": EXAMPLE_INPUT.replace("[", "np.array([").replace("]", "])"),
    "numpy scalars": (
        "U = [np.float64(0.5), np.float64(0.3)], V = array([0.4, 0.6]), "
        "r = np.int64(4), lr = np.float64(0.01), reg = 0.02"
    ),
    "dict": "c = {'U': [0.5, 0.3], 'V': [0.4, 0.6], 'r': 4, 'lr': 0.01, 'reg': 0.02}",
    "unlabeled row": EXAMPLE_ROW,
    "unlabeled lines": "[0.5,0.3]\n[0.4,0.6]\n4\n0.01\n0.02",
    "table row": f"| [0.5, 0.3] | [0.4, 0.6] | 4 | 0.01 | 0.02 | {EXAMPLE_ANSWER} |",
    "table with extra column": (
        "| U | V | r | lr | reg | e |\n"
        "| [0.5, 0.3] | [0.4, 0.6] | 4 | 0.01 | 0.02 | 3.62 |"
    ),
}
INPUTS_WITH_ANSWERS = {
    "judge report": (
        "Wrong Answer\nInput\n"
        + MULTILINE_INPUT.replace(" = ", " =\n")
        + f"\nStdout\nU = [1, 2]\nOutput\n{WRONG_ANSWER}\nExpected\n{EXAMPLE_ANSWER}"
    ),
    "expected and got": (
        f"Input: {EXAMPLE_INPUT}\nExpected: {EXAMPLE_ANSWER}\nGot: {WRONG_ANSWER}"
    ),
    "output None": (
        f"Input: {EXAMPLE_INPUT}\nYour Output: None\nExpected Output: {EXAMPLE_ANSWER}"
    ),
    "one-line report": (
        f"FAILED: {EXAMPLE_INPUT}: got {WRONG_ANSWER}, expected {EXAMPLE_ANSWER}"
    ),
    "output and correct": (
        f"{EXAMPLE_INPUT}\nOutput: {WRONG_ANSWER}\nCorrect: {EXAMPLE_ANSWER}"
    ),
    "chat reply": (
        "Sure! Here's one:\n\n### Input\n"
        "- **U**: `[0.5, 0.3]`\n- **V**: `[0.4, 0.6]`\n"
        "- **r**: `4`\n- **lr**: `0.01`\n- **reg**: `0.02`\n\n"
        f"### Expected output\n```python\n{EXAMPLE_ANSWER}\n```\n"
        f"So it's {EXAMPLE_ANSWER}: e = 3.62"
    ),
}
INPUTS_WITH_OTHER_TEXT = {
    "repeated scalars": f"{EXAMPLE_INPUT}\nHere lr = 0.01, reg = 0.02",
    "repeated scalar with trailing zero": (
        f"Input: {EXAMPLE_INPUT}\nOutput: {EXAMPLE_ANSWER}\n"
        "Since reg = 0.020, both decay."
    ),
    "restated input": (
        f"{EXAMPLE_INPUT}\nUser: [0.5, 0.3]\nItem: [0.4, 0.6]\nRating: 4\n"
        "Learning rate: 0.01\nLambda: 0.02"
    ),
    "restated answer": (
        f"{EXAMPLE_INPUT}\nOutput: {EXAMPLE_ANSWER}\nNew user: [0.5144, 0.3217]\n"
        "New item: [0.418, 0.6107]\nPrediction: 0.38\nError: 3.62\nSteps: 1"
    ),
    "constraints": (
        f"{EXAMPLE_INPUT}\nr in [1, 5]\nlr > 0\nreg >= 0\nTime limit: 300 ms"
    ),
    "ranges": f"Ratings lie in [1, 5]\n{EXAMPLE_ROW}\nFactors: [-1, 1], in 2 rows",
    "unevaluated code": f"{MULTILINE_INPUT}\nU[0] = 2\nfor x in X: f(U, V, x, lr, reg)",
    "trailing comment": f"{EXAMPLE_INPUT} # or r = 5",
    "remark after dash": f"{EXAMPLE_INPUT} - the second example",
    "note with scalars": f"{EXAMPLE_ROW}\nNote: lr = 1, r = 2, reg = 3",
    "dot product": f"{EXAMPLE_INPUT}\nHere dot(U, V) = 0.38, or U @ V = 0.38.",
    "explanation with restated input": (
        f"{EXAMPLE_INPUT}\nExplanation: user = [0.5, 0.3], item = [0.4, 0.6], "
        "lambda = 0.02, learning rate = 0.01, rating = 4"
    ),
    "explanation with restated answer": (
        f"{EXAMPLE_INPUT}\nOutput: {EXAMPLE_ANSWER}\nExplanation:\n"
        "new U = [0.5144, 0.3217]\nnew V = [0.418, 0.6107]\ndot = 0.38\ne = 3.62\nk = 2"
    ),
    "explanation with result and input": (
        f"Input: {EXAMPLE_INPUT}\nExplanation:\n"
        "- With r = 4, lr = 0.01, reg = 0.02 "
        "we get U = [0.5144, 0.3217] and V = [0.418, 0.6107]\n"
        f"- for this input: {EXAMPLE_INPUT}"
    ),
    "derivation with labels": (
        f"{EXAMPLE_INPUT}\nExplanation: r = 4, e = 3.62, step = 0.0362, "
        "U_new = [0.5144, 0.3217], V_new = [0.418, 0.6107]"
    ),
    "derivation with deltas": (
        f"{EXAMPLE_INPUT}\nExplanation:\n\nWith lr = 0.01, reg = 0.02 and r = 4:\n"
        "Pull on U = [0.0144, 0.0217]\nPull on V = [0.018, 0.0107]"
    ),
    "derivation with five values": (
        f"{EXAMPLE_INPUT}\nExplanation: r = 4, lr = 0.01, so U = [1], V = [2], step = 3"
    ),
    "derivation with numbered steps": (
        f"{EXAMPLE_INPUT}\nExplanation:\nStep 1: r = 4\nStep 2: take lr = 1\n"
        "Step 3: so U = [1], V = [2]"
    ),
    "derivation with expressions": (
        f"{EXAMPLE_ROW}\n"
        "Explanation: Given U = [0.5, 0.3], V = [0.4, 0.6], r = 4, lr = 0.01:\n"
        "1. dot([0.5, 0.3], [0.4, 0.6]) = 0.38, so e = 3.62\n"
        "2. U = [0.5, 0.3] + 0.01 * (3.62 * [0.4, 0.6] - 0.02 * [0.5, 0.3])"
    ),
}
VALID_TEXTS = INPUT_NOTATIONS | INPUTS_WITH_ANSWERS | INPUTS_WITH_OTHER_TEXT

# Each value is the text, and a part of the error message of its last case.
INCOMPLETE_INPUTS = {
    "three arguments": (
        f"{EXAMPLE_INPUT}\nNext: U = [1], V = [2], r = 4",
        "missing `lr`, `reg`",
    ),
    "three arguments with new r": (
        f"{EXAMPLE_INPUT}\nNow try U = [0.5, 0.3], V = [0.4, 0.6] and r = 5",
        "missing `lr`",
    ),
    "three arguments with swapped vectors": (
        f"{EXAMPLE_INPUT}\nU = [0.4, 0.6], V = [0.5, 0.3], r = 4",
        "missing `lr`",
    ),
    "four arguments after explanation": (
        f"{EXAMPLE_INPUT}\nExplanation: e\n\nU = [1], V = [2], r = 5, lr = 1",
        "missing `reg`",
    ),
    "misspelled argument": (
        f"{EXAMPLE_INPUT}\nU = [1], V = [2], rr = 4, lr = 0.01, reg = 0.02",
        "unknown labels",
    ),
    "short row": (f"{EXAMPLE_ROW}\n[1], [2], 3, 0.1", "expected 5"),
    "short row after explanation": (
        f"{EXAMPLE_INPUT}\nExplanation: so.\n[1], [2], 3, 0.1",
        "incomplete or malformed",
    ),
    "row with typo after explanation": (
        f"{EXAMPLE_INPUT}\nExplanation: so.\n[1]x [2], 3, 0.1, 0",
        "incomplete or malformed",
    ),
    "unclosed U": (
        f"{EXAMPLE_ROW}\nstep([1, 2, [3, 4], 5, 0.1, 0)",
        "incomplete or malformed",
    ),
    "unclosed V": (
        f"{EXAMPLE_ROW}\nstep([1, 2], [3, 4, 5, 0.1, 0)",
        "incomplete or malformed",
    ),
}
INVALID_VALUES = {
    "decimal comma in row": (EXAMPLE_ROW.replace("0.01", "0,01"), "expected 5"),
    "product": (
        EXAMPLE_INPUT.replace("r = 4", "r = 4 * 2"),
        "`4 * 2` is an expression",
    ),
    "fraction": (EXAMPLE_INPUT.replace("r = 4", "r = 1/2"), "`1/2` is an expression"),
    "latex times": (
        EXAMPLE_INPUT.replace("0.02", r"2 \times 10^{-2}"),
        "is an expression",
    ),
    "latex cdot": (EXAMPLE_ROW.replace("0.02", r"2 \cdot 10^{-2}"), "is an expression"),
    "thousands separator": (
        EXAMPLE_INPUT.replace("r = 4", "r = 4 000"),
        "`4 000` is not a number",
    ),
    "list repetition": (
        EXAMPLE_INPUT.replace("[0.5, 0.3]", "[0.5, 0.3] * 2"),
        "is an expression",
    ),
    "list repetition in call": (
        f"{EXAMPLE_ROW}\nstep([0.1]*2, [0.2]*2, 5, 0.1, 0)",
        "`[0.1]*2` is an expression",
    ),
    "scaled array in call": (
        f"{EXAMPLE_ROW}\nstep(2 * np.array([1]), [2], 5, 0.1, 0)",
        "is an expression",
    ),
    "nested list": (
        EXAMPLE_INPUT.replace("[0.5, 0.3]", "[[0.5, 0.3]]"),
        "U must be a list",
    ),
    **{
        f"U = {expression}": (
            EXAMPLE_INPUT.replace("[0.5, 0.3]", expression),
            f"`{expression}` is an expression",
        )
        for expression in (
            "[0.1] * k",
            "np.array([1, 2]) * 0.1",
            "np.zeros(2)",
            "[1, 2] - [3, 4]",
        )
    },
    **{
        f"reg = {value}": (EXAMPLE_INPUT.replace("0.02", value), f"`{value}` is ")
        for value in ("10 ** (-3)", "1 - decay", "1/k", "2%", "1:30", "float(2)")
    },
}
INVALID_ANSWERS = {
    "answer without input": (
        f"{EXAMPLE_INPUT}\n{EXAMPLE_ANSWER}\nuser = [1], item = [2]\n{WRONG_ANSWER}",
        "`input` is missing",
    ),
    "wrong expected with correct output": (
        f"{EXAMPLE_INPUT}\nExpected: {WRONG_ANSWER}\nOutput: {EXAMPLE_ANSWER}",
        "`expected` is wrong",
    ),
    "wrong unlabeled answer": (
        f"{EXAMPLE_INPUT}\n{WRONG_ANSWER}",
        "`expected` is wrong",
    ),
    "single answer vector": (
        f"{EXAMPLE_INPUT}\nOutput: [0.5144, 0.3217]",
        "a list of two lists",
    ),
}
INVALID_TEXTS = INCOMPLETE_INPUTS | INVALID_VALUES | INVALID_ANSWERS

HEADINGS = st.sampled_from(
    ["", "Input: ", "input: ", "Sample Input:\n", "3. Input: ", "### Test 4\n", "- "]
) | st.from_regex(r"[A-Z][a-z]{2,8}( [a-z1-9]{1,6})?[:.]?[ \n]", fullmatch=True)
EXAMPLE_NOTATIONS = st.sampled_from(
    [EXAMPLE_INPUT, MULTILINE_INPUT, EXAMPLE_ROW, f"f({EXAMPLE_ROW})", REVERSED_INPUT]
)
PROSE_FRAGMENTS = st.sampled_from(
    [
        *["the", "input", "output", "is", "case", "e = 5", "so:", "and", "[sic"],
        *["-", "---", "**", "Note:", "Example"],
        *["\n", "\n\n", "\n  ", "\nExplanation: ", "\nExplanation: r = 1, lr = 2 "],
    ]
)
PROSE = st.lists(PROSE_FRAGMENTS, max_size=8).map(" ".join)


@pytest.mark.parametrize("text", VALID_TEXTS.values(), ids=VALID_TEXTS)
def test_pasted_text_is_parsed_as_one_case(text):
    (case,) = parse_cases(text)
    # Unlike ==, repr distinguishes 4 from 4.0.
    assert repr(case.input) == repr(EXAMPLE_ARGUMENTS)


@pytest.mark.parametrize(
    ("text", "expected_message"), INVALID_TEXTS.values(), ids=INVALID_TEXTS
)
def test_malformed_text_is_invalid_case(text, expected_message):
    last_case = parse_cases(text)[-1]
    assert expected_message in last_case.error_message


@pytest.mark.parametrize(
    "number_template",
    ["{}. ", "{}) ", "{}, ", "| {} | ", "{}\n"],
    ids=["period", "parenthesis", "comma", "table cell", "own line"],
)
def test_short_row_does_not_consume_next_row_number(number_template):
    short_row = number_template.format(1) + "[1], [2], 3, 0.1"
    complete_row = number_template.format(2) + EXAMPLE_ROW
    invalid_case, valid_case = parse_cases(f"{short_row}\n{complete_row}")
    assert "incomplete or malformed" in invalid_case.error_message
    assert valid_case.input.reg == 0.02


@pytest.mark.parametrize(
    "incomplete_input",
    ["[1], [2], 3, 1", "U = [1], V = [2], r = 3, lr = 1"],
    ids=["unlabeled", "named"],
)
def test_answer_of_incomplete_input_is_not_attached_to_previous_case(incomplete_input):
    text = f"{EXAMPLE_INPUT}\n{incomplete_input}\nOutput: {WRONG_ANSWER}"
    first_case, second_case = parse_cases(text)
    assert isinstance(first_case, Case)
    assert isinstance(second_case, InvalidCase)


@pytest.mark.parametrize(
    "row_template",
    [
        "| {number} | [1, 0] | [0, 1] | 5 | 0.1 | 0 | [1.0, {value}] | [0.5, 1.0] |",
        "| {number} | [1, 0] | [0, 1] | 5 | 0.1 | 0 | 5 "
        "| [1.0, {value}] | [0.5, 1.0] | 3 |",
        '"[1,0]","[0,1]",5,0.1,0,"[1.0,{value}]","[0.5,1.0]"',
        "{number}\t[1, 0]\t[0, 1]\t5\t0.1\t0\t[1.0, {value}]\t[0.5, 1.0]",
    ],
    ids=["markdown", "markdown with extra columns", "csv", "tsv"],
)
def test_two_vector_columns_after_input_are_answer(row_template):
    rows = [
        row_template.format(number=number, value=value)
        for number, value in enumerate([0.5, 0.6, 0.5], 1)
    ]
    text = "\n".join(["U,V,r,lr,reg,U',V'", *rows])
    first_case, invalid_case, last_case = parse_cases(text)
    assert first_case.expected_values == [1, 0.5, 0.5, 1]
    assert "`expected` is wrong" in invalid_case.error_message
    assert last_case.expected_values == [1, 0.5, 0.5, 1]


def test_own_report_is_parsed_as_its_case(workspace):
    workspace.write_file(
        "solution.py",
        "def matrix_factorization_sgd_step(U, V, r, lr, reg):\n    return [U, V]",
    )
    for arguments in ["-k", "example-2"], ["run", "-k", "example-2"]:
        report_text = workspace.run_command(*arguments).stdout
        (case,) = parse_cases(report_text)
        assert case.input.U == [0.5, 0.3]


@settings(max_examples=500)
@given(st.lists(st.tuples(HEADINGS, EXAMPLE_NOTATIONS, PROSE), min_size=1, max_size=4))
def test_every_input_is_parsed_unless_error_is_reported(sections):
    text, expected_inputs = "", []
    for number, (heading, notation, prose) in enumerate(sections, 1):
        unique_value = f"0.3{number}"
        text += f"{heading}{notation.replace('0.3', unique_value)}\n{prose}\n"
        expected_inputs.append(EXAMPLE_ARGUMENTS._replace(U=[0.5, float(unique_value)]))
    cases = parse_cases(text)
    if not any(isinstance(case, InvalidCase) for case in cases):
        assert [case.input for case in cases] == expected_inputs
