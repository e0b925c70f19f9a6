"""Selects the failure to explain, and determines its cause with additional calls."""

import os
from collections.abc import Sequence

from mfjudge.diagnosis.failure_selection import select_clearest_failure
from mfjudge.execution.supervisor import Supervisor
from mfjudge.grader import returns_input_unchanged
from mfjudge.models import CaseResult, Diagnosis, Formula, InvalidCase, Reproducibility

# Only a failure needs these modules, and two of them import NumPy.
lazy from mfjudge.diagnosis.bug_description import describe_bugs
lazy from mfjudge.diagnosis.hints import find_hint
lazy from mfjudge.diagnosis.inference import infer_update_rule
lazy from mfjudge.diagnosis.reproducibility import (
    check_reproducibility,
    infer_reproducibility,
)
lazy from mfjudge.diagnosis.sampler import collect_samples

SAMPLING_TIMEOUT_SECONDS = 5  # A solution that needs longer gets no formula.
MISSING_NUMPY_HINT = "Install NumPy to see the formula that your solution computes."
STATE_HINT = (
    "This case gives a different result in a new process. The solution either keeps "
    "state between calls (a global variable, a mutable default argument or a cache) "
    "or is nondeterministic."
)


def diagnose_results(
    results: Sequence[CaseResult | InvalidCase], supervisor: Supervisor
) -> Diagnosis | None:
    """Select one failed case and diagnose it, using additional calls.

    Return None if no case failed, or if the solution could not be loaded.
    """
    case_results = [result for result in results if isinstance(result, CaseResult)]
    failure = select_clearest_failure(case_results)
    if failure is None or supervisor.load_result.has_failed:
        return None
    return diagnose_failure(failure, case_results, supervisor)


def diagnose_failure(
    failure: CaseResult,
    results: list[CaseResult],
    supervisor: Supervisor,
    timeout_seconds: float = SAMPLING_TIMEOUT_SECONDS,
) -> Diagnosis:
    """Return a formula or a hint for `failure` that is consistent with all `results`.

    `timeout_seconds` limits the total duration of the additional calls.
    """
    # Listing the errors of all cases lets the user fix the return format in one edit.
    # An unchanged input can be correct by coincidence, and then only appears unrounded.
    presentation_errors = [
        *result.presentation_errors
        for result in results
        if result is failure or not returns_input_unchanged(result.case, result.call)
    ]
    failure = failure._replace(presentation_errors=presentation_errors)
    formula, hint = _analyze_values(failure, results, supervisor, timeout_seconds)
    reproducibility = infer_reproducibility(failure, results)
    if reproducibility is None:
        reproducibility = check_reproducibility(failure, supervisor)
    if reproducibility is Reproducibility.NOT_REPRODUCED:
        formula, hint = None, STATE_HINT
    return Diagnosis(failure, formula, hint, reproducibility)


def _analyze_values(
    failure: CaseResult,
    results: list[CaseResult],
    supervisor: Supervisor,
    timeout_seconds: float,
) -> tuple[Formula | None, str | None]:
    """Return the formula that the solution computes, and a hint. Each may be None."""
    if not any(result.mismatch_indices for result in results):
        return None, None
    samples = collect_samples(results, supervisor, timeout_seconds)
    if samples is None:
        return None, None
    if infer_reproducibility(failure, results) is None:
        supervisor.restart_worker()  # It starts up while the formula is inferred.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Threads slow down such small matrices.
    try:
        rule = infer_update_rule(samples)
    except ImportError:  # The lazy import of NumPy is resolved on the line above.
        return None, MISSING_NUMPY_HINT
    if rule:
        return rule.format_as_formula(), describe_bugs(rule)
    return None, find_hint(samples, failure)
