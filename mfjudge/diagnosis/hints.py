"""Derives a hint from the returned values when no formula fits them."""

from math import inf, isfinite

from mfjudge.diagnosis.sampler import Sample, SampleSet
from mfjudge.models import CaseResult
from mfjudge.problem import (
    DECIMAL_PLACES,
    MAX_RELATIVE_ERROR,
    ROUNDING_TOLERANCE,
    round_values,
)

MIN_DISTINCT_VALUES = 10
CLOSENESS_TOLERANCE = 0.01  # This is relative to the largest expected value, or to 1.


def find_hint(samples: SampleSet, failure: CaseResult) -> str | None:
    """Return the first hint that is true of the samples, if there is one."""
    # The decimals of values that barely depend on the input carry no information.
    if len({*sample.values for sample in samples.probes}) < MIN_DISTINCT_VALUES:
        return None
    return (
        _find_decimals_hint(samples)
        or _find_mismatch_pattern_hint(samples)
        or _find_wrong_error_hint(samples, failure)
    )


def _find_decimals_hint(samples: SampleSet) -> str | None:
    """Return a hint if the values have too few decimals, always or for int vectors."""
    decimals = _count_decimals(samples.all_samples)
    if decimals == 0:
        return (
            "Every returned value is an integer. Check for int(), round(x) without 4, "
            "or an array with an integer dtype."
        )
    if decimals < DECIMAL_PLACES:
        return f"No returned value has more than {decimals} decimals; use round(x, 4)."
    int_samples = list(filter(_has_int_vectors, samples.all_samples))
    integral_float_samples = samples.validation[:1]
    truncates_int_vectors = int_samples and _count_decimals(int_samples) == 0
    if truncates_int_vectors and _count_decimals(integral_float_samples) > 0:
        return (
            "If U and V contain integers, the results are integers too. A NumPy array "
            "of integers truncates floats; create it with dtype=float."
        )
    return None


def _find_mismatch_pattern_hint(samples: SampleSet) -> str | None:
    """Return a hint if all mismatches are small, or if none is at index 0."""
    # An overflow, or clipping at a rarely reached bound, leaves the probes correct.
    if not any(map(_find_wrong_vector_indices, samples.probes)):
        return None
    if all(map(_is_close_to_reference, samples.probes + samples.judged)):
        return (
            "Every wrong value is close to the expected one, so precision may be lost. "
            "Check for rounding before the last step, truncation, or float32."
        )
    if all(
        0 not in _find_wrong_vector_indices(sample) for sample in samples.all_samples
    ):
        return (
            "U'[0] and V'[0] are always correct, but later values are not. Check if "
            "a loop ends early, or computes e from already updated values."
        )
    return None


def _find_wrong_error_hint(samples: SampleSet, failure: CaseResult) -> str | None:
    """Return a hint if the correct updates give every sample with a different e."""
    if not failure.mismatch_indices:
        return None
    U, _, _, lr, reg = failure.case.input
    # A wrong lr or a small offset fits too, if the regularization has no visible effect
    # or the mismatches are small.
    has_visible_decay = lr * reg * max(map(abs, U)) >= ROUNDING_TOLERANCE
    is_ambiguous = not has_visible_decay or all(
        map(_is_close_to_reference, samples.judged)
    )
    if is_ambiguous and all(map(_is_close_to_reference, samples.probes)):
        return None
    # A non-finite e, such as the cosine of a zero vector, leaves no value to fit.
    finite_samples = [
        sample for sample in samples.all_samples if any(map(isfinite, sample.values))
    ]
    interval = _find_error_interval(Sample(failure.case, failure.call.values))
    if interval is None or not all(map(_find_error_interval, finite_samples)):
        return None
    actual_e = _select_shortest_number(*interval)
    expected_e = failure.case.reference.error
    return (
        "Both update formulas are correct, but e is wrong. In this case, your result "
        f"corresponds to e = {actual_e:.12g}; expected e = {expected_e:.12g}."
    )


def _find_error_interval(sample: Sample) -> tuple[float, float] | None:
    """Return the range of the prediction error e that reproduces the sample's values.

    The correct update formulas are assumed. Return None if no e fits.
    """
    U, V, _, lr, reg = sample.case.input
    min_e, max_e = -inf, inf
    for own, other, value in zip(U + V, V + U, sample.values, strict=True):
        error_term = value - own * (1 - lr * reg)  # This is lr * e * other, rounded.
        magnitude = abs(error_term) + abs(own) * (1 + lr * reg)
        tolerance = ROUNDING_TOLERANCE + MAX_RELATIVE_ERROR * magnitude
        if other and isfinite(error_term):
            bounds = [(error_term + sign * tolerance) / lr / other for sign in (-1, 1)]
            min_e, max_e = max(min_e, min(bounds)), min(max_e, max(bounds))
        elif not abs(error_term) < tolerance:
            return None
    return (min_e, max_e) if min_e <= max_e else None


def _select_shortest_number(minimum: float, maximum: float) -> float:
    """Return a number within the interval that has as few digits as possible."""
    midpoint = (minimum + maximum) / 2
    candidates = [0, *(float(f"{midpoint:.{digits}g}") for digits in range(1, 18))]
    return next(number for number in candidates if minimum <= number <= maximum)


def _find_wrong_vector_indices(sample: Sample) -> set[int]:
    """Return each index i at which U'[i] or V'[i] is wrong."""
    case, values = sample
    mismatch_indices = case.reference.find_mismatch_indices(round_values(values))
    return {index % len(case.input.U) for index in mismatch_indices}


def _count_decimals(samples: list[Sample]) -> int:
    """Return the largest number of decimals in any returned value, up to 4."""
    for decimals in range(DECIMAL_PLACES):
        values = (*sample.values for sample in samples)
        if all(
            round(value, decimals) == round(value, DECIMAL_PLACES) for value in values
        ):
            return decimals
    return DECIMAL_PLACES


def _has_int_vectors(sample: Sample) -> bool:
    """Return whether every element of the input vectors has the type int."""
    U, V, *_ = sample.case.input
    return all(isinstance(element, int) for element in U + V)


def _is_close_to_reference(sample: Sample) -> bool:
    """Return whether every returned value is within CLOSENESS_TOLERANCE."""
    expected_values = sample.case.reference.exact_values
    tolerance = CLOSENESS_TOLERANCE * max(1, *map(abs, expected_values))
    value_pairs = zip(sample.values, expected_values, strict=True)
    return all(abs(actual - expected) <= tolerance for actual, expected in value_pairs)
