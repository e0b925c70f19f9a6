"""Tests which returned values the comparison at 4 decimals accepts and rejects."""

import math
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import build_solution

from mfjudge.grader import grade_case
from mfjudge.models import CallResult, Case, Verdict
from mfjudge.problem import Input, compute_reference_answer


def compute_direct_update(U, V, r, lr, reg, sum_function=sum):
    """Return the flat result of the formula as the problem statement writes it."""
    e = r - sum_function(u * v for u, v in zip(U, V, strict=True))
    return [x + lr * (e * y - reg * x) for x, y in zip(U + V, V + U, strict=True)]


def compute_factored_update(U, V, r, lr, reg):
    """Return the flat result of an equivalent formula with other rounding errors."""
    step = lr * r - lr * np.dot(U[::-1], V[::-1])
    return [x * (1 - lr * reg) + step * y for x, y in zip(U + V, V + U, strict=True)]


UPDATE_FUNCTIONS = [
    compute_direct_update,
    compute_factored_update,
    partial(compute_direct_update, sum_function=math.fsum),
]
ROUNDING_FUNCTIONS = [
    lambda value: round(float(value), 4),
    lambda value: float(np.round(value, 4)),
    lambda value: math.floor(value * 1e4 + 0.5) / 1e4,
]

ONE_DECIMAL_NUMBERS = st.integers(-20, 20).map(lambda tenths: tenths / 10)
EXTREME_NUMBERS = (
    st.floats(-1e6, 1e6) | st.floats(-1e30, 1e30) | st.sampled_from([1e8, -1e8, 0.1])
)


@st.composite
def draw_input(draw, numbers):
    """Draw an Input whose U, V and r come from the strategy `numbers`."""
    element_pairs = draw(st.lists(st.tuples(numbers, numbers), min_size=1, max_size=6))
    U, V = map(list, zip(*element_pairs, strict=True))
    lr = draw(st.sampled_from([0.001, 0.01, 0.05, 0.1, 0.5, 3]))
    r = draw(numbers)
    reg = draw(st.sampled_from([0, 0.01, 0.1, 2]))
    return Input(U, V, r, lr, reg)


def grade_values(arguments, values):
    """Return the verdict of a call that returns `values` for `arguments`."""
    case = Case(arguments, compute_reference_answer(arguments))
    return grade_case(case, CallResult(values=values)).verdict


@settings(max_examples=600)
@given(draw_input(ONE_DECIMAL_NUMBERS) | draw_input(EXTREME_NUMBERS))
def test_correct_solution_is_never_rejected(arguments):
    for compute_update in UPDATE_FUNCTIONS:
        unrounded_values = compute_update(*arguments)
        assert grade_values(arguments, unrounded_values) in (Verdict.AC, Verdict.PE)
        for round_value in ROUNDING_FUNCTIONS:
            rounded_values = list(map(round_value, unrounded_values))
            assert grade_values(arguments, rounded_values) is Verdict.AC


@settings(max_examples=600)
@given(
    arguments=draw_input(ONE_DECIMAL_NUMBERS | st.floats(-10, 10)),
    index=st.integers(0, 11),
    offset=st.sampled_from([-1, 1]),
)
def test_wrong_last_digit_is_rejected_unless_tie(arguments, index, offset):
    U, V = ([Fraction(repr(value)) for value in vector] for vector in arguments[:2])
    scalars = [Fraction(repr(value)) for value in arguments[2:]]
    exact_values = compute_direct_update(U, V, *scalars)
    index %= len(exact_values)
    distance_from_tie = abs(exact_values[index] * 10**4 % 1 - Fraction(1, 2))
    assume(distance_from_tie > 1e-6)

    scaled_values = [round(value * 10**4) for value in exact_values]
    correct_values = [value / 10**4 for value in scaled_values]
    assert grade_values(arguments, correct_values) is Verdict.AC

    scaled_values[index] += offset
    wrong_values = [value / 10**4 for value in scaled_values]
    assert grade_values(arguments, wrong_values) is Verdict.WA


TIE_INPUT = "U = [0.7], V = [0.5], r = 5, lr = 0.05, reg = 0.1"
NEAR_TIE_INPUT = "U = [0.12345001], V = [0], r = 0, lr = 1, reg = 0"


@pytest.mark.parametrize(
    ("input_text", "expected", "actual", "expected_verdict"),
    [
        (TIE_INPUT, "[[0.8127], [0.6602]]", "[[0.8128], [0.6603]]", "AC"),
        (TIE_INPUT, "[[0.8128], [0.6603]]", "[[0.8127], [0.6602]]", "AC"),
        (TIE_INPUT, "[[0.8128], [0.6603]]", "[[0.8129], [0.6603]]", "WA"),
        (TIE_INPUT, "[[0.8126], [0.6603]]", "[[0.8126], [0.6603]]", "BAD"),
        (NEAR_TIE_INPUT, "[[0.1235], [0]]", "[[0.1235], [-0.0]]", "AC"),
        (NEAR_TIE_INPUT, "[[0.1235], [0]]", "[[0.1234], [0.0]]", "WA"),
        (NEAR_TIE_INPUT, "[[0.1234], [0]]", "[[0.1234], [0.0]]", "BAD"),
    ],
)
def test_only_tie_accepts_both_roundings(
    workspace, input_text, expected, actual, expected_verdict
):
    report = workspace.judge_as_json(
        source=build_solution(result=actual),
        cases=f"input: {input_text}\nexpected: {expected}",
    )
    assert report["verdict"] == expected_verdict
