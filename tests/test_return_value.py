"""Tests the presentation errors that are reported for a return value."""

import pytest
from support import EXAMPLE_YAML, IMPORT_NUMPY, build_solution

# Each value has arguments of `build_solution`, and a part of each expected error.
RETURN_FORMATS = {
    "numpy-floats": ({"result": "[list(np.array(A)), B]"}, []),
    "unrounded": ({"rounding": "x"}, ["round(x, 4)"]),
    "outer-tuple": ({"result": "A, B"}, ["not a tuple"]),
    "inner-tuple": ({"result": "[tuple(A), B]"}, ["U' as a list"]),
    "array": ({"result": "np.array([A, B])"}, [".tolist()"]),
    "decimal": ({"rounding": "Decimal(f'{x:.4f}')"}, ["each Decimal to a float"]),
    "tuple-of-unrounded-arrays": (
        {"rounding": "x", "result": "np.array(A), np.array(B)"},
        ["tuple", "NumPy", "np.round(U_new, 4)"],
    ),
    "float32": ({"rounding": "float(np.float32(round(x, 4)))"}, ["float64"]),
}


@pytest.mark.parametrize(
    ("solution_parts", "expected_errors"), RETURN_FORMATS.values(), ids=RETURN_FORMATS
)
def test_all_presentation_errors_are_listed(workspace, solution_parts, expected_errors):
    preamble = f"{IMPORT_NUMPY}\nfrom decimal import Decimal"
    source = build_solution(preamble=preamble, **solution_parts)
    (case,) = workspace.judge_as_json(source=source, cases=EXAMPLE_YAML)["cases"]
    assert case["verdict"] == ("PE" if expected_errors else "AC")
    assert case["message"].count("\n- ") == len(expected_errors)
    for expected_error in expected_errors:
        assert expected_error in case["message"]


def test_nan_is_not_rounding_error(workspace):
    workspace.write_file("solution.py", build_solution(e="math.nan"))
    output = workspace.run_command("run", "[1], [2], 3, 0.1, 0").stdout
    assert "round to 4" not in output
    assert "float32" not in output


def test_exact_unrounded_result_is_not_attributed_to_float32(workspace):
    workspace.write_file("solution.py", build_solution(rounding="x"))
    # The unrounded result for this input is exactly representable in float32.
    output = workspace.run_command("run", "[1000], [0.5], 500.5, 0.125, 0").stdout
    assert "round to 4" in output
    assert "float32" not in output


@pytest.mark.parametrize("result", ["[U, V]", "U, V", "[list(U), list(V)]"])
@pytest.mark.parametrize("arguments", [[], ["run", "-k", "long-decimals"]])
def test_unchanged_input_gets_no_rounding_advice(workspace, result, arguments):
    workspace.write_file("solution.py", build_solution(result=result))
    output = workspace.run_command(*arguments).stdout
    assert "U and V are returned unchanged" in output
    assert "round to 4" not in output


def test_unchanged_input_needs_rounding_if_it_is_correct(workspace):
    source = build_solution(result="[U, V]")
    report = workspace.judge_as_json(source=source, cases="[0.123456], [0], 0, 1, 0")
    assert report["verdict"] == "PE"
    assert "round to 4" in report["cases"][0]["message"]
