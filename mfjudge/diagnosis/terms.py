"""Represents an update rule as polynomials over a fixed set of factors."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from mfjudge.models import Formula

# A factor is a Python expression. A term is a product of (factor, exponent) pairs.
type Term = tuple[tuple[str, int], ...]
type Polynomial = dict[Term, float]  # It maps each term to its coefficient.

DOT_PRODUCT = "dot(U, V)"
RUNNING_DOT_PRODUCT = "dot(U[:i+1], V[:i+1])"
# The expressions that a solution may use instead of dot(U, V), with their descriptions.
WRONG_PREDICTIONS = {
    "U[i]*V[i]": "the prediction is U[i] * V[i] instead of dot(U, V)",
    "U[-1]*V[-1]": "the prediction uses only the last product",
    "U[0]*V[0]": "the prediction uses only the first product",
    "dot(U[1:], V[1:])": "the prediction omits the first product",
    "dot(U[:-1], V[:-1])": "the prediction omits the last product",
    RUNNING_DOT_PRODUCT: "the error is computed before the dot product is complete",
    "U[0]*sum(V)": "the prediction uses U[0] instead of U[i]",
    "sum(U)*V[0]": "the prediction uses V[0] instead of V[i]",
    "dot(U, U)": "the prediction multiplies U by itself",
    "dot(V, V)": "the prediction multiplies V by itself",
    "sum(U)*sum(V)": "the prediction multiplies every pair of elements",
    "(sum(U)+sum(V))": "the prediction adds U and V instead of multiplying them",
    "dot(U, [1/v for v in V])": "the prediction divides U by V",
    "sum(U)": "the prediction is the sum of U",
    "sum(V)": "the prediction is the sum of V",
}
ERROR_FACTORS = "e", "r", DOT_PRODUCT, *WRONG_PREDICTIONS, "k"
WRONG_INDEX_FACTORS = "U[0]", "V[0]", "U[-1]", "V[-1]", "U[i-1]", "V[i-1]"
NORM_FACTORS = "dot(U, U)**0.5", "dot(V, V)**0.5"
INPUT_FACTORS = (
    *("lr", "reg", *ERROR_FACTORS, "U[i]", "V[i]"),
    *WRONG_INDEX_FACTORS,
    *NORM_FACTORS,
)
# The update that is computed second may use the result of the first one.
NEW_U_FACTORS = "dot(U_new, V)", "U_new[i]"
NEW_V_FACTORS = "dot(U, V_new)", "V_new[i]"
# A term lists its factors in this order.
ALL_FACTORS = *INPUT_FACTORS, *NEW_U_FACTORS, *NEW_V_FACTORS
FACTOR_RANKS = {factor: rank for rank, factor in enumerate(ALL_FACTORS)}


class UpdateRule(NamedTuple):
    """The polynomials that a solution uses for e, U_new[i] and V_new[i]."""

    e: Polynomial
    U_new: Polynomial
    V_new: Polynomial

    def format_as_formula(self) -> Formula:
        """Return the three polynomials as Python expressions."""
        return Formula(*map(_format_polynomial, self))


def build_term(*factors: str) -> Term:
    """Return the product of `factors`."""
    return reduce(multiply_term, factors, ())


def multiply_term(term: Term, factor: str, exponent: int = 1) -> Term:
    """Return `term * factor ** exponent`, with its factors in canonical order."""
    exponents = dict(term)
    exponents[factor] = exponents.get(factor, 0) + exponent
    factors = sorted(exponents, key=FACTOR_RANKS.__getitem__)
    return tuple((name, exponents[name]) for name in factors if exponents[name])


def uses_any_factor(terms: Iterable[Term], factors: Iterable[str]) -> bool:
    """Return whether any of `terms` contains any of `factors`."""
    used_factors = {factor for term in terms for factor, _ in term}
    return not used_factors.isdisjoint(factors)


def _build_correct_update(own_element: str, other_element: str) -> Polynomial:
    """Return the polynomial `own + lr*e*other - lr*reg*own`."""
    return {
        build_term(own_element): 1,
        build_term("lr", "e", other_element): 1,
        build_term("lr", "reg", own_element): -1,
    }


CORRECT_RULE = UpdateRule(
    e={build_term("r"): 1, build_term(DOT_PRODUCT): -1},
    U_new=_build_correct_update("U[i]", "V[i]"),
    V_new=_build_correct_update("V[i]", "U[i]"),
)


def _format_polynomial(polynomial: Polynomial) -> str:
    text = ""
    for term, coefficient in polynomial.items():
        product = _format_term(term, abs(coefficient))
        if text:
            text += f" - {product}" if coefficient < 0 else f" + {product}"
        else:
            text = f"-{product}" if coefficient < 0 else product
    return text or "0"


def _format_term(term: Term, coefficient: float) -> str:
    """Format `coefficient * term`, writing negative exponents as divisions."""
    multipliers: list[str] = []
    divisors: list[str] = []
    for factor, exponent in term:
        text = f"({factor})" if "*" in factor and exponent != 1 else factor
        if abs(exponent) != 1:
            text += f"**{abs(exponent)}"
        (multipliers if exponent > 0 else divisors).append(text)
    if coefficient != 1 or not multipliers:
        multipliers.insert(0, f"{coefficient:.10g}")
    return "/".join(["*".join(multipliers), *divisors])
