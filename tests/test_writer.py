"""Tests the YAML format in which cases are saved."""

import yaml
from hypothesis import assume, given
from hypothesis import strategies as st
from support import parse_cases

from mfjudge.cases.writer import format_case
from mfjudge.models import Case
from mfjudge.problem import Input, compute_reference_answer, find_constraint_violation

POSITIVE_NUMBERS = st.integers(1, 10**20) | st.floats(1e-300, 1e40)
NEGATIVE_NUMBERS = POSITIVE_NUMBERS.map(lambda number: -number)
NUMBERS = POSITIVE_NUMBERS | NEGATIVE_NUMBERS | st.sampled_from([0, 0.0, -0.0])


@given(
    element_pairs=st.lists(st.tuples(NUMBERS, NUMBERS), min_size=1),
    r=NUMBERS,
    lr=POSITIVE_NUMBERS,
    reg=POSITIVE_NUMBERS,
    name=st.text(min_size=1),
)
def test_formatted_case_round_trips(element_pairs, r, lr, reg, name):
    U, V = map(list, zip(*element_pairs, strict=True))
    arguments = Input(U, V, r, lr, reg)
    assume(not find_constraint_violation(arguments))
    reference = compute_reference_answer(arguments)
    assume(reference.is_well_conditioned())

    case_text = format_case(Case(arguments, reference, name))
    (parsed_case,) = parse_cases(case_text)
    # Unlike `==`, repr distinguishes 1 from 1.0, and 0.0 from -0.0.
    assert repr(parsed_case.input) == repr(arguments)
    assert parsed_case.name == name
    assert yaml.safe_load(case_text)["input"] == arguments._asdict()
