"""Selects the failed case that the report explains."""

from mfjudge.models import CaseResult, Verdict

MAX_SHORT_LENGTH = 8  # The report abbreviates longer vectors.
MAX_SINGLE_LINE_LENGTH = 55  # An input with more characters needs several lines.


def select_clearest_failure(results: list[CaseResult]) -> CaseResult | None:
    """Return a most severe failure, preferring a short input with distinct numbers.

    Return None if no result is a failure.
    """
    return min(
        (result for result in results if result.verdict >= Verdict.PE),
        key=lambda result: (-result.verdict, _compute_readability_cost(result)),
        default=None,
    )


def _compute_readability_cost(result: CaseResult) -> tuple[int, ...]:
    """Return a sort key that is lowest for a short input that reveals the bug."""
    U, V, *scalars = result.case.input
    k = len(U)
    numbers = [*U[:MAX_SHORT_LENGTH], *V[:MAX_SHORT_LENGTH], *scalars]
    # Different bugs give the same result with zeros, repeated numbers or k = 1.
    has_zeros_or_repeats = len(set(numbers) - {0}) < len(numbers)
    has_valid_shape = bool(result.call.values or not result.call.return_value_repr)
    # Different wrong shapes are indistinguishable at k = 2.
    min_revealing_length = 2 if has_valid_shape else 3
    return (
        k > MAX_SHORT_LENGTH,
        has_valid_shape,
        has_zeros_or_repeats,
        max(min_revealing_length - k, 0),
        k,
        len(repr(numbers)) > MAX_SINGLE_LINE_LENGTH,
    )
