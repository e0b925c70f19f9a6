"""The problem's constraints, its reference answer, and the comparison at 4 decimals.

Results are stored as one flat list: the k values of U', then the k values of V'.
"""

import marshal
from collections.abc import Iterable
from functools import cache
from itertools import repeat
from operator import mul
from typing import NamedTuple

# The worker imports this module, but never computes a reference answer.
lazy from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal, localcontext
lazy from math import fabs

FUNCTION_NAME = "matrix_factorization_sgd_step"
EXAMPLE_INPUT = "U = [1, 0], V = [0, 1], r = 5, lr = 0.1, reg = 0"
TIME_LIMIT_MS = 300
DECIMAL_PLACES = 4
ROUNDING_TOLERANCE = 0.00005  # Half a unit in the fourth decimal place.
MIN_MAGNITUDE, MAX_MAGNITUDE = 1e-300, 1e300  # Both are well within float64's range.

UNIT_ROUNDOFF = 2**-53  # The maximum relative error of one float64 operation.
# A value that is too large for 4 decimals must be checked to this relative precision.
MAX_RELATIVE_ERROR = 1e-12


class Input(NamedTuple):
    """The five arguments of the function. A number typed as an integer is an int."""

    U: list[float]
    V: list[float]
    r: float
    lr: float
    reg: float

    def compute_key(self) -> bytes:
        """Return a hashable key that is equal for inputs of equal values and types.

        The key distinguishes 1 from 1.0, because a NumPy solution can do so too.
        """
        return marshal.dumps(tuple(self), 2)


class ReferenceAnswer(NamedTuple):
    """The result of the formula in exact arithmetic, with its intermediate values."""

    prediction: float  # dot(U, V)
    error: float  # e = r - dot(U, V)
    exact_values: list[float]  # The floats nearest to the unrounded result.
    error_bounds: list[float]  # The maximum float64 error of each value.

    def find_mismatch_indices(self, rounded_values: list[float]) -> list[int]:
        """Return the indices of the values that are wrong at 4 decimals.

        The error bound admits both roundings of a value only if float64 arithmetic
        cannot determine on which side of a tie it lies.
        """
        rows = zip(rounded_values, self.exact_values, self.error_bounds, strict=True)
        return [
            index
            for index, (value, exact_value, error_bound) in enumerate(rows)
            # Unlike `>`, `not <=` makes NaN a mismatch.
            if not abs(value - exact_value) <= ROUNDING_TOLERANCE + error_bound
        ]

    def find_excessive_error_bound(self) -> tuple[float, float] | None:
        """Return the first error bound above its tolerance, with that tolerance.

        If there is one, the input is ill-conditioned: it cannot distinguish a correct
        float64 result from a wrong one.
        """
        if max(self.error_bounds) <= ROUNDING_TOLERANCE:  # This is the common case.
            return None
        for value, bound in zip(self.exact_values, self.error_bounds, strict=True):
            tolerance = max(ROUNDING_TOLERANCE, MAX_RELATIVE_ERROR * abs(value))
            if bound > tolerance:
                return bound, tolerance
        return None

    def is_well_conditioned(self) -> bool:
        """Return whether every float64 error bound is within its tolerance."""
        return self.find_excessive_error_bound() is None


class ConstraintViolation(NamedTuple):
    argument_name: str
    message: str


def round_values(values: Iterable[float]) -> list[float]:
    """Round each value to 4 decimals with the built-in `round`."""
    return list(map(round, values, repeat(DECIMAL_PLACES), strict=False))


def round_half_up(value: float) -> float:
    """Round `value` to 4 decimals, with ties away from zero, and never return -0.0."""
    context, last_place = _get_rounding_context()
    return float(context.quantize(Decimal(repr(value)), last_place)) or 0.0


def find_constraint_violation(
    arguments: Input, max_product: float = 2 * MAX_MAGNITUDE
) -> ConstraintViolation | None:
    """Return the first constraint that `arguments` violates, if any.

    `max_product` limits the magnitude of every intermediate product of the formula.
    """
    U, V, _, lr, reg = arguments
    if len(U) != len(V):
        message = f"U has {len(U)} values and V has {len(V)}; the lengths must be equal"
        return ConstraintViolation("V", message)
    if not U:
        message = "U and V are empty; the statement requires k >= 1"
        return ConstraintViolation("U", message)
    if lr <= 0:
        return ConstraintViolation("lr", f"lr is {lr}; the statement requires lr > 0")
    if reg < 0:
        message = f"reg is {reg}; the statement requires reg >= 0"
        return ConstraintViolation("reg", message)
    # Each factor counts as at least 1, so the bound holds in any order of evaluation.
    max_element = max(1, max(map(fabs, U + V)))
    max_gradient_factor = 1 + _compute_error_magnitude(arguments) + reg
    if max(1, lr) * max_gradient_factor * max_element > max_product:
        message = "an intermediate result may overflow float64; use smaller values"
        return ConstraintViolation("U", message)
    return None


def compute_reference_answer(arguments: Input) -> ReferenceAnswer:
    """Evaluate the formula in exact decimal arithmetic."""
    k = len(arguments.U)
    numbers = [arguments.r, arguments.lr, arguments.reg, *arguments.U, *arguments.V]
    # Conversion through repr makes 0.1 exactly one tenth, not the float nearest to it.
    r, lr, reg, *elements = map(Decimal, map(repr, numbers))
    U, V = elements[:k], elements[k:]
    with localcontext(prec=MAX_PREC):
        prediction = sum(map(mul, U, V, strict=True))
        error = r - prediction
        decay_factor, step_size = 1 - lr * reg, lr * error
        exact_values = [
            float(decay_factor * own + step_size * other)
            for own, other in zip(elements, V + U, strict=True)
        ]
    error_bounds = _compute_error_bounds(arguments)
    return ReferenceAnswer(float(prediction), float(error), exact_values, error_bounds)


def _compute_error_bounds(arguments: Input) -> list[float]:
    """Return the maximum float64 rounding error of each value of the result."""
    U, V, _, lr, reg = arguments
    # Each constant is the maximum number of roundings that a term undergoes in the
    # usual arrangements of the formula, from parsing the input to rounding the result.
    own_factor = UNIT_ROUNDOFF * (8 + 12 * (lr * reg))
    error_magnitude = _compute_error_magnitude(arguments)
    other_factor = UNIT_ROUNDOFF * (len(U) + 14) * lr * error_magnitude
    return [
        own_factor * abs(own) + other_factor * abs(other)
        for own, other in zip(U + V, V + U, strict=True)
    ]


def _compute_error_magnitude(arguments: Input) -> float:
    """Return |r| + sum(|U[i] * V[i]|), which is |e| without any cancellation."""
    products = map(mul, map(fabs, arguments.U), map(fabs, arguments.V), strict=True)
    return fabs(arguments.r) + sum(products)


@cache
def _get_rounding_context() -> tuple[Context, Decimal]:
    """Return an exact decimal context that rounds half up, and the quantum 0.0001."""
    context = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP)
    return context, Decimal(10) ** -DECIMAL_PLACES
