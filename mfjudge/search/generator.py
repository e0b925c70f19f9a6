"""Generates seeded random inputs on which every correct solution must pass.

The order of the random draws is released behavior: a seed always gives the same inputs.
"""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random

from mfjudge.models import Case
from mfjudge.problem import Input, compute_reference_answer, find_constraint_violation

# The entry `n: (min_k, max_k)` applies to every nth input. The first match is used.
type LengthRanges = dict[int, tuple[int, int]]
# Only `Random.random` is used, because no Python release changes its sequence.
type RandomSource = Callable[[], float]

SHORT_LENGTH_RANGES: LengthRanges = {10: (9, 32), 4: (5, 8), 1: (1, 4)}
# Long vectors are rare, because their reference answers are slow to compute.
ALL_LENGTH_RANGES: LengthRanges = {
    1000: (1025, 4200),
    200: (129, 1024),
    25: (33, 128),
    **SHORT_LENGTH_RANGES,
}
TYPICAL_RATES = 0.1, 0.01, 0.05, 0.001, 0.5, 0.02, 1, 2
MAX_PRODUCT = 2**62  # A correct solution that uses NumPy's int64 must not overflow.


def generate_cases(
    seed: int, length_ranges: LengthRanges = ALL_LENGTH_RANGES
) -> Iterator[Case]:
    """Yield an infinite sequence of valid random cases, determined by `seed`."""
    random = Random(seed).random
    for case_number in count(1):
        period = next(period for period in length_ranges if case_number % period == 0)
        min_k, max_k = length_ranges[period]
        k = min_k + int(random() ** 2 * (max_k - min_k + 1))
        case = None
        while case is None:
            case = build_valid_case(_draw_input(random, k))
        yield case


def build_valid_case(arguments: Input) -> Case | None:
    """Return a case for `arguments`, or None if a correct solution could fail on it."""
    if find_constraint_violation(arguments, MAX_PRODUCT):
        return None
    reference = compute_reference_answer(arguments)
    return Case(arguments, reference) if reference.is_well_conditioned() else None


def _draw_input(random: RandomSource, k: int) -> Input:
    """Return a typical input or, half of the time, one with extreme magnitudes."""
    is_extreme = random() < 0.5
    max_exponent = 6 if k < 9 else 2
    exponent = _draw_integer(random, -6, max_exponent) if is_extreme else 0
    is_integral = random() < 0.25
    U = _draw_numbers(random, k, exponent, is_integral)
    if is_extreme and random() < 0.5:
        exponent = _draw_integer(random, -6, max_exponent)
        is_integral = random() < 0.25
    V = U.copy() if random() < 0.02 else _draw_numbers(random, k, exponent, is_integral)
    rating_exponent = _draw_integer(random, -4, 9) if is_extreme else 1
    (r,) = _draw_numbers(random, 1, rating_exponent, is_integral=random() < 0.5)
    lr = _draw_rate(random, -10, 4, is_extreme)
    reg = 0 if random() < 0.15 else _draw_rate(random, -8, 5, is_extreme)
    return Input(U, V, r, lr, reg)


def _draw_numbers(
    random: RandomSource, length: int, exponent: int, is_integral: bool
) -> list[float]:
    """Return `length` random numbers whose magnitude is up to about 10**exponent."""
    digit_count = max(exponent, 1) if is_integral else (1, 2, 4, 12)[int(random() * 4)]
    style = random()
    is_nonnegative, has_mixed_types = style < 0.15, style > 0.8
    maximum = 10**digit_count
    minimum = 0 if is_nonnegative else -maximum
    values: list[float] = [
        int(minimum + random() * (maximum - minimum)) for _ in range(length)
    ]
    if not is_integral:
        values = _scale_integers(values, exponent - digit_count)
    if has_mixed_types:  # Half of the values become 0, 1 or 2 times the nearest int.
        values = [
            value if random() < 0.5 else int(random() * 3) * round(value)
            for value in values
        ]
    return values


def _scale_integers(integers: list[float], exponent: int) -> list[float]:
    """Multiply each integer by 10**exponent, giving floats with short decimal forms."""
    # 3 / 10 is 0.3, whereas 3 * 0.1 is 0.30000000000000004.
    multiplier, divisor = (10**exponent, 1) if exponent > 0 else (1, 10**-exponent)
    return [integer * multiplier / divisor for integer in integers]


def _draw_rate(
    random: RandomSource, min_exponent: int, max_exponent: int, is_extreme: bool
) -> float:
    """Return a positive value for lr or reg. Only an extreme one uses the exponents."""
    if not is_extreme or random() < 0.4:
        return TYPICAL_RATES[int(random() * len(TYPICAL_RATES))]
    exponent = _draw_integer(random, min_exponent, max_exponent)
    is_integral = exponent > 0 and random() < 0.3
    (rate,) = _draw_numbers(random, 1, exponent, is_integral)
    return abs(rate) or 1


def _draw_integer(random: RandomSource, minimum: int, maximum: int) -> int:
    """Return a random integer from `minimum` to `maximum`, inclusive."""
    return minimum + int(random() * (maximum - minimum + 1))
