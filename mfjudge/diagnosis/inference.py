"""Infers the update rule of a solution from the values that it returns."""

from collections import defaultdict

import numpy as np

from mfjudge.diagnosis.evaluator import (
    Array,
    Batch,
    Evaluator,
    build_batches,
    is_consistent_with_batch,
)
from mfjudge.diagnosis.regression import Regression
from mfjudge.diagnosis.sampler import SampleSet
from mfjudge.diagnosis.terms import (
    ALL_FACTORS,
    CORRECT_RULE,
    ERROR_FACTORS,
    INPUT_FACTORS,
    NEW_U_FACTORS,
    NEW_V_FACTORS,
    Polynomial,
    Term,
    UpdateRule,
    build_term,
    uses_any_factor,
)

MAX_SAMPLE_MAGNITUDE = 1e100  # The squares of larger values could overflow.


def infer_update_rule(samples: SampleSet) -> UpdateRule | None:
    """Return a short, incorrect rule that reproduces every sample, if one is found."""
    probe_values = [*sample.values for sample in samples.probes]
    if not all(abs(value) < MAX_SAMPLE_MAGNITUDE for value in probe_values):
        return None
    with np.errstate(all="ignore"):
        rule = _fit_shortest_rule(build_batches(samples.probes))
        if rule is None or rule == CORRECT_RULE:
            return None
        batches = build_batches(samples.all_samples)
        is_consistent = all(is_consistent_with_batch(rule, batch) for batch in batches)
    return rule if is_consistent else None


def _fit_shortest_rule(probes: list[Batch]) -> UpdateRule | None:
    """Fit rules with the correct e and with the solution's e; return the shorter."""
    U_new, V_new = _fit_updates(probes, CORRECT_RULE.e)
    fits = [(CORRECT_RULE.e, U_new, V_new)]
    actual_e = _extract_error(U_new or V_new or {})
    # A wrong e is easier to read on its own line than expanded in both updates.
    if actual_e and actual_e != CORRECT_RULE.e:
        actual_e = _simplify_error(probes, actual_e)
        fits.append((actual_e, *_fit_updates(probes, actual_e)))
    rules = [
        UpdateRule(e, U_new, V_new)
        for e, U_new, V_new in fits
        if U_new is not None and V_new is not None
    ]
    return min(rules, key=_compute_rule_cost, default=None)


def _fit_updates(
    probes: list[Batch], e: Polynomial
) -> tuple[Polynomial | None, Polynomial | None]:
    """Fit the polynomials of U_new and V_new. Each is None if no short one fits."""
    columns = _evaluate_all_factors(probes, e)

    def fit_update(
        target: str, correct_update: Polynomial, extra_factors: tuple[str, ...]
    ) -> Polynomial | None:
        """Fit the column `target` with products of the inputs and `extra_factors`.

        The search starts from `correct_update`, and returns None if it fails.
        """
        factors = {name: columns[name] for name in INPUT_FACTORS + extra_factors}
        update = Regression(factors, columns[target], correct_update).fit_polynomial()
        if update is None:
            return None
        return {term: update[term] for term in sorted(update, key=_get_display_rank)}

    V_new = fit_update("V_new[i]", CORRECT_RULE.V_new, NEW_U_FACTORS)
    # The two updates cannot both depend on each other.
    V_uses_new_U = uses_any_factor(V_new or {}, NEW_U_FACTORS)
    extra_factors = () if V_uses_new_U else NEW_V_FACTORS
    return fit_update("U_new[i]", CORRECT_RULE.U_new, extra_factors), V_new


def _evaluate_all_factors(probes: list[Batch], e: Polynomial) -> dict[str, Array]:
    """Map each factor to a flat array of its values at every index of every probe."""
    evaluators = [Evaluator(batch, e) for batch in probes]
    return {
        factor: np.concatenate(
            [evaluator.evaluate_factor(factor).ravel() for evaluator in evaluators]
        )
        for factor in ALL_FACTORS
    }


def _extract_error(update: Polynomial) -> Polynomial:
    """Return the polynomial that `update` uses in the role of e."""
    e: Polynomial = defaultdict(float)
    for term, coefficient in update.items():
        error_term = tuple(
            (factor, exponent) for factor, exponent in term if factor in ERROR_FACTORS
        )
        if error_term == build_term("e"):
            for correct_term, sign in CORRECT_RULE.e.items():
                e[correct_term] += sign * coefficient
        elif error_term and not uses_any_factor([error_term], ["e"]):
            e[error_term] += coefficient
    magnitudes = set(map(abs, e.values())) - {0}
    # A coefficient that all terms share belongs to the update, not to e.
    scale = magnitudes.pop() if len(magnitudes) == 1 else 1
    return {term: coefficient / scale for term, coefficient in e.items() if coefficient}


def _simplify_error(probes: list[Batch], e: Polynomial) -> Polynomial:
    """Rewrite `e` with the fewest terms, and put its positive terms first."""
    columns = _evaluate_all_factors(probes, e)
    factors = {name: columns[name] for name in ERROR_FACTORS if name != "e"}
    e = Regression(factors, columns["e"], CORRECT_RULE.e).fit_polynomial() or e
    return {term: e[term] for term in sorted(e, key=e.__getitem__, reverse=True)}


def _get_display_rank(term: Term) -> int:
    """Return 0 for the old value, 1 for an error term, and 2 for regularization."""
    new_dot_products = NEW_U_FACTORS[0], NEW_V_FACTORS[0]
    if uses_any_factor([term], (*ERROR_FACTORS, *new_dot_products)):
        return 1
    return 2 if uses_any_factor([term], ("lr", "reg")) else 0


def _compute_rule_cost(rule: UpdateRule) -> tuple[int, int]:
    """Return the number of terms, and the number of polynomials that are incorrect."""
    polynomial_pairs = zip(rule, CORRECT_RULE, strict=True)
    incorrect_count = sum(actual != expected for actual, expected in polynomial_pairs)
    return sum(map(len, rule)), incorrect_count
