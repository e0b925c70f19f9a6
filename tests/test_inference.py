"""Tests the inference of the formula that a wrong solution computes."""

import math
from itertools import islice

import pytest
from diagnosis_support import (
    BUNDLED_CASES,
    assert_description_matches,
    assert_formula_matches,
    diagnose_solution,
)
from mutants import generate_mutants
from support import IMPORT_NUMPY, build_solution

from mfjudge.models import Formula


def test_infers_norm_in_regularization(workspace):
    source = build_solution(new_u="u + lr * (e * v - reg * math.hypot(*U))")
    formula = Formula(**workspace.judge_as_json(source=source)["formula"])
    assert formula.U_new.endswith("- lr*reg*dot(U, U)**0.5")
    assert_formula_matches(source, formula)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_infers_formula_that_overflows_int64():
    source = build_solution(IMPORT_NUMPY, e="(r - np.dot(U, V)) ** 2")
    assert (
        diagnose_solution(source).hint
        == "Likely bug: the error is squared; use e itself."
    )


def test_wrong_error_is_factored_out_of_updates(workspace):
    report = workspace.judge_as_json(source=build_solution(e="r - U[-1] * V[-1]"))
    assert Formula(**report["formula"]) == Formula(e="r - U[-1]*V[-1]")


def test_formula_must_fit_passing_cases(workspace):
    source = build_solution(statements="if r != 0.125: reg = 0")
    workspace.write_file("solution.py", source)
    failing_case = "[1], [2], 3, 0.1, 0.5\n"
    passing_case = "[1], [2], 0.125, 0.1, 0.5"
    assert workspace.judge_as_json(cases=failing_case)["formula"]
    assert not workspace.judge_as_json(cases=failing_case + passing_case)["formula"]


def test_formula_must_fit_validation_inputs(workspace):
    source = build_solution(statements="reg = 0; r = min(r, 1e4)")
    report = workspace.judge_as_json("-k", "example-2", source=source)
    assert report["formula"] is None


@pytest.mark.parametrize(
    ("extra_terms", "has_formula"),
    [
        pytest.param("lr * reg * v + lr * u + v", True, id="six_terms"),
        pytest.param("lr * reg * v + lr * u + v + lr * v", False, id="seven_terms"),
    ],
)
def test_update_has_at_most_six_terms(extra_terms, has_formula):
    source = build_solution(new_u=f"u + lr * (e * v - reg * u) + {extra_terms}")
    assert bool(diagnose_solution(source).formula) == has_formula


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(("edit_count", "min_formula_rate"), [(1, 0.95), (2, 0.85)])
def test_mutants_are_diagnosed_correctly(edit_count, min_formula_rate):
    """Most mutants get a formula, and no formula or description is false."""
    mutants = islice(generate_mutants(edit_count, seed=2), 170)
    diagnosis_count = formula_count = description_count = 0
    for source in dict.fromkeys(mutants):
        diagnosis = diagnose_solution(source, BUNDLED_CASES[:33])
        if diagnosis is None:
            continue
        diagnosis_count += 1
        if diagnosis.formula:
            assert_formula_matches(source, diagnosis.formula)
            formula_count += 1
        if diagnosis.formula and diagnosis.hint:
            assert_description_matches(source, diagnosis)
            description_count += 1
    assert diagnosis_count > 100
    assert description_count > 30
    assert formula_count >= math.ceil(min_formula_rate * diagnosis_count)
