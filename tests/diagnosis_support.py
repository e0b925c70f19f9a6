"""Helpers that diagnose a solution in this process, and that verify a diagnosis."""

import random

import pytest
from bug_injection import (
    build_buggy_solution,
    extract_clauses,
    generate_edit_combinations,
    parse_description,
)

from mfjudge.cases.collector import CaseCollector
from mfjudge.diagnosis.analyzer import diagnose_results
from mfjudge.grader import grade_case
from mfjudge.models import CallResult, Case, Formula, LoadResult, Verdict
from mfjudge.paths import BUNDLED_CASES_DIRECTORY
from mfjudge.problem import FUNCTION_NAME, Input

BUNDLED_CASES = [
    case
    for case in CaseCollector.from_paths([BUNDLED_CASES_DIRECTORY], keywords=[])
    if isinstance(case, Case)
]

# These are code fragments for `build_solution`.
DOT_PRODUCT = "sum(u * v for u, v in zip(U, V))"
V_FROM_NEW_U = "v + lr * (e * a - reg * v)"
CONVERT_TO_FLOAT32 = "U, V = np.float32(U), np.float32(V)"

# A description is verified on this input.
TEST_INPUT = Input([1.3, -0.7, 2.1], [0.6, 1.9, -1.4], 3.7, 0.23, 0.41)
U_SLICE, V_SLICE = slice(0, 3), slice(3, 6)


class FakeSupervisor:
    """Calls a solution in this process, because hundreds of workers would be slow."""

    load_result = LoadResult()

    def __init__(self, call_solution):
        self.call_solution = call_solution

    def restart_worker(self):
        pass

    def run_case(self, case):
        return self.call_solution(case.input)

    def run_cases(self, cases):
        return ((case, self.run_case(case)) for case in cases)


def load_solution(source):
    """Execute `source`, and return a function from an Input to a CallResult."""
    namespace = {}
    exec(source, namespace)

    def call_solution(arguments):
        U, V, *scalars = arguments
        try:
            new_U, new_V = namespace[FUNCTION_NAME](U.copy(), V.copy(), *scalars)
            assert len(new_U) == len(new_V) == len(U)
            return CallResult(values=list(map(float, [*new_U, *new_V])))
        except Exception:
            return CallResult(Verdict.RE)

    return call_solution


def compute_values(source, arguments):
    """Return the flat result of the solution `source`, which is empty if it fails."""
    return load_solution(source)(arguments).values


def diagnose_solution(source, cases=BUNDLED_CASES):
    """Return the diagnosis of `source`, or None unless it returns wrong values."""
    supervisor = FakeSupervisor(load_solution(source))
    results = [grade_case(case, call) for case, call in supervisor.run_cases(cases)]
    has_mismatch = any(result.mismatch_indices for result in results)
    second_example_result = results[1]
    if has_mismatch and second_example_result.call.values:
        return diagnose_results(results, supervisor)
    return None


def evaluate_formula(formula, arguments):
    """Return the flat result of evaluating the text of `formula`, as a user would."""
    k = len(arguments.U)
    namespace = arguments._asdict() | {
        "k": k,
        "dot": lambda left, right: sum(x * y for x, y in zip(left, right, strict=True)),
    }
    vector_names = ["U_new", "V_new"]
    if "V_new" in formula.U_new:
        vector_names.reverse()
    for name in vector_names:
        errors = [eval(formula.e, namespace | {"i": i}) for i in range(k)]
        expression = getattr(formula, name)
        namespace[name] = [
            eval(expression, namespace | {"i": i, "e": errors[i]}) for i in range(k)
        ]
    return namespace["U_new"] + namespace["V_new"]


def assert_formula_matches(source, formula):
    """Assert that `formula` and the solution `source` agree on random inputs."""
    rng = random.Random(5)
    call_solution = load_solution(source)
    for k in 1, 2, 5, 9:
        arguments = Input(
            U=[rng.uniform(-2, 2) for _ in range(k)],
            V=[rng.uniform(-2, 2) for _ in range(k)],
            r=rng.uniform(-5, 5),
            lr=rng.uniform(0, 0.2),
            reg=rng.random(),
        )
        if actual := call_solution(arguments).values:
            expected = evaluate_formula(formula, arguments)
            assert actual == pytest.approx(expected, abs=2e-4), f"{formula}\n{source}"


def assert_description_matches(source, diagnosis):
    """Assert that injecting the bugs in `diagnosis.hint` gives `source`'s result."""
    actual = compute_values(source, TEST_INPUT)
    failure_message = f"{diagnosis.hint}\n{source}"
    if extract_clauses(diagnosis.hint) == ["U' and V' are always equal"]:
        expected_U = pytest.approx(actual[V_SLICE], abs=2e-4)
        assert actual[U_SLICE] == expected_U, failure_message
        return
    U_clauses, V_clauses, unused_arguments = parse_description(diagnosis.hint)
    for name in unused_arguments:
        other_value = [0.3, 0.8, 0.5] if name in ("U", "V") else 0.77
        other_input = TEST_INPUT._replace(**{name: other_value})
        assert compute_values(source, other_input) == actual, failure_message
    # If one update has an unknown bug, the hint may describe only the shared e.
    if U_clauses == V_clauses and _is_shared_error_bug(U_clauses, diagnosis.formula):
        return
    # V's update is checked with the actual new U, whatever the bugs in U's update are.
    actual_new_U = f"np.array({actual[U_SLICE]})"
    for clauses, vector_slice, new_U_expression in (
        (U_clauses, U_SLICE, None),
        (V_clauses, V_SLICE, actual_new_U),
    ):
        if clauses:
            results = _compute_injected_results(clauses, new_U_expression)
            candidates = [values[vector_slice] for values in results]
            actual_vector = pytest.approx(actual[vector_slice], abs=1e-3)
            assert actual_vector in candidates, failure_message


def _is_shared_error_bug(clauses, formula):
    """Return whether both updates of `formula` use an e with the bugs in `clauses`."""
    if "*e" not in formula.U_new or "*e" not in formula.V_new:
        return False
    values = evaluate_formula(Formula(e=formula.e), TEST_INPUT)
    return pytest.approx(values, abs=1e-3) in _compute_injected_results(clauses)


def _compute_injected_results(clauses, new_U_expression=None):
    """Return the result on TEST_INPUT of each solution that `clauses` can describe."""
    return [
        compute_values(build_buggy_solution(edits, edits, new_U_expression), TEST_INPUT)
        for edits in generate_edit_combinations(clauses)
    ]
