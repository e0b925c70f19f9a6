"""Determines whether a failure recurs without the calls that preceded it."""

from mfjudge.execution.supervisor import RETRIED_VERDICTS, Supervisor
from mfjudge.grader import grade_case
from mfjudge.models import CaseResult, Reproducibility, Verdict
from mfjudge.problem import round_values

MAX_COMPARED_MISMATCHES = 8


def infer_reproducibility(
    failure: CaseResult, results: list[CaseResult]
) -> Reproducibility | None:
    """Derive the reproducibility from `results`, or return None if a call is needed."""
    if failure.verdict in RETRIED_VERDICTS:  # Another timeout would delay the report.
        return Reproducibility.NOT_CHECKED
    is_first_call = failure.case is results[0].case
    if is_first_call or all(result.verdict is Verdict.PE for result in results):
        return Reproducibility.REPRODUCED
    return None


def check_reproducibility(
    failure: CaseResult, supervisor: Supervisor
) -> Reproducibility:
    """Run the failed case in a new worker, and compare the two results."""
    supervisor.restart_worker()
    repeated_result = grade_case(failure.case, supervisor.run_case(failure.case))
    if _format_fingerprint(repeated_result) == _format_fingerprint(failure):
        return Reproducibility.REPRODUCED
    return Reproducibility.NOT_REPRODUCED


def _format_fingerprint(result: CaseResult) -> str:
    """Return the verdict and the first mismatches as text, in which NaN equals NaN."""
    indices = result.mismatch_indices[:MAX_COMPARED_MISMATCHES]
    wrong_values = round_values(result.call.values[index] for index in indices)
    return f"{result.verdict.name} {indices} {wrong_values}"
