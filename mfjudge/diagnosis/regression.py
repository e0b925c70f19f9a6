"""Finds a short polynomial that fits measured values, by greedy least squares.

A bug usually changes a term by one or two factors. The search therefore starts from the
correct terms, and repeatedly adds the neighboring term that reduces the residual most.
"""

from collections.abc import Iterator

import numpy as np
from numpy.linalg import lstsq, norm

from mfjudge.diagnosis.evaluator import Array
from mfjudge.diagnosis.terms import (
    NEW_U_FACTORS,
    NEW_V_FACTORS,
    Polynomial,
    Term,
    multiply_term,
    uses_any_factor,
)
from mfjudge.problem import ROUNDING_TOLERANCE

MAX_SEARCH_TERMS = 10  # Pruning removes most of these.
MAX_RESULT_TERMS = 6
MAX_COEFFICIENT_DECIMALS = 4
DIVISOR_FACTORS = "lr", "reg", "e", "r", "k", "U[i]", "V[i]", "dot(U, V)"
# A unit column with a smaller squared residual is linearly dependent on the others.
DEPENDENCE_THRESHOLD = 1e-9


class Regression:
    """One search for a polynomial. A column holds a term's values in all samples."""

    def __init__(
        self, factors: dict[str, Array], target: Array, initial_terms: Polynomial
    ) -> None:
        """`factors` maps each permitted factor to its values, aligned with `target`."""
        self._factors, self._initial_terms = factors, initial_terms
        # The weights keep a few large values from dominating the fit.
        median_magnitude = np.sort(abs(target))[len(target) // 2] or 1
        weights = 1 / (median_magnitude + abs(target))
        self._target = target * weights
        self._column_cache: dict[Term, Array] = {(): weights}
        self._rounding_noise = ROUNDING_TOLERANCE * norm(weights)
        # A term that uses a new vector amplifies the rounding error of that vector.
        new_vector = factors.get("U_new[i]", factors.get("V_new[i]", np.ones(1)))
        sensitivity = self._target / np.maximum(abs(new_vector), 1)
        self._propagated_noise = 3 * ROUNDING_TOLERANCE * norm(sensitivity)

    def fit_polynomial(self) -> Polynomial | None:
        """Return a polynomial that equals the target up to rounding, or None."""
        terms = list(self._initial_terms)
        candidates = dict.fromkeys([*self._generate_neighbors(term) for term in terms])
        while not self._can_fit_target(terms):
            if len(terms) >= MAX_SEARCH_TERMS:
                return None
            terms.append(self._select_best_candidate(terms, list(candidates)))
            candidates |= dict.fromkeys(self._generate_neighbors(terms[-1]))
        substitute_terms = self._find_dependent_terms(terms, list(candidates))
        terms = self._prune_terms(terms)
        while simpler_terms := self._find_simpler_terms(terms, substitute_terms):
            terms = simpler_terms
        return self._fit_coefficients(terms) if len(terms) <= MAX_RESULT_TERMS else None

    def _generate_neighbors(self, term: Term) -> Iterator[Term]:
        """Yield the terms that result from adding, removing or replacing a factor."""
        if "lr" in self._factors:  # A solution may regularize a term after adding it.
            yield multiply_term(multiply_term(term, "lr"), "reg")
        shortened_terms = [
            multiply_term(term, factor, -1 if exponent > 0 else 1)
            for factor, exponent in term
        ]
        divisors = [factor for factor in DIVISOR_FACTORS if factor in self._factors]
        for base_term in term, *shortened_terms:
            yield base_term
            yield from (multiply_term(base_term, factor) for factor in self._factors)
            yield from (multiply_term(base_term, divisor, -1) for divisor in divisors)

    def _select_best_candidate(self, terms: list[Term], candidates: list[Term]) -> Term:
        """Return the candidate whose addition to `terms` reduces the residual most."""
        residuals = self._compute_residual(terms, self._build_unit_matrix(candidates))
        squared_norms = np.sum(residuals**2, axis=0)
        target_residual = self._compute_residual(terms, self._target)
        gains = (target_residual @ residuals) ** 2 / squared_norms
        is_independent = squared_norms > DEPENDENCE_THRESHOLD
        return candidates[np.argmax(np.where(is_independent, gains, 0))]

    def _find_dependent_terms(
        self, terms: list[Term], candidates: list[Term]
    ) -> list[Term]:
        """Return the candidates that are linear combinations of `terms`.

        For example, `r` is the sum of `e` and `dot(U, V)`.
        """
        residuals = self._compute_residual(terms, self._build_unit_matrix(candidates))
        is_dependent = np.sum(residuals**2, axis=0) < DEPENDENCE_THRESHOLD
        return [candidates[index] for index in np.flatnonzero(is_dependent)]

    def _prune_terms(self, terms: list[Term]) -> list[Term]:
        """Remove each term that is not needed to fit the target, newest first."""
        for term in terms[::-1]:
            remaining_terms = [other for other in terms if other != term]
            if self._can_fit_target(remaining_terms):
                terms = remaining_terms
        return terms

    def _find_simpler_terms(
        self, terms: list[Term], substitute_terms: list[Term]
    ) -> list[Term] | None:
        """Return an equivalent list of lower cost in which one term is substituted."""
        unused_terms = [term for term in substitute_terms if term not in terms]
        for substitute in self._find_dependent_terms(terms, unused_terms):
            for replaced in terms:
                new_terms = [substitute if term == replaced else term for term in terms]
                if self._can_fit_target(new_terms):
                    new_terms = self._prune_terms(new_terms)
                    if self._compute_cost(new_terms) < self._compute_cost(terms):
                        return new_terms
        return None

    def _compute_cost(self, terms: list[Term]) -> tuple[int, int, int]:
        """Return a sort key: the counts of terms, incorrect terms and characters."""
        incorrect_term_count = sum(term not in self._initial_terms for term in terms)
        character_count = sum(
            len(factor) * abs(exponent) for term in terms for factor, exponent in term
        )
        return len(terms), incorrect_term_count, character_count

    def _fit_coefficients(self, terms: list[Term]) -> Polynomial | None:
        """Return `terms` with fitting coefficients that have the fewest decimals."""
        matrix = self._build_matrix(terms)
        unit_coefficients = lstsq(self._build_unit_matrix(terms), self._target)[0]
        for decimals in range(MAX_COEFFICIENT_DECIMALS + 1):
            coefficients = np.round(unit_coefficients / norm(matrix, axis=0), decimals)
            if self._is_rounding_noise(self._target - matrix @ coefficients, terms):
                return dict(zip(terms, coefficients.tolist(), strict=True))
        return None

    def _can_fit_target(self, terms: list[Term]) -> bool:
        """Return whether a linear combination of `terms` equals the rounded target."""
        residual = self._compute_residual(terms, self._target)
        return self._is_rounding_noise(residual, terms)

    def _is_rounding_noise(self, residual: Array, terms: list[Term]) -> bool:
        """Return whether rounding to 4 decimals explains the residual of `terms`."""
        uses_new_vector = uses_any_factor(terms, NEW_U_FACTORS + NEW_V_FACTORS)
        propagated_noise = self._propagated_noise if uses_new_vector else 0
        return bool(norm(residual) <= self._rounding_noise + propagated_noise)

    def _compute_residual(self, terms: list[Term], columns: Array) -> Array:
        """Return the part of each column that is orthogonal to the span of `terms`."""
        basis, _ = np.linalg.qr(self._build_unit_matrix(terms))
        residual: Array = columns - basis @ (basis.T @ columns)
        return residual

    def _build_unit_matrix(self, terms: list[Term]) -> Array:
        """Return a matrix with one column per term, each scaled to unit length."""
        matrix = self._build_matrix(terms)
        unit_matrix: Array = np.nan_to_num(matrix / norm(matrix, axis=0))
        return unit_matrix

    def _build_matrix(self, terms: list[Term]) -> Array:
        """Return a matrix with one column of weighted values per term."""
        columns = [self._compute_column(term) for term in terms]
        return np.reshape(columns, (len(terms), len(self._target))).T

    def _compute_column(self, term: Term) -> Array:
        """Return the weighted value of `term` in each sample, and cache it."""
        if term not in self._column_cache:
            factor, exponent = term[-1]
            power = self._factors[factor] ** exponent
            self._column_cache[term] = self._compute_column(term[:-1]) * power
        return self._column_cache[term]
