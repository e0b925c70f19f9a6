"""Evaluates an update rule on many inputs at once, and compares it with samples."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mfjudge.diagnosis.sampler import Sample
from mfjudge.diagnosis.terms import (
    NEW_V_FACTORS,
    RUNNING_DOT_PRODUCT,
    Polynomial,
    UpdateRule,
    uses_any_factor,
)
from mfjudge.problem import ROUNDING_TOLERANCE, UNIT_ROUNDOFF, Input

type Array = NDArray[np.float64]
# A batch maps each of BATCH_VARIABLES to its values in several samples with the same k.
# Each sample is a column, so `U[0]` and `U[1:]` apply to all the samples at once.
type Batch = dict[str, Array]

BATCH_VARIABLES = *Input._fields, "U_new", "V_new"
INT64_LIMIT = 2**63


class Evaluator:
    """Evaluates factors and polynomials at every index of every sample in a batch."""

    def __init__(self, batch: Batch, e: Polynomial) -> None:
        """`e` is the polynomial that gives the variable `e` its value."""
        k = len(batch["U"])
        self.variables: dict[str, Any] = {
            **batch,
            "k": np.float64(k),
            "i": np.arange(k),
            "sum": lambda vector: np.sum(vector, axis=0),
            "dot": lambda left, right: np.sum(left * right, axis=0),
        }
        self._zeros = np.zeros_like(batch["U"])
        self.variables["e"] = self.evaluate_polynomial(e)

    def evaluate_factor(self, factor: str) -> Array:
        """Return the value of the expression `factor` for each index and sample."""
        if factor == RUNNING_DOT_PRODUCT:  # An array `i` cannot be a slice bound.
            products: Array = self.variables["U"] * self.variables["V"]
            return np.cumsum(products, axis=0)
        value: Array = eval(factor, self.variables)
        return self._zeros + value  # This broadcasts a scalar to every index.

    def evaluate_polynomial(self, polynomial: Polynomial) -> Array:
        """Return the value of `polynomial` for each index and sample."""
        total = self._zeros
        for term, coefficient in polynomial.items():
            powers = [
                self.evaluate_factor(factor) ** exponent for factor, exponent in term
            ]
            total = total + coefficient * np.prod(powers, axis=0)
        return total


def build_batches(samples: list[Sample]) -> list[Batch]:
    """Group `samples` by vector length, and convert each group to arrays."""
    rows_by_length = defaultdict(list)
    for case, values in samples:
        k = len(case.input.U)
        rows_by_length[k].append((*case.input, values[:k], values[k:]))
    batches = []
    for rows in rows_by_length.values():
        arrays = [np.array(column, float).T for column in zip(*rows, strict=True)]
        batches.append(dict(zip(BATCH_VARIABLES, arrays, strict=True)))
    return batches


def compute_new_vectors(
    rule: UpdateRule, batch: Batch, uses_returned_values: bool = False
) -> Batch:
    """Return `U_new` and `V_new` according to `rule`.

    If one update depends on the other, it uses the other's unrounded result or, with
    `uses_returned_values`, the rounded values that the solution returned.
    """
    evaluator = Evaluator(batch, rule.e)
    updates = [("U_new", rule.U_new), ("V_new", rule.V_new)]
    if uses_any_factor(rule.U_new, NEW_V_FACTORS):
        updates.reverse()
    new_vectors = {}
    for name, polynomial in updates:
        new_vectors[name] = evaluator.evaluate_polynomial(polynomial)
        if not uses_returned_values:
            evaluator.variables[name] = new_vectors[name]
    return new_vectors


def is_consistent_with_batch(rule: UpdateRule, batch: Batch) -> bool:
    """Return whether `rule` gives the returned values, within the tolerance."""
    actual = _stack_new_vectors(batch)
    magnitudes = _compute_magnitudes(rule, batch)
    error_bounds = 4 * (len(batch["U"]) + 14) * UNIT_ROUNDOFF * magnitudes
    tolerances = ROUNDING_TOLERANCE * 1.000001 + error_bounds
    # A wrong formula can grow faster than the correct one, and overflow NumPy's int64.
    is_integral = (batch["U"] % 1 == 0).all(axis=0) & (batch["V"] % 1 == 0).all(axis=0)
    unscaled_magnitudes = magnitudes / np.minimum(batch["lr"], 1)
    may_overflow = is_integral & (unscaled_magnitudes > INT64_LIMIT).any(axis=0)
    for uses_returned_values in False, True:
        new_vectors = compute_new_vectors(rule, batch, uses_returned_values)
        predicted = _stack_new_vectors(new_vectors)
        is_equal = (abs(predicted - actual) <= tolerances).all(axis=0)
        # After a division by zero, both results may be infinite or NaN.
        is_finite = np.isfinite(predicted).all(axis=0) | np.isfinite(actual).all(axis=0)
        if (is_equal | may_overflow | ~is_finite).all():
            return True
    return False


def _stack_new_vectors(batch: Batch) -> Array:
    """Concatenate `U_new` and `V_new` into one array of 2 * k rows."""
    return np.concatenate([batch["U_new"], batch["V_new"]])


def _compute_magnitudes(rule: UpdateRule, batch: Batch) -> Array:
    """Evaluate `rule` on absolute values, so that no terms cancel."""
    absolute_polynomials = [
        {term: abs(coefficient) for term, coefficient in polynomial.items()}
        for polynomial in rule
    ]
    absolute_batch = {name: abs(values) for name, values in batch.items()}
    new_vectors = compute_new_vectors(UpdateRule(*absolute_polynomials), absolute_batch)
    return _stack_new_vectors(new_vectors)
