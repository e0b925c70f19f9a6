"""Compares the result of a call with the reference answer, and assigns a verdict."""

from collections.abc import Sequence
lazy from array import array

from mfjudge.models import CallResult, Case, CaseResult, Verdict
from mfjudge.problem import round_values

FLOAT32_RELATIVE_TOLERANCE = 2**-22  # Two units in the last place of a float32.
ROUNDING_MESSAGE = (
    "round to 4 decimals: U_new = [round(x, 4) for x in U_new] for a list, or "
    "U_new = np.round(U_new, 4) for an array"
)
FLOAT32_MESSAGE = "compute in float64, because float32 cannot represent 4 decimals"


def grade_case(case: Case, call: CallResult) -> CaseResult:
    """Return the verdict of `call` on `case`, with its mismatches and format errors."""
    if call.failure:
        return CaseResult(case, call.failure, call)
    presentation_errors = call.presentation_errors
    # The expected values were compared with the reference when the case was loaded.
    if call.values == case.expected_values and not presentation_errors:
        return CaseResult(case, Verdict.AC, call)
    rounded_values = round_values(call.values)
    mismatch_indices = case.reference.find_mismatch_indices(rounded_values)
    # A wrong result that is the input itself needs an update, not rounding.
    if call.values != rounded_values and not (
        mismatch_indices and returns_input_unchanged(case, call)
    ):
        rounding_errors = _describe_rounding_errors(case, call.values, rounded_values)
        presentation_errors = [*presentation_errors, *rounding_errors]
    if mismatch_indices:
        verdict = Verdict.WA
    else:
        verdict = Verdict.PE if presentation_errors else Verdict.AC
    return CaseResult(case, verdict, call, mismatch_indices, presentation_errors)


def returns_input_unchanged(case: Case, call: CallResult) -> bool:
    """Return whether the returned values are exactly the elements of U and V."""
    return call.values == case.input.U + case.input.V


def _describe_rounding_errors(
    case: Case, values: Sequence[float], rounded_values: list[float]
) -> list[str]:
    """Return the presentation error, if any, for `values` with more than 4 decimals."""
    unrounded_pairs = [
        (value, rounded_value)
        for value, rounded_value in zip(values, rounded_values, strict=True)
        if abs(value - rounded_value) > 0  # Unlike `!=`, this excludes NaN.
    ]
    if not unrounded_pairs:
        return []
    is_float32 = values == array("f", values).tolist()
    is_rounded_in_float32 = is_float32 and all(
        abs(value - rounded_value) <= FLOAT32_RELATIVE_TOLERANCE * abs(value)
        for value, rounded_value in unrounded_pairs
    )
    # An exact, unrounded result can be a float32 number by coincidence.
    if is_rounded_in_float32 and values != case.reference.exact_values:
        return [FLOAT32_MESSAGE]
    return [ROUNDING_MESSAGE]
