"""Tests the float64 error bounds of the reference answer."""

import pytest

from mfjudge.problem import Input, compute_reference_answer


@pytest.mark.parametrize("k", [1, 1000])
def test_error_bounds_match_documented_formula(k):
    arguments = Input(U=[3.0] * k, V=[-5.0] * k, r=-7, lr=0.5, reg=2)
    error_bounds = compute_reference_answer(arguments).error_bounds
    own_factor = 8 + 12  # This is 8 + 12 * lr * reg.
    other_factor = (k + 14) * 0.5 * (7 + 15 * k)
    assert error_bounds[0] * 2**53 == pytest.approx(own_factor * 3 + other_factor * 5)
    assert error_bounds[k] * 2**53 == pytest.approx(own_factor * 5 + other_factor * 3)


@pytest.mark.parametrize(
    ("input_text", "expected_verdict"),
    [
        ("U = [1e8, 1e8], V = [1e8, -1e8], r = 5, lr = 0.1, reg = 0", "BAD"),
        ("U = [1e4, 1e4], V = [1e4, -1e4], r = 5, lr = 0.1, reg = 0", "BAD"),
        ("U = [4e3, 4e3], V = [4e3, -4e3], r = 5, lr = 0.1, reg = 0", "AC"),
        ("U = [1e8, 1e8], V = [1e8, 1e8], r = 5, lr = 0.1, reg = 0", "AC"),
        # The relative error bounds are about 7e-13 and 1.8e-12. The limit is 1e-12.
        ("U = [1e8, 1e8], V = [1e8, -0.995e8], r = 5, lr = 0.1, reg = 0", "AC"),
        ("U = [1e8, 1e8], V = [1e8, -0.998e8], r = 5, lr = 0.1, reg = 0", "BAD"),
    ],
)
def test_ill_conditioned_case_is_invalid(workspace, input_text, expected_verdict):
    (case,) = workspace.judge_as_json(cases=input_text)["cases"]
    assert case["verdict"] == expected_verdict
    assert ("ill-conditioned" in case["message"]) == (expected_verdict == "BAD")
