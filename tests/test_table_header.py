"""Tests that a table header is checked against the order U, V, r, lr, reg."""

import pytest
from case_file_support import EXAMPLE_ARGUMENTS, EXAMPLE_ROW
from support import parse_cases

# The last three entries name arguments, but are prose and not headers.
ACCEPTED_HEADERS = {
    "synonyms": "| user | item | rating | learning rate | lambda |",
    "unknown names": "| P | Q | stars | alpha | beta | predicted rating | new U |",
    "leading id column": "user id,user vector,item vector,r,lr,reg",
    "quoted csv": '"U","V","r","lr","reg"',
    "comma within cell": "| U (user, k values) | V | r | lr | L2 |",
    "space-separated": "user vector item vector rating learning rate lambda",
    "sentence": "Given two vectors, U, V, and three scalars, r, lr, reg, take a step.",
    "formula": "# penalty: reg * (||U|| + ||V||)",
    "sentence in another order": (
        "With small lr, large reg, zero rating, long U, and short V."
    ),
}
MISORDERED_HEADERS = {
    "descriptions": "user vector,item vector,rating,the L2 weight,the learning rate",
    "unknown vector names": "P, Q, lr, lambda, rating",
    "space-separated": "U V eta lambda r",
    "markdown": "| U | V | rating (1-5) | L2 | alpha |",
    "aligned columns": "user_vec  item_vec  rating  lambda  alpha",
    "function signature": (
        "def step(U: list[float], V: list, r: float, reg: float, lr: float):"
    ),
}


@pytest.mark.parametrize("header", ACCEPTED_HEADERS.values(), ids=ACCEPTED_HEADERS)
def test_standard_order_header_or_prose_is_accepted(header):
    (case,) = parse_cases(f"{header}\n{EXAMPLE_ROW}")
    assert case.input == EXAMPLE_ARGUMENTS


@pytest.mark.parametrize("header", MISORDERED_HEADERS.values(), ids=MISORDERED_HEADERS)
def test_misordered_header_error_names_header_line(header):
    last_case = parse_cases(f"{header}\n{EXAMPLE_ROW}")[-1]
    assert (
        "the header on line 1 has a different column order" in last_case.error_message
    )


@pytest.mark.parametrize(
    "text",
    [
        f"| U | V | r | reg | lr |\n{EXAMPLE_ROW}",
        f"| U | V | k | r | lr | reg |\n{EXAMPLE_ROW} | 2",
    ],
    ids=["swapped columns", "inserted column"],
)
def test_misordered_header_error_states_standard_order(text):
    last_case = parse_cases(text)[-1]
    assert "expected U, V, r, lr, reg" in last_case.error_message


@pytest.mark.parametrize(
    "text",
    ["| [1] | [2] | 3 | 0.1 | 0 | 7 |", f"U, V, r, lr, reg, e\n{EXAMPLE_ROW}, 7"],
    ids=["no header", "comma-separated"],
)
def test_row_with_sixth_value_is_invalid(text):
    last_case = parse_cases(text)[-1]
    assert "expected 5" in last_case.error_message
