"""Tests the variables that are reported for the line that raised an exception."""

import pytest
from support import (
    EXAMPLE_YAML,
    IMPORT_NUMPY,
    build_solution,
    get_runtime_error_message,
)

FAULTY_REPR_TEMPLATE = "class Odd:\n    def __repr__(self): {}"

# Each value has a preamble, statements that raise, and the expected variables.
FAILING_LINES = {
    "source-order": ("", "U_new = []\nfor i in [0]: U_new[i] = 1", "i = 0, U_new = []"),
    "module-and-comment": (
        "",
        f"{IMPORT_NUMPY}\nx = np.ones(2); np.eye(3) @ x  # r",
        "x = array([1.0, 1.0])",
    ),
    "long-list": ("", "x = [0] * 10**7\nx.r", "x = [0, 0, 0, 0, ...]"),
    "long-bytes": ("", "x = bytes(10**8)\nx + r", "x = <bytes>, r = 4"),
    "helper-function": (
        "def get_item(values, n): return values[n]",
        "get_item(U, 2)",
        "values = [0.5, 0.3], n = 2",
    ),
    "repr-raises": (
        FAULTY_REPR_TEMPLATE.format("1 / 0"),
        "x = [Odd()]\nx[1]",
        "x = [<Odd>]",
    ),
    "repr-exits": (
        FAULTY_REPR_TEMPLATE.format("os._exit(0)"),
        "x = [Odd()]\nx[1]",
        "x = [<Odd>]",
    ),
    "repr-blocks": (
        FAULTY_REPR_TEMPLATE.format("time.sleep(60)"),
        "x = [Odd()]\nx[1]",
        "x = [<Odd>]",
    ),
    "collections": (
        "from collections import *\n" + FAULTY_REPR_TEMPLATE.format("time.sleep(60)"),
        "x = defaultdict(int, a=Odd()); y = deque([(Odd(),), {1}])\nx + y",
        "x = defaultdict('a': <Odd>), y = deque((<Odd>,), set(1))",
    ),
    "namedtuple": (
        "from collections import namedtuple\nR = namedtuple('R', 'a b')",
        "x = R(U, 'text')\nx[2]",
        "x = R([0.5, 0.3], 'text')",
    ),
    "faulty-subclasses": (
        "class L(list): __len__ = __iter__ = __repr__ = lambda _: os._exit(0)\n"
        "class F(float): __repr__ = lambda _: os._exit(0)",
        "x = L([F(2), None, range(2)])\nx[9]",
        "x = L(2.0, None, range(0, 2))",
    ),
    "object-array": (
        IMPORT_NUMPY,
        "x = np.array([len, 1])\nx[2]",
        "x = array([<builtin_function_or_method>, 1])",
    ),
    "names-in-string": ("", "assert r < 0, 'lr # or V' and reg", "r = 4, reg = 0.02"),
}


def judge_failing_statements(workspace, statements, preamble=""):
    """Return the RE message of a solution whose function starts with `statements`."""
    source = build_solution(preamble=preamble, statements=statements)
    return get_runtime_error_message(workspace, source)


@pytest.mark.parametrize(
    ("preamble", "statements", "expected_variables"),
    FAILING_LINES.values(),
    ids=FAILING_LINES,
)
def test_variables_of_failing_line_are_reported(
    workspace, preamble, statements, expected_variables
):
    message = judge_failing_statements(workspace, statements, preamble)
    assert f"Local variables: {expected_variables}" in message.splitlines()


@pytest.mark.parametrize(
    "comprehension",
    [
        pytest.param("[U[i] for i in [5]]", id="list"),
        pytest.param("[\n    U[i]\n    for i in [5]\n]", id="multiline-list"),
        pytest.param("{\n    j: U[i]\n    for j, i in [(0, 5)]\n}", id="dict"),
        pytest.param("sum(\n    U[i]\n    for i in [5]\n)", id="generator"),
    ],
)
def test_variable_shadowed_by_comprehension_is_omitted(workspace, comprehension):
    message = judge_failing_statements(workspace, f"i = 77\n{comprehension}")
    assert "U = [0.5, 0.3]" in message
    assert "77" not in message


def test_integer_above_digit_limit_is_reported(workspace):
    assert "x = <int" in judge_failing_statements(workspace, "x = 10**9999; x[0]")


def test_long_values_are_truncated(workspace):
    statements = "a = b = c = d = [['x' * 999] * 9] * 9\n(a, b, c, d)[4]"
    message = judge_failing_statements(workspace, statements)
    _, variables_text = message.split("Local variables")
    assert 100 < len(variables_text) < 420


def test_inspection_does_not_repeat_syntax_warning(workspace):
    source = build_solution(preamble='"\\lambda"', statements="1 / 0")
    report = workspace.judge_as_json(
        source=source, cases=EXAMPLE_YAML, env={"PYTHONWARNINGS": "always"}
    )
    assert "escape" in report["load_output"]
    assert report["cases"][0]["output"] == ""


@pytest.mark.parametrize(
    ("statements", "list_name"),
    [
        ("result = []\nfor i in range(len(U)):\n    result[i] = U[i]", "result"),
        ("new_U = list()\nnew_U[0] += 1", "new_U"),
        ("result = [[], []]\nside = 1\nresult[side][0] = 1", "result[side]"),
        ("result = []\nresult[0][0] = 1", None),
        ("result = [0]\nresult[1] = 1", None),
        ("result = []\nfirst = result[0]", None),
        ("result = []\nresult[0] = 1 / 0", None),
    ],
)
def test_append_is_suggested_only_for_assignment_to_empty_list(
    workspace, statements, list_name
):
    message = judge_failing_statements(workspace, statements)
    if list_name:
        assert f"Use {list_name}.append(value)" in message
    else:
        assert "append" not in message
