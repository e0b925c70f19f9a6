"""Reduces a failing input to shorter vectors and simpler numbers."""

from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic

from mfjudge.models import Case, CaseResult, Verdict
from mfjudge.problem import Input
from mfjudge.search.generator import build_valid_case

SHRINK_TIMEOUT_SECONDS = 5
SIMPLE_NUMBERS = 0, 1, -1, 2, 0.1, 0.5
MAX_ELEMENTWISE_LENGTH = 64  # The elements of a longer vector change only all at once.
MAX_REMOVAL_OFFSETS = 8

# A shrink pass yields variants of an input, the simplest first.
type ShrinkPass = Callable[[Input], Iterator[Input]]


def shrink_failure(
    failure: CaseResult, judge_case: Callable[[Case], CaseResult]
) -> list[CaseResult]:
    """Return `failure`, followed by increasingly simple ones with the same verdict."""
    failures = [failure]
    deadline = monotonic() + SHRINK_TIMEOUT_SECONDS

    def try_candidate(candidate: Input) -> bool:
        """Judge `candidate`. If it fails in the same way, record it and return True."""
        case = build_valid_case(candidate)
        result = judge_case(case) if case else None
        if result and result.verdict is failure.verdict and _is_reliable(result):
            failures.append(result)
            return True
        return False

    best = failure.case.input
    doubled = best._replace(U=best.U * 2, V=best.V * 2)
    if not _is_reliable(failure) and try_candidate(doubled):
        best = doubled
    previous_best, best_complexity = None, _compute_complexity(best)
    while best is not previous_best:
        previous_best = best
        for shrink_pass in _generate_passes(len(best.U)):
            for candidate in shrink_pass(best):
                if monotonic() > deadline:
                    return failures
                complexity = _compute_complexity(candidate)
                if complexity < best_complexity and try_candidate(candidate):
                    best, best_complexity = candidate, complexity
                    break
    return failures


def _is_reliable(failure: CaseResult) -> bool:
    """Return False for a TLE so close to the limit that the next run may pass."""
    return failure.verdict is not Verdict.TLE or failure.call.was_killed


def _generate_passes(k: int) -> Iterator[ShrinkPass]:
    """Yield the shrink passes for vectors of length k, the largest changes first."""
    for exponent in reversed(range(k.bit_length())):
        yield partial(_remove_elements, 2**exponent)
    for name in "reg", "lr", "r":
        yield partial(_simplify_scalar, name)
    slices = [slice(None)]
    if k <= MAX_ELEMENTWISE_LENGTH:
        slices += [slice(index, index + 1) for index in range(k)]
    for element_slice in slices:
        for name in "U", "V":
            yield partial(_simplify_elements, name, element_slice)


def _remove_elements(element_count: int, arguments: Input) -> Iterator[Input]:
    """Yield inputs that lack `element_count` consecutive elements of both vectors."""
    U, V = arguments.U, arguments.V
    last_offset = len(U) - element_count
    if last_offset > 0:
        other_offsets = range(0, last_offset, element_count)[:MAX_REMOVAL_OFFSETS]
        for start in last_offset, *other_offsets:
            end = start + element_count
            yield arguments._replace(U=U[:start] + U[end:], V=V[:start] + V[end:])


def _simplify_scalar(name: str, arguments: Input) -> Iterator[Input]:
    """Yield inputs in which the argument `name` is replaced by a simpler number."""
    for value in _list_simpler_numbers(getattr(arguments, name)):
        yield arguments._replace(**{name: value})  # type: ignore[arg-type]


def _simplify_elements(
    name: str, element_slice: slice, arguments: Input
) -> Iterator[Input]:
    """Yield inputs in which a slice of the vector `name` has simpler numbers."""
    vector = getattr(arguments, name)
    for elements in zip(
        *map(_list_simpler_numbers, vector[element_slice]), strict=True
    ):
        new_vector = vector.copy()
        new_vector[element_slice] = elements
        yield arguments._replace(**{name: new_vector})


def _list_simpler_numbers(number: float) -> list[float]:
    """Return a fixed count of replacements for `number`, the simplest first."""
    shortened = [type(number)(float(f"{number:.{digits}g}")) for digits in (1, 2, 4, 8)]
    rescaled = [round(number / 10), float(f"{number * 10:.9g}")]
    return [*SIMPLE_NUMBERS, abs(number), round(number), *shortened, *rescaled]


def _compute_complexity(arguments: Input) -> tuple[int, int, float]:
    """Return a sort key: k, the input's length as text, and its total magnitude."""
    U, V, *scalars = arguments
    numbers = [*U, *V, *scalars]
    return len(U), len(repr(numbers)), sum(map(abs, numbers))
