"""Tests that a fix is suggested only where it applies, and that it works."""

import re
import shlex
import sys

import pytest
from support import (
    CORRECT_SOLUTION,
    EXAMPLE_YAML,
    IMPORT_NUMPY,
    build_solution,
    requires_memory_limit,
)

INPUT_WITH_K_3 = "[1, 2, 3], [4, 5, 6], 7, 0.1, 0.2"
CACHED_SOLUTION = build_solution(preamble="from functools import lru_cache\n@lru_cache")
FENCE_IN_DOCSTRING = '"""\n```\ne = 1\n```\n"""'
RAISE_SYNTAX_ERROR = "raise SyntaxError('x', (__file__, 1, 1, ''))"

# Each value has the source of a solution, its verdict, and a part of its message.
APPLICABLE_SUGGESTIONS = {
    "local-shadows-builtin": (
        build_solution(statements="sum = sum(U)"),
        "RE",
        "`sum` shadows the built-in sum(); rename",
    ),
    "global-shadows-builtin": (
        build_solution(preamble="sum = 0"),
        "RE",
        "`sum` shadows the built-in sum(); rename",
    ),
    "local-shadows-function": (
        build_solution(preamble="def dot(): pass", statements="dot = dot()"),
        "RE",
        "`dot` shadows the function",
    ),
    "number-is-called": (
        build_solution(
            preamble=IMPORT_NUMPY, statements="e = np.int64(1)\ne(\n    V\n)"
        ),
        "RE",
        "write `e * (...)`",
    ),
    "cache": (CACHED_SOLUTION, "RE", "remove the decorator"),
    "cache-and-self": (
        CACHED_SOLUTION.replace("step(U", "step(self, U"),
        "RE",
        "must be exactly",
    ),
    "apostrophe-in-name": (build_solution(statements="U' = [1]"), "CE", "write U_new"),
    "one-element-vectors": (
        build_solution(result="[A[:1], B[:1]]"),
        "WA",
        "return after the loop",
    ),
    "two-scalars": (
        build_solution(result="[A[0], B[0]]"),
        "WA",
        "return after the loop",
    ),
    "nested-vectors": (
        build_solution(result="[[A], [B]]"),
        "WA",
        "U'[0] is the list [",
    ),
    "concatenated-vectors": (
        build_solution(result="A + B"),
        "WA",
        "Do not concatenate",
    ),
    "aliased-vectors": (build_solution(result="[B, B]"), "WA", "the same list"),
    "misplaced-round-argument": (
        build_solution(rounding="(round(x), 4)"),
        "WA",
        "U'[0] is the tuple (-9, 4); expected a float. If you meant round(x, 4)",
    ),
    "range-of-list": (build_solution(statements="range(U)"), "RE", "range(len(U))"),
    "assigned-append": (
        build_solution(statements="x = []\nfor u in U: x = x.append(u)"),
        "RE",
        "append() returns None",
    ),
    "none-element": (
        build_solution(result="[A, [*B[:2], None]]"),
        "WA",
        "V'[2] is None; expected a float",
    ),
    **{
        f"numpy-{name}-alias": (
            build_solution(preamble=IMPORT_NUMPY, statements=f"np.{name}"),
            "RE",
            f"use `{name}` by itself",
        )
        for name in ("float", "int")
    },
    "misspelled-module": (
        build_solution(preamble="import nmupy"),
        "CE",
        "Did you mean: 'numpy'?",
    ),
    "package-with-similar-name": (
        build_solution(preamble="sys.modules['scipy'] = None; import scipy"),
        "CE",
        "To install it",
    ),
    "long-error-message": (
        build_solution(statements="raise ValueError('x' * 999 + ' the end')"),
        "RE",
        "x the end",
    ),
}
# Each value has the source of a solution, its verdict, and a part of a suggestion that
# would be wrong for it.
INAPPLICABLE_SUGGESTIONS = {
    "dot-is-defined": (
        build_solution(preamble="def dot(): pass", statements="dot = dot()"),
        "RE",
        "not a built-in",
    ),
    "misspelled-module": (build_solution(preamble="import nmupy"), "CE", "install"),
    "range-of-float": (build_solution(statements="range(lr)"), "RE", "range(len(U))"),
    "tuple-without-4": (build_solution(rounding="(x, 3)"), "WA", "round(x, 4)"),
    "dot-is-not-called": (build_solution(e="r - dot"), "RE", "not a built-in"),
    "error-before-dot": (
        build_solution(e="nothing - dot(U, V)"),
        "RE",
        "not a built-in",
    ),
    "missing-submodule": (
        build_solution(preamble="import numpy.nothing"),
        "CE",
        "is not installed",
    ),
    "missing-standard-module": (
        build_solution(preamble="import msvcrt"),
        "CE",
        "is not installed",
    ),
    "missing-name-in-module": (
        build_solution(preamble="from math import dot"),
        "CE",
        "is not installed",
    ),
    "cache-with-correct-parameters": (CACHED_SOLUTION, "RE", "parameters"),
    "number-call-in-string": (
        build_solution(statements='assert reg > 1, "reg (lambda) is small"'),
        "RE",
        "multiply",
    ),
    "error-before-number-call": (
        build_solution(statements="U[9] + lr(r)"),
        "RE",
        "multiply",
    ),
    "builtin-call-in-string": (
        build_solution(statements="max = 1\nraise ValueError('max (of U)')"),
        "RE",
        "shadows",
    ),
    "method-named-like-builtin": (
        build_solution(statements="max = 1\nU.max(V)"),
        "RE",
        "shadows",
    ),
    "error-before-builtin-call": (
        build_solution(statements="sum = U[9] + sum(U)"),
        "RE",
        "shadows",
    ),
    "raised-syntax-error-without-fence": (
        build_solution(preamble=RAISE_SYNTAX_ERROR),
        "CE",
        "fence",
    ),
    "raised-syntax-error-without-apostrophe": (
        build_solution(preamble=RAISE_SYNTAX_ERROR),
        "CE",
        "cannot contain",
    ),
    "apostrophe-ends-string": (
        build_solution(statements="print('new U', U"),
        "CE",
        "cannot contain",
    ),
    "fence-in-docstring": (
        build_solution(preamble=FENCE_IN_DOCSTRING, statements="x = ("),
        "CE",
        "fence",
    ),
    "local-import-after-use": (
        build_solution(statements="np.ones(2)\nimport numpy as np"),
        "RE",
        "at the top",
    ),
    "eof-error-without-input": (
        build_solution(statements="import pickle; pickle.loads(b'')"),
        "RE",
        "as arguments",
    ),
    "list-concatenation": (build_solution(statements="[] + lr"), "RE", "np.array"),
    "none-operand": (build_solution(statements="None + U"), "RE", "np.array"),
    "integer-as-dtype": (
        build_solution(preamble=IMPORT_NUMPY, statements="np.zeros(2, 3)"),
        "RE",
        "[U, V]",
    ),
    "float-repeat-count": (
        build_solution(preamble=IMPORT_NUMPY, statements="np.repeat(U, np.ones(2))"),
        "RE",
        "dtype=float",
    ),
    "attribute-is-called": (
        build_solution(preamble=IMPORT_NUMPY, statements="np.ones(2).size()"),
        "RE",
        "multiply",
    ),
    "unrelated-function": ("def matrix_dot_step(U, V): return 0", "CE", "similar name"),
    "unrelated-method": (
        "class M:\n    def matrix_factor_dot(self): pass",
        "CE",
        "method",
    ),
    "single-vector": (build_solution(result="A"), "WA", "loop"),
    "last-element-missing": (build_solution(result="[A[:-1], B[:-1]]"), "WA", "loop"),
    "copied-vector": (build_solution(result="[B, list(B)]"), "WA", "same list"),
    "standard-library-array": (
        build_solution(preamble="from array import array", result="[array('d', A), B]"),
        "PE",
        "NumPy",
    ),
}


def judge_single_case(workspace, source, *arguments, case_text=EXAMPLE_YAML):
    """Judge `source` on the case in `case_text`, and return its JSON entry."""
    report = workspace.judge_as_json(*arguments, source=source, cases=case_text)
    (case,) = report["cases"]
    return case


@pytest.mark.parametrize(
    ("source", "expected_verdict", "expected_message"),
    APPLICABLE_SUGGESTIONS.values(),
    ids=APPLICABLE_SUGGESTIONS,
)
def test_applicable_suggestion_is_reported(
    workspace, source, expected_verdict, expected_message
):
    case = judge_single_case(workspace, source, case_text=INPUT_WITH_K_3)
    assert case["verdict"] == expected_verdict
    assert expected_message in case["message"]


@pytest.mark.parametrize(
    ("source", "expected_verdict", "unexpected_message"),
    INAPPLICABLE_SUGGESTIONS.values(),
    ids=INAPPLICABLE_SUGGESTIONS,
)
def test_inapplicable_suggestion_is_omitted(
    workspace, source, expected_verdict, unexpected_message
):
    case = judge_single_case(workspace, source, case_text=INPUT_WITH_K_3)
    assert case["verdict"] == expected_verdict
    assert unexpected_message not in case["message"]


def test_self_parameter_gets_signature_suggestion(workspace):
    source = CORRECT_SOLUTION.replace("step(U", "step(self, U")
    case = judge_single_case(workspace, source)
    assert case["verdict"] == "RE"
    assert "without `self`" in case["message"]


@pytest.mark.parametrize(
    ("module", "package"),
    [("torch", "torch"), ("sklearn", "scikit-learn"), ("cv2", "PACKAGE")],
)
@pytest.mark.parametrize("installer", ["pip", "uv", "ensurepip"])
def test_missing_module_gets_install_command(workspace, module, package, installer):
    workspace.write_file(f"bin/{installer}", "")
    (workspace.path / "bin" / installer).chmod(0o755)
    # Any module in sys.modules makes pip appear installed, and None hides it.
    pip_module = "math" if installer == "pip" else "None"
    preamble = (
        f"sys.modules.update({module}=None, pip={pip_module})\n"
        "os.environ['PATH'] = 'bin'\n"
        f"import {module}"
    )
    pip_options = ["--no-user"] if sys.prefix != sys.base_prefix else []
    pip_command = [sys.executable, "-m", "pip", "install", *pip_options, package]
    expected_commands = {
        "pip": pip_command,
        "uv": ["uv", "pip", "install", "--python", sys.executable, package],
        "ensurepip": [sys.executable, "-m", "ensurepip", "&&", *pip_command],
    }

    case = judge_single_case(workspace, build_solution(preamble=preamble))

    assert case["verdict"] == "CE"
    *_, explanation, command = case["message"].split("\n")
    assert f"`{module}` is not installed" in explanation
    assert shlex.split(command) == expected_commands[installer]


@requires_memory_limit
def test_numpy_above_memory_limit_gets_original_error_and_option(workspace):
    source = build_solution(preamble=IMPORT_NUMPY)
    case = judge_single_case(workspace, source, "--memory-limit=50")
    assert case["verdict"] == "CE"
    assert re.search(
        "failed to map segment.*\n.*increase --memory-limit", case["message"]
    )


@pytest.mark.parametrize(
    ("vector_constructor", "suggestion_index"), [("list", 0), ("np.array", 1)]
)
def test_suggested_rounding_is_accepted(
    workspace, vector_constructor, suggestion_index
):
    source = build_solution(
        preamble=IMPORT_NUMPY, rounding="x", result="[convert(A), convert(B)]"
    )
    source += (
        "def convert(U_new):\n"
        f"    U_new = {vector_constructor}(U_new)\n"
        "    pass\n"
        "    return list(U_new)"
    )
    case = judge_single_case(workspace, source)
    assert case["verdict"] == "PE"
    assert case["message"].startswith(
        "The function returned [[0.51438, 0.32166], [0.41802, 0.61074]]\n"
    )

    suggested_statements = re.findall(r"(U_new = .*?) for an? ", case["message"])
    fixed_source = source.replace("pass", suggested_statements[suggestion_index])
    assert judge_single_case(workspace, fixed_source)["verdict"] == "AC"


@pytest.mark.parametrize("statement", ["r - dot(U, V)", "dot = dot(U, V)"])
def test_suggested_dot_products_are_accepted(workspace, statement):
    """The template's docstring uses dot(), which Python does not define."""
    case = judge_single_case(workspace, build_solution(statements=statement))
    assert case["verdict"] == "RE"

    match = re.search("Write (.*), or (.*) after", case["message"])
    for expression in match.groups():
        fixed_source = build_solution(preamble=IMPORT_NUMPY, e=f"r - {expression}")
        assert judge_single_case(workspace, fixed_source)["verdict"] == "AC"
