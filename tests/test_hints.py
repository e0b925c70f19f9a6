"""Tests the hints for wrong solutions that no formula fits."""

import re

import pytest
from diagnosis_support import (
    CONVERT_TO_FLOAT32,
    DOT_PRODUCT,
    V_FROM_NEW_U,
    compute_values,
    diagnose_solution,
)
from support import IMPORT_NUMPY, build_solution, build_symmetric_updates

from mfjudge.problem import Input


def build_array_result(array_expression):
    """Return a `result` that stores each new vector in an array, with its dtype.

    `array_expression` creates the array, and may use the input vector `old`.
    """
    store_values = "(lambda out: out.__setitem__(slice(None), new) or out.tolist())"
    return f"[{store_values}({array_expression}) for old, new in ((U, A), (V, B))]"


TWO_DECIMALS_HINT = "No returned value has more than 2 decimals"
INTEGER_ARRAY_HINT = "dtype=float"

# Each value has the `build_solution` arguments and a substring of the expected hint.
HINTED_BUGS = {
    "rounded_to_2_decimals": ({"rounding": "round(x, 2)"}, TWO_DECIMALS_HINT),
    "truncated_to_2_decimals": ({"rounding": "int(x * 100) / 100"}, TWO_DECIMALS_HINT),
    "error_and_result_rounded_to_2_decimals": (
        {"rounding": "round(x, 2)", "e": f"round(r - {DOT_PRODUCT}, 2)"},
        TWO_DECIMALS_HINT,
    ),
    "rounded_to_3_decimals_and_missing_decay": (
        {"rounding": "round(x, 3)", "statements": "reg = 0"},
        "more than 3 decimals",
    ),
    "truncated_to_int": ({"rounding": "int(x)"}, "value is an integer"),
    "int_array": ({"result": build_array_result("np.array(old)")}, INTEGER_ARRAY_HINT),
    "int_zeros_like": (
        {"result": build_array_result("np.zeros_like(old)"), "rounding": "x"},
        INTEGER_ARRAY_HINT,
    ),
    "int_matrix": (
        {"result": build_array_result("np.array([U, V])[0]")},
        INTEGER_ARRAY_HINT,
    ),
    "int_array_and_sequential_update": (
        {"result": build_array_result("np.array(old)"), "new_v": V_FROM_NEW_U},
        INTEGER_ARRAY_HINT,
    ),
    "only_index_0_updated": (
        {"result": "[A[:1] + U[1:], B[:1] + V[1:]]"},
        "V'[0] are always correct",
    ),
}
PRECISION_BUGS = {
    "truncated_result": {"rounding": "int(x * 10000) / 10000"},
    "relative_error_below_1_percent": {"rounding": "round(x + 0.009 * abs(x), 4)"},
    "floored_result": {"rounding": "math.floor(x * 10000) / 10000"},
    "half_added_before_truncation": {"rounding": "int(x * 1e4 + 0.5) / 1e4"},
    "double_rounding": {"rounding": "round(round(x, 6), 4)"},
    "4_significant_digits": {"rounding": "float(f'{x:.4g}')"},
    "rounded_error": {"e": f"round(r - {DOT_PRODUCT}, 4)"},
    "rounded_prediction": {"e": f"r - round({DOT_PRODUCT}, 2)"},
    "rounded_products": {"e": "r - sum(round(u * v, 4) for u, v in zip(U, V))"},
    "rounded_step": build_symmetric_updates("x + round(lr * (e * y - reg * x), 4)"),
    "rounded_input": {"statements": "U = [round(u, 4) for u in U]"},
    "float32_arithmetic": {
        "statements": CONVERT_TO_FLOAT32,
        "rounding": "float(np.round(x, 4))",
    },
    "float32_result": {"rounding": "round(float(np.float32(x)), 4)"},
    **{
        f"float32_{name}": {"statements": f"{name} = np.float32({name}).tolist()"}
        for name in Input._fields
    },
}
WRONG_ERROR_BUGS = {
    "clipped_error": {"e": f"max(-5, min(5, r - {DOT_PRODUCT}))"},
    "prediction_clipped_to_5": {"e": f"r - min(5, {DOT_PRODUCT})"},
    "nonnegative_prediction": {"e": f"r - max(0, {DOT_PRODUCT})"},
    "deduplicated_products": {"e": "r - sum({u * v for u, v in zip(U, V)})"},
    "truncated_rating": {"statements": "r = int(r)"},
    "absolute_rating": {"statements": "r = abs(r)"},
    "last_product_dropped_for_odd_k": {
        "e": "r - sum(U[i] * V[i] for i in range(len(U) // 2 * 2))"
    },
    "absolute_error": {"e": f"abs(r - {DOT_PRODUCT})"},
    "cosine_prediction": {
        "preamble": IMPORT_NUMPY,
        "e": f"r - {DOT_PRODUCT} / np.linalg.norm(U) / np.linalg.norm(V)",
    },
    "zero_error_for_zero_rating": {"e": f"r and r - {DOT_PRODUCT}"},
}


@pytest.mark.parametrize(
    ("fragments", "expected_hint"), HINTED_BUGS.values(), ids=HINTED_BUGS
)
def test_value_pattern_has_hint_but_no_formula(fragments, expected_hint):
    diagnosis = diagnose_solution(build_solution(IMPORT_NUMPY, **fragments))
    assert diagnosis.formula is None
    assert expected_hint in diagnosis.hint


@pytest.mark.parametrize("fragments", PRECISION_BUGS.values(), ids=PRECISION_BUGS)
def test_precision_loss_has_hint_but_no_formula(fragments):
    diagnosis = diagnose_solution(build_solution(IMPORT_NUMPY, **fragments))
    assert diagnosis.formula is None
    assert "Every wrong value is close" in diagnosis.hint


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("fragments", WRONG_ERROR_BUGS.values(), ids=WRONG_ERROR_BUGS)
def test_hinted_error_reproduces_returned_values(fragments):
    diagnosis = diagnose_solution(build_solution(**fragments))
    case, call = diagnosis.failure.case, diagnosis.failure.call
    match = re.search(r"to e = (.*); expected e = (.*)\.", diagnosis.hint)
    actual_e, expected_e = match.groups()
    assert float(expected_e) == pytest.approx(case.reference.error)
    reproduced_values = compute_values(build_solution(e=actual_e), case.input)
    assert reproduced_values == pytest.approx(call.values, abs=1e-9)


def test_hinted_error_has_only_significant_digits(workspace):
    source = build_solution(e=f"abs(r - {DOT_PRODUCT}) + 1e-6")
    report = workspace.judge_as_json(source=source, cases="[1, 2], [3, 4], 4.1, 0.1, 0")
    assert report["hint"] == (
        "Both update formulas are correct, but e is wrong. In this case, your result "
        "corresponds to e = 6.9; expected e = -6.9."
    )
