"""Tests that the bundled cases reject subtle bugs, with no false diagnosis."""

import pytest
from diagnosis_support import (
    CONVERT_TO_FLOAT32,
    DOT_PRODUCT,
    V_FROM_NEW_U,
    diagnose_solution,
)
from support import IMPORT_NUMPY, build_solution, build_symmetric_updates

ABSOLUTE_ERROR = f"abs(r - {DOT_PRODUCT})"
DEFINE_INT32_WRAP = "wrap = lambda p: (p + 2**31) % 2**32 - 2**31 if p == int(p) else p"

# No formula or hint fits the solutions with these `build_solution` arguments.
UNDIAGNOSABLE_BUGS = {
    "wrong_error_and_missing_decay": {"statements": "reg = 0", "e": ABSOLUTE_ERROR},
    "wrong_error_and_sequential_update": {"e": ABSOLUTE_ERROR, "new_v": V_FROM_NEW_U},
    "doubled_lr_for_zero_reg": {"statements": "if reg == 0: lr *= 2"},
    "clipped_gradient": build_symmetric_updates(
        "x + lr * max(-1e4, min(1e4, e * y - reg * x))"
    ),
    "nonnegative_decay_factor": build_symmetric_updates(
        "x * max(0, 1 - lr * reg) + lr * e * y"
    ),
    "skipped_zeros": build_symmetric_updates("x + lr * (e * y - reg * x) if x else x"),
    "l1_regularization": build_symmetric_updates(
        "x + lr * (e * y - math.copysign(reg, x))"
    ),
    "nonnegative_result": {"rounding": "round(max(x, 0.0), 4)"},
    "clipped_result": {"rounding": "round(min(x, 1e6), 4)"},
    "small_result_zeroed": {"rounding": "round(x, 4) if abs(x) > 1e-4 else 0.0"},
    "relative_error_above_1_percent": {"rounding": "round(x + 0.011 * abs(x), 4)"},
    "placeholder_result": {
        "result": "[[0.0] * len(U), [r > 0 and 1.0 or 0.0] * len(U)]"
    },
    "integral_result_for_integral_input": {"result": "[list(map(abs, U)), V]"},
    "epsilon_added_to_result": {"rounding": "round(x + 1e-7, 4)"},
    "rounded_lr": {"statements": "lr = round(lr, 8)"},
    "clipped_lr": {"statements": "lr = min(lr, 1)"},
    "clipped_reg": {"statements": "reg = min(reg, 1)"},
    "default_replaces_zero_reg": {"statements": "reg = reg or 0.02"},
    "early_return_for_zero_rating": {"statements": "if not r: return [U, V]"},
    "early_return_for_zero_vector": {"statements": "if not any(U): return [U, V]"},
    "first_1000_products_only": {"e": "r - sum(u * v for u, v in zip(U[:1000], V))"},
    "missing_decay_in_one_branch": {"statements": "if reg < 1e-6: reg = 0"},
    "missing_decay_and_clipped_rating": {"statements": "reg = 0; r = min(r, 1e4)"},
    "cast_to_type_of_first_u": {"statements": "U = [type(U[0])(u) for u in U]"},
    "cast_to_type_of_first_v": {"statements": "V = [type(V[0])(v) for v in V]"},
    "cast_to_type_of_last_u": {"statements": "U = [type(U[-1])(u) for u in U]"},
    "int_result_for_integral_floats": {
        "rounding": "round(x, 4) if any(u % 1 or type(u) is int for u in U) else int(x)"
    },
    "int32_overflow": {
        "statements": DEFINE_INT32_WRAP,
        "e": "r - sum(wrap(u * v) for u, v in zip(U, V))",
    },
    "wrong_formula_in_float32": {
        "preamble": IMPORT_NUMPY,
        "statements": f"{CONVERT_TO_FLOAT32}; reg = -reg",
    },
    "wrong_formula_with_close_values": build_symmetric_updates(
        "x + lr * (e * y - reg * abs(x))"
    ),
}


@pytest.mark.parametrize(
    "fragments", UNDIAGNOSABLE_BUGS.values(), ids=UNDIAGNOSABLE_BUGS
)
def test_bug_is_rejected_without_formula_or_hint(fragments):
    diagnosis = diagnose_solution(build_solution(**fragments))
    assert diagnosis is not None
    assert diagnosis.formula is None
    assert diagnosis.hint is None


def test_flattened_result_for_k_1_is_rejected(workspace):
    source = build_solution(result="[A, B] if len(A) > 1 else A + B")
    assert workspace.judge_as_json(source=source)["verdict"] == "WA"
