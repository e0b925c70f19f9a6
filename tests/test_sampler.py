"""Tests the additional calls of a diagnosis: 30 probes and 60 validation inputs."""

import inspect

import pytest
from diagnosis_support import BUNDLED_CASES, FakeSupervisor, load_solution
from support import EXAMPLE_YAML, build_solution, parse_cases

from mfjudge.diagnosis.analyzer import diagnose_failure, diagnose_results
from mfjudge.execution.supervisor import Supervisor
from mfjudge.grader import grade_case
from mfjudge.models import CallResult, Limits, Solution, Verdict


def test_default_sampling_timeout_is_5_seconds():
    parameters = inspect.signature(diagnose_failure).parameters
    assert parameters["timeout_seconds"].default == 5


@pytest.mark.parametrize(
    ("timeout_seconds", "expects_formula"), [(60, True), (0.05, False)]
)
def test_formula_requires_sampling_within_timeout(timeout_seconds, expects_formula):
    (case,) = parse_cases(EXAMPLE_YAML)
    source = build_solution(statements="reg = 0; time.sleep(0.002)")
    with Supervisor(Solution("solution.py", source), Limits()) as supervisor:
        ((_, call),) = supervisor.run_cases([case])
        failure = grade_case(case, call)
        diagnosis = diagnose_failure(failure, [failure], supervisor, timeout_seconds)
    has_formula = diagnosis.formula is not None
    assert has_formula == expects_formula


# Each call count includes one call that checks whether the failure is reproducible.
@pytest.mark.parametrize(
    ("failing_call_index", "has_formula", "expected_call_count"),
    [
        pytest.param(29, False, 31, id="last_probe"),
        pytest.param(30, True, 91, id="first_validation_input"),
        pytest.param(89, True, 91, id="last_validation_input"),
    ],
)
def test_only_probes_must_return_values(
    failing_call_index, has_formula, expected_call_count
):
    call_solution = load_solution(build_solution(statements="reg = 0"))
    results = [grade_case(case, call_solution(case.input)) for case in BUNDLED_CASES]
    call_count = 0

    def call_with_one_failure(arguments):
        nonlocal call_count
        should_fail = call_count == failing_call_index
        call_count += 1
        return CallResult(Verdict.RE) if should_fail else call_solution(arguments)

    diagnosis = diagnose_results(results, FakeSupervisor(call_with_one_failure))
    assert bool(diagnosis.formula) == has_formula
    assert call_count == expected_call_count
