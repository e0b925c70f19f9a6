"""Tests the verdicts of the `judge` command, end to end."""

import pytest
from support import (
    CORRECT_SOLUTION,
    EXAMPLE_YAML,
    IMPORT_NUMPY,
    build_rating_cases,
    build_solution,
    get_verdicts,
    requires_memory_limit,
)

from mfjudge.execution.protocol import REPLY_DESCRIPTOR

FUNCTION_HEADER = "def matrix_factorization_sgd_step(U, V, r, lr, reg):"

# Each row of these tables has a statement, its verdict and a part of its message.
LIMIT_VIOLATIONS = [
    ("while True: pass", "TLE", "solution.py:5:\n  while True: pass"),
    ("10 ** 10 ** 9", "TLE", "  10 ** 10 ** 9"),
    ("time.sleep(60)", "TLE", "50 ms"),
    pytest.param("bytearray(4 * 10**9)", "MLE", "1024 MB", marks=requires_memory_limit),
    ("while True: print(1)", "OLE", "of output"),
    ("while True: os.write(2, b'x' * 9999)", "OLE", "of output"),
]
RUNTIME_ERRORS = [
    ("sys.exit(0)", "RE", "instead of calling exit()"),
    ("os._exit(0)", "RE", "status 0"),
    ("raise KeyboardInterrupt", "RE", "KeyboardInterrupt"),
    ("import ctypes; ctypes.string_at(0)", "RE", "SIGSEGV"),
    ("matrix_factorization_sgd_step(U, V, r, lr, reg)", "RE", "RecursionError"),
    ("input()", "RE", "passed to the function as arguments"),
    ("np.dot(U, V)", "RE", "import numpy as np"),
    ("breakpoint()", "RE", "Use `make run`"),
    ("import pdb; pdb.set_trace()", "RE", "Use `make run`"),
    ("lr * V", "RE", "np.array(U, dtype=float), or loop"),
    ("U - V", "RE", "np.array(U, dtype=float), or loop"),
    ("U @ V", "RE", "np.array(U, dtype=float), or loop"),
    ("U.dot(V)", "RE", "np.array(U, dtype=float), or loop"),
    ("import numpy; numpy.array(U, V)", "RE", "passed as the dtype argument"),
    ("lr(r)", "RE", "write `lr * (...)`"),
    ("round(U, 4)", "RE", "[round(x, 4) for x in"),
    ("import numpy; round(numpy.ones(2), 4)", "RE", "np.round(U_new, 4)"),
    ("import numpy; U = numpy.array(U); U += 0.5", "RE", "dtype=float"),
    ("1 / 0", "RE", "ZeroDivisionError"),
]
WRONG_RETURN_VALUES = [
    ("return [1.2, 1.2]", "WA", "a flat list of length 2;"),
    ("x = U + V; return [x, x]", "WA", "the same list"),
    ("return [U.copy, V]", "WA", "add ()"),
    ("x = []; x += x, x; return x", "WA", "U'[0] is the list ["),
    ("return [[lambda: 1] * 2] * 2", "WA", "type function"),
    ("return type('Any', (), {'__eq__': lambda *_: True})()", "WA", "type Any"),
    ("return", "WA", "`return` statement missing"),
    ("return [[1.0, 0.2]]", "WA", "The result has length 1;"),
    ("return [1.0] * 999", "WA", "The function returned [1.0, 1.0, 1.0, 1.0, ...]"),
    ("return [[1.0, 0.2], [0.2]]", "WA", "V' has length 1; expected 2."),
    ("return [1.0, 0.2, 0.2, 1.0]", "WA", "a flat list of length 4"),
    ("return [[True, 0.2], [0.2, 1.0]]", "WA", "U'[0] is the bool True"),
    ("return [['1.0', 0.2], [0.2, 1.0]]", "WA", "U'[0] is the str '1.0'"),
    ("return [[1j, 0.2], [0.2, 1.0]]", "WA", "U'[0] is the complex 1j"),
    ("return [[10**400, 0.2], [0.2, 1.0]]", "WA", "too large"),
    ("return [[math.nan, 0.2], [0.2, 1.0]]", "WA", "actual nan"),
    ("return [[1.0, 0.2], [0.2, math.inf]]", "WA", "V'[1]: expected 1, actual inf"),
]
ACCEPTED_STATEMENTS = [
    ("return [[1, 0.2], [0.2, 1]]", "AC", ""),
    (f"os.write({REPLY_DESCRIPTOR}, b'stray write to the reply pipe')", "AC", ""),
    ("if os.fork(): os.wait()", "AC", ""),
    ("os.write(1, b'\\xff' * 9); os.write(2, b'\\0' * 9)", "AC", ""),
]


@pytest.mark.parametrize(
    ("statement", "expected_verdict", "expected_message"),
    [*LIMIT_VIOLATIONS, *RUNTIME_ERRORS, *WRONG_RETURN_VALUES, *ACCEPTED_STATEMENTS],
)
def test_failure_does_not_affect_other_cases(
    workspace, statement, expected_verdict, expected_message
):
    source = build_solution(statements=f"if r == 2:\n    {statement}")
    options = ["--time-limit=50"] if expected_verdict == "TLE" else []
    cases = build_rating_cases(1, 2, 3)
    report = workspace.judge_as_json(*options, source=source, cases=cases)
    assert get_verdicts(report) == ["AC", expected_verdict, "AC"]
    assert expected_message in report["cases"][1]["message"]


# Each value has the source of a solution, and a part of its message.
LOAD_FAILURES = {
    "syntax-error": ("def f(:", "SyntaxError"),
    "apostrophe-in-name": ("U'[i] = 1", "write U_new"),
    "markdown-fence": (
        f"Here it is:\n```python\n{CORRECT_SOLUTION}```",
        "Markdown fence",
    ),
    "similar-name": ("def matrix_factorization_step(): pass", "has a similar name"),
    "method": (
        f"class Solution:\n    {FUNCTION_HEADER} 1",
        "out of `class Solution`",
    ),
    "empty-function": (f"{FUNCTION_HEADER} pass", "body is empty"),
    "missing-module-in-function": (
        build_solution(statements="import no_such_module"),
        "No module named",
    ),
    "missing-function": ("def sgd_step(): pass", "def matrix_factorization_sgd_step"),
    "not-callable": (
        "matrix_factorization_sgd_step = 1",
        "def matrix_factorization_sgd_step",
    ),
    "missing-typing-import": ("x = List[float]", "Add `from typing import List`"),
    "missing-math-import": ("x = math.pi", "Add `import math`"),
    "os-exit": ("import os; os._exit(0)", "status 0"),
    "sys-exit": ("import sys; sys.exit()", "SystemExit"),
    "output-limit": ("while True: print('x' * 9999)", "of output"),
    "local-module": (
        build_solution(preamble="import helper"),
        "only one file is submitted",
    ),
    "local-module-on-sys-path": (
        build_solution(preamble="sys.path.append('.'); import helper"),
        "only one file is submitted",
    ),
    "local-module-in-function": (
        build_solution(statements="import helper"),
        "only one file is submitted",
    ),
    "judge-module": (
        build_solution(preamble="from mfjudge import problem"),
        "only one file is submitted",
    ),
    "missing-numpy": (
        build_solution(preamble="sys.modules['numpy'] = None; import numpy"),
        "--force-reinstall NumPy",
    ),
}


@pytest.mark.parametrize(
    ("source", "expected_message"), LOAD_FAILURES.values(), ids=LOAD_FAILURES
)
def test_load_failure_is_reported_once(workspace, source, expected_message):
    workspace.write_file("helper.py", "")
    workspace.write_file("numpy/notes.md", "")
    report = workspace.judge_as_json(
        source=source,
        cases=build_rating_cases(1, 2, 3),
        env={"PYTHONPATH": str(workspace.path)},
    )
    assert get_verdicts(report) == ["CE"]
    assert expected_message in report["cases"][0]["message"]


def test_invalid_case_is_reported_after_load_failure(workspace):
    cases = build_rating_cases(1, 2) + "- oops"
    report = workspace.judge_as_json(source="(", cases=cases)
    assert get_verdicts(report) == ["CE", "BAD"]


def test_overall_verdict_is_most_severe(workspace):
    source = build_solution(statements="r += r == 2", result="A, B")
    report = workspace.judge_as_json(source=source, cases=build_rating_cases(1, 2, 3))
    assert get_verdicts(report) == ["PE", "WA", "PE"]
    assert report["verdict"] == "WA"


@requires_memory_limit
def test_memory_limit_option_is_applied(workspace):
    workspace.write_file("solution.py", build_solution(statements="bytes(200 * 2**20)"))
    assert workspace.judge_as_json(cases=EXAMPLE_YAML)["verdict"] == "AC"

    cases = build_rating_cases(*range(20))
    report = workspace.judge_as_json("--memory-limit", "100", cases=cases)
    assert get_verdicts(report) == ["MLE"] * 20


def test_libraries_fit_in_default_memory_limit(workspace):
    """By default, a free-threaded Python reserves as much memory as the limit."""
    source = build_solution(preamble=f"{IMPORT_NUMPY}\nimport decimal, sqlite3")
    report = workspace.judge_as_json(source=source, cases=EXAMPLE_YAML)
    assert report["verdict"] == "AC"


def test_threads_fit_in_default_memory_limit(workspace):
    preamble = (
        "import threading\n"
        "for _ in range(16): threading.Thread(target=time.sleep, args=[60]).start()"
    )
    source = build_solution(preamble=preamble)
    report = workspace.judge_as_json(source=source, cases=EXAMPLE_YAML)
    assert report["verdict"] == "AC"
