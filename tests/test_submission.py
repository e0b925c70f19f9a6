"""Tests how the worker loads the solution and calls its function."""

import pytest
from support import CORRECT_SOLUTION, EXAMPLE_YAML, build_rating_cases, build_solution

TYPE_CHECKING_IMPORT = """\
from typing import TYPE_CHECKING
if TYPE_CHECKING:
    from collections.abc import Sequence
"""


def build_annotated_solution(annotation):
    """Return a correct solution whose parameter U has `annotation`."""
    return CORRECT_SOLUTION.replace("step(U,", f"step(U: {annotation},")


def test_solution_is_loaded_once_untimed_and_not_as_main(workspace):
    preamble = (
        "open('loads.log', 'a').write('x'); time.sleep(0.4)\n"
        "if __name__ == '__main__': 1/0"
    )
    source = build_solution(preamble=preamble)
    report = workspace.judge_as_json(source=source, cases=build_rating_cases(1, 2, 3))
    assert report["verdict"] == "AC"
    assert (workspace.path / "loads.log").read_text() == "x"


# Each value has the source of a solution, and a part of its message.
UNDEFINED_ANNOTATIONS = {
    "typing": (
        build_annotated_solution("List[float]"),
        "Add `from typing import List`",
    ),
    "numpy": (build_annotated_solution("np.ndarray"), "Add `import numpy as np`"),
    "return-type": (
        CORRECT_SOLUTION.replace("reg):", "reg) -> Tuple:"),
        "import Tuple",
    ),
    "helper-function": (
        build_solution(preamble="def dot(*, x: List): pass"),
        "import List",
    ),
    "type-checking-reason": (
        TYPE_CHECKING_IMPORT + build_annotated_solution("Sequence"),
        "Python 3.13 and earlier",
    ),
    "type-checking-suggestion": (
        TYPE_CHECKING_IMPORT + build_annotated_solution("Sequence"),
        "annotation in quotes",
    ),
}
UNEVALUATED_ANNOTATIONS = {
    "quoted-type-checking": (
        TYPE_CHECKING_IMPORT + build_annotated_solution("'Sequence'")
    ),
    "imported-function": build_solution(
        preamble="from functools import singledispatch"
    ),
    "local-variable": build_solution(statements="total: Float = 0"),
    "quoted": build_annotated_solution("'np.ndarray'"),
    "future-import": (
        "from __future__ import annotations\n" + build_annotated_solution("np.ndarray")
    ),
}


@pytest.mark.parametrize(
    ("source", "expected_message"),
    UNDEFINED_ANNOTATIONS.values(),
    ids=UNDEFINED_ANNOTATIONS,
)
def test_undefined_annotation_is_compile_error(workspace, source, expected_message):
    (case,) = workspace.judge_as_json(source=source, cases=EXAMPLE_YAML)["cases"]
    assert case["verdict"] == "CE"
    assert expected_message in case["message"]


@pytest.mark.parametrize(
    "source", UNEVALUATED_ANNOTATIONS.values(), ids=UNEVALUATED_ANNOTATIONS
)
def test_unevaluated_annotation_is_accepted(workspace, source):
    (case,) = workspace.judge_as_json(source=source, cases=EXAMPLE_YAML)["cases"]
    assert case["verdict"] == "AC"


def test_reordered_parameters_cause_warning(workspace):
    source = CORRECT_SOLUTION.replace("U, V, r, lr, reg", "U, V, r, reg, lr")
    (warning,) = workspace.judge_as_json(source=source, cases=EXAMPLE_YAML)["notes"]
    assert "U, V, r, reg, lr" in warning


def test_variadic_parameter_causes_no_warning(workspace):
    source = CORRECT_SOLUTION.replace("U, V, r, lr, reg", "U, V, r, lr, reg, *more")
    assert workspace.judge_as_json(source=source, cases=EXAMPLE_YAML)["notes"] == []


def test_mutated_arguments_cause_one_warning(workspace):
    mutation_warning = "modifies U or V"
    source = build_solution(result="[U.__setitem__(slice(None), A) or U, B]")
    report = workspace.judge_as_json(source=source, cases=build_rating_cases(1, 2))
    assert report["verdict"] == "AC"
    assert str(report["notes"]).count(mutation_warning) == 1

    report = workspace.judge_as_json(source=CORRECT_SOLUTION)
    assert mutation_warning not in str(report["notes"])


def test_wrong_answer_omits_mutation_warning(workspace):
    """The warning says that mutation is allowed, but it may be the cause here."""
    source = build_solution(statements="U[0] += 1")
    assert workspace.judge_as_json(source=source)["notes"] == []
