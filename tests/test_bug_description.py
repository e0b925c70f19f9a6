"""Tests the sentence that names the bug patterns in an inferred formula."""

import random
from itertools import combinations

import pytest
from bug_injection import (
    ALL_BUGS,
    SYMMETRIC_BUGS,
    V_ONLY_BUGS,
    build_buggy_solution,
    extract_clauses,
)
from diagnosis_support import (
    DOT_PRODUCT,
    V_FROM_NEW_U,
    assert_description_matches,
    assert_formula_matches,
    diagnose_solution,
)
from support import build_solution, build_symmetric_updates

NEGATED_ERROR = f"{DOT_PRODUCT} - r"
RECOMPUTED_ERROR = "(r - sum(x * y for x, y in zip(A, V)))"
THREE_EDITS = [{"error_sign": -1}, {"decay_scale": 2}, {"decay_rate": 1}]

# Each value has the `build_solution` arguments and the expected description.
DESCRIBED_BUGS = {
    "sequential_update": ({"new_v": V_FROM_NEW_U}, "V is updated from the new U"),
    "sequential_update_from_rounded_U": (
        {"new_v": "v + lr * (e * round(a, 4) - reg * v)"},
        "V is updated from the new U",
    ),
    "sequential_update_of_U": (
        {"statements": "U, V = V, U", "new_v": V_FROM_NEW_U, "result": "[B, A]"},
        "U is updated from the new V",
    ),
    "recomputed_error_and_sequential_update": (
        {"new_v": f"v + lr * ({RECOMPUTED_ERROR} * a - reg * v)"},
        "the error is recomputed from the new U; V is updated from the new U",
    ),
    "negated_error": ({"e": NEGATED_ERROR}, "the error term has the wrong sign"),
    "negated_error_in_V": (
        {"new_v": "v - lr * (e * u + reg * v)"},
        "in V's update, the error term has the wrong sign",
    ),
    "negated_step": (
        build_symmetric_updates("x - lr * (e * y - reg * x)"),
        "the entire step has the wrong sign",
    ),
    "missing_decay": (
        build_symmetric_updates("x + lr * e * y"),
        "the regularization term is missing",
    ),
    "missing_decay_and_sequential_update_in_wrong_format": (
        {
            "statements": "reg = 0",
            "new_v": V_FROM_NEW_U,
            "rounding": "x",
            "result": "A, B",
        },
        "the regularization term is missing; V is updated from the new U",
    ),
    "negated_decay": (
        {"e": NEGATED_ERROR, **build_symmetric_updates("x - lr * (e * y - reg * x)")},
        "the regularization term is added",
    ),
    "other_vector_decay": (
        build_symmetric_updates("x + lr * (e - reg) * y"),
        "the regularization term uses the other vector",
    ),
    "unscaled_decay": (
        build_symmetric_updates("x + lr * e * y - reg * x"),
        "the regularization term is not multiplied by lr",
    ),
    "decay_after_update": (
        build_symmetric_updates("(x + lr * e * y) * (1 - lr * reg)"),
        "the regularization term uses the updated value",
    ),
    "doubled_gradient": (
        build_symmetric_updates("x + 2 * lr * (e * y - reg * x)"),
        "the gradient is multiplied by 2",
    ),
    "swapped_rates": (
        {"statements": "lr, reg = reg, lr"},
        "lr and reg are swapped",
    ),
    "missing_old_value": (
        build_symmetric_updates("lr * (e * y - reg * x)"),
        "the original value is omitted",
    ),
    "last_product_prediction": (
        {"e": "r - U[-1] * V[-1]"},
        "the prediction uses only the last product",
    ),
    "mean_prediction": (
        {"e": f"r - {DOT_PRODUCT} / len(U)"},
        "the prediction is a mean instead of a sum",
    ),
    "elementwise_prediction": (
        build_symmetric_updates("x + lr * ((r - x * y) * y - reg * x)"),
        "the prediction is U[i] * V[i] instead of dot(U, V)",
    ),
    "swapped_result": ({"result": "[B, A]"}, "U' and V' are swapped in the result"),
    "missing_prediction_in_U": (
        {"new_u": "u + lr * (r * v - reg * u)"},
        "in U's update, r is used instead of e",
    ),
    "unscaled_error_term": (
        build_symmetric_updates("x + e * y - lr * reg * x"),
        "the error term is not multiplied by lr",
    ),
    "own_direction": (
        build_symmetric_updates("x + lr * (e - reg) * x"),
        "the error multiplies the vector that is being updated",
    ),
    "duplicated_vector": (
        {"result": "[B, B]"},
        "U' and V' are always equal",
    ),
    "unchanged": ({"result": "[U, V]"}, "U and V are returned unchanged"),
    "unchanged_V": ({"result": "[A, V]"}, "V is returned unchanged"),
    "doubled_decay": (
        build_symmetric_updates("x + lr * (e * y - 2 * reg * x)"),
        "the regularization term is multiplied by 2",
    ),
    "swapped_result_and_sequential_update": (
        {"new_v": V_FROM_NEW_U, "result": "[B, A]"},
        "U' and V' are swapped in the result; V is updated from the new U",
    ),
    "negated_decay_in_U": (
        {"new_u": "u + lr * (e * v + reg * u)"},
        "in U's update, the regularization term is added",
    ),
    "prediction_as_error": (
        {"e": DOT_PRODUCT},
        "the prediction is used as the error",
    ),
    "last_product_prediction_and_unknown_bug_in_V": (
        {"e": "r - U[-1] * V[-1]", "new_v": "v + lr * (e * u - 3 * reg * v)"},
        "the prediction uses only the last product",
    ),
    "sequential_update_and_unknown_bug_in_U": (
        {"new_u": "u + lr * (e * v - 3 * reg * u)", "new_v": V_FROM_NEW_U},
        "V is updated from the new U",
    ),
    "unused_reg": (
        {"new_u": "u + lr * e * v", "new_v": "v + 3 * lr * e * u"},
        "reg is never used",
    ),
    "unused_lr": ({"statements": "lr = 0.01"}, "lr is never used"),
    "unused_r_and_reg": (
        {"statements": "r, reg = 4, 0.02"},
        "r is never used; reg is never used",
    ),
    "other_old_value": (
        build_symmetric_updates("y + lr * (e * y - reg * x)"),
        "the step is added to the other vector",
    ),
    "three_bugs": (
        {
            "new_u": "u + lr * (2 * e * v - reg * u)",
            "new_v": f"v + lr * (2 * {RECOMPUTED_ERROR} * a - reg * v)",
        },
        "the gradient is multiplied by 2; the error is recomputed from the new U; "
        "V is updated from the new U",
    ),
}


def describe_injected_bugs(U_edits, V_edits):
    return diagnose_solution(build_buggy_solution(U_edits, V_edits)).hint


@pytest.mark.parametrize(
    ("fragments", "expected_description"), DESCRIBED_BUGS.values(), ids=DESCRIBED_BUGS
)
def test_known_bug_has_formula_and_description(fragments, expected_description):
    source = build_solution(**fragments)
    diagnosis = diagnose_solution(source)
    assert "; ".join(extract_clauses(diagnosis.hint)) == expected_description
    assert_formula_matches(source, diagnosis.formula)


@pytest.mark.parametrize(
    "update", ["lr * (x + e * y - reg * x)", "x + lr * (4 * e * y - 2 * reg * x)"]
)
def test_unknown_bug_has_formula_but_no_description(workspace, update):
    source = build_solution(**build_symmetric_updates(update))
    report = workspace.judge_as_json(source=source)
    assert report["formula"]
    assert report["hint"] is None


@pytest.mark.parametrize(
    "fragments",
    [
        {"e": NEGATED_ERROR, "new_v": "v + lr * (e * u - 3 * reg * v)"},
        {
            "new_u": "u + lr * (e * v + reg * u)",
            "new_v": "v + lr * (3 * e * u + reg * v)",
        },
        {"result": "[[0.0] * len(U)] * 2"},
    ],
    ids=["negated_error", "negated_decay", "all_zeros"],
)
def test_bug_with_uncertain_scope_is_not_described(fragments):
    """A bug is not attributed to one update if the other update may have it too."""
    diagnosis = diagnose_solution(build_solution(**fragments))
    assert diagnosis.formula
    assert diagnosis.hint is None


@pytest.mark.parametrize("clause", SYMMETRIC_BUGS | V_ONLY_BUGS)
def test_injected_bug_is_described_by_its_clause(clause):
    edit = ALL_BUGS[clause][0]
    U_edits = [edit] if clause in SYMMETRIC_BUGS else []
    description = describe_injected_bugs(U_edits, [edit])
    assert extract_clauses(description) == [clause]


@pytest.mark.parametrize(
    ("fragments", "expected_hint"),
    [
        (
            {"new_v": V_FROM_NEW_U},
            "Likely bug: V is updated from the new U; use the original U.",
        ),
        (
            {"new_v": V_FROM_NEW_U, "statements": "lr, reg = reg, lr"},
            "Likely bugs: lr and reg are swapped; V is updated from the new U.",
        ),
    ],
)
def test_only_single_bug_is_followed_by_its_fix(fragments, expected_hint):
    assert diagnose_solution(build_solution(**fragments)).hint == expected_hint


def test_bug_pairs_are_described_correctly():
    edits = [alternatives[0] for alternatives in SYMMETRIC_BUGS.values()]
    compatible_pairs = [
        (first, second)
        for first, second in combinations(edits, 2)
        if first.keys().isdisjoint(second)
    ]
    rng = random.Random(1)
    description_count = 0
    for first, second in rng.sample(compatible_pairs, 40):
        V_edits = rng.choice([[first, second], [first]])
        source = build_buggy_solution([first, second], V_edits)
        diagnosis = diagnose_solution(source)
        if diagnosis.formula and diagnosis.hint:
            assert_description_matches(source, diagnosis)
            description_count += 1
    assert description_count >= 36


def test_three_bugs_are_described():
    assert describe_injected_bugs(THREE_EDITS, THREE_EDITS).count(";") == 2


def test_four_bugs_are_not_described():
    four_edits = [*THREE_EDITS, {"old_value": 0}]
    assert describe_injected_bugs(four_edits, four_edits) is None


def test_second_update_can_have_fourth_bug():
    V_edits = [*THREE_EDITS, {"direction": "A"}]
    assert describe_injected_bugs(THREE_EDITS, V_edits).endswith("from the new U.")
