"""Formats vectors and results in the problem's notation, for reports and errors."""

from collections.abc import Sequence

from mfjudge.problem import ReferenceAnswer, round_half_up


def split_vectors[T](values: Sequence[T]) -> list[list[T]]:
    """Split a flat result of 2 * k values into [U', V']."""
    k = len(values) // 2
    return [list(values[:k]), list(values[k:])]


def format_element_name(index: int, k: int) -> str:
    """Return the name, such as V'[0], of the element at `index` of a flat result."""
    return f"U'[{index}]" if index < k else f"V'[{index - k}]"


def format_vector(values: list[float], max_elements: int) -> str:
    """Format `values` as a list, or only the first three if there are too many."""
    if len(values) <= max_elements:
        return repr(values)
    first_values = ", ".join(map(repr, values[:3]))
    return f"[{first_values}, ... {len(values) - 3} more]"


def format_reference_answer(reference: ReferenceAnswer, max_elements: int = 32) -> str:
    """Format [U', V'] at 4 decimals, abbreviating a vector with too many elements."""
    texts = []
    for vector in split_vectors(reference.exact_values):
        # Decimal rounding is slow, so it skips the values that are not displayed.
        vector[:max_elements] = map(round_half_up, vector[:max_elements])
        texts.append(format_vector(vector, max_elements))
    return f"[{', '.join(texts)}]"
