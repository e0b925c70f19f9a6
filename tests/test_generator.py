"""Tests the seeded generator of random cases."""

from itertools import islice

import numpy as np
import pytest

from mfjudge.search.generator import generate_cases


@pytest.fixture(scope="module")
def cases():
    """The first 3,000 cases for seed 1."""
    return list(islice(generate_cases(1), 3000))


def test_products_fit_in_int64(cases):
    for case in cases:
        U, V, r, lr, _ = case.input
        error_magnitude = abs(r) + sum(abs(u * v) for u, v in zip(U, V, strict=True))
        max_element = max(map(abs, U + V))
        assert max(1, lr) * error_magnitude * max_element <= 2**62


def test_cases_are_well_conditioned(cases):
    assert all(case.reference.is_well_conditioned() for case in cases)


def test_vector_lengths_have_documented_distribution(cases):
    lengths = sorted(len(case.input.U) for case in cases)
    assert lengths[2400] < 9
    assert lengths[-4] <= 1024 < lengths[-3]
    assert lengths[-1] <= 4200


def test_vectors_have_int_float_and_mixed_elements(cases):
    type_sets = {frozenset(map(type, case.input.U)) for case in cases}
    assert type_sets == {frozenset([int]), frozenset([float]), frozenset([int, float])}


@pytest.mark.parametrize(
    ("argument_name", "min_exponent", "max_exponent"),
    [("U", -6, 6), ("r", -4, 9), ("lr", -10, 4), ("reg", -8, 5)],
)
def test_magnitudes_span_documented_range(
    cases, argument_name, min_exponent, max_exponent
):
    values = [getattr(case.input, argument_name) for case in cases]
    magnitudes = [np.max(np.abs(value)) for value in values]
    assert 10 ** (max_exponent - 1) < max(magnitudes) < 3 * 10**max_exponent
    tiny_count = sum(0 < magnitude < 10**min_exponent for magnitude in magnitudes)
    assert tiny_count > 20


def test_seed_gives_same_inputs_on_every_platform(cases):
    inputs = [case.input for case in cases[:1000]]
    expected = "Input(U=[2, -1, 0], V=[0.6923, 0.0105, 0], r=4, lr=0.02, reg=0.001)"
    assert repr(inputs[2]) == expected
    assert len(set(inputs[-1].U)) > 12
    assert len({arguments.compute_key() for arguments in inputs}) == 1000
