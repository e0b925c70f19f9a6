"""Tests the content of the text report, and that a failure fits on one screen."""

import math
import os
import re
from itertools import islice

import pytest
from mutants import generate_mutants
from support import (
    CORRECT_SOLUTION,
    EXAMPLE_YAML,
    IMPORT_NUMPY,
    MAKE_ENV,
    PROJECT_ROOT,
    VISIBLE_LINE_COUNT,
    build_rating_cases,
    build_solution,
    parse_cases,
)

from mfjudge.grader import grade_case
from mfjudge.models import (
    CallResult,
    CollectionInfo,
    Diagnosis,
    Formula,
    Limits,
    LoadResult,
    RunResult,
    Solution,
)
from mfjudge.report.failure_details import format_case_failure

UNROUNDED_ARRAY_PARTS = {
    "preamble": IMPORT_NUMPY,
    "rounding": "x",
    "result": "np.array(A), np.array(B)",
}

GOLDEN_CASES = f"""\
name: longer
note: What is special about this input.
{EXAMPLE_YAML}---
name: short
input: U = [0.8], V = [-0.6], r = 3, lr = 0.1, reg = 0.05
---
name: still
input: U = [0, 0, 0], V = [0, 0, 0], r = 1, lr = 1, reg = 0
"""
# Each key is the name of the file in tests/golden/ that has the solution's report.
GOLDEN_SOLUTIONS = {
    "accepted": build_solution(statements="print(r)"),
    "formula": build_solution(
        statements="print('r is', r)",
        new_u="u + lr * e * v",
        new_v="v + lr * e * a",
        **UNROUNDED_ARRAY_PARTS,
    ),
    "no-formula": build_solution(rounding="round(min(x, 0.5), 4)"),
    "wrong-e": build_solution(e="min(1, r - sum(u * v for u, v in zip(U, V)))"),
    "presentation-error": build_solution(**UNROUNDED_ARRAY_PARTS),
    "wrong-shape": build_solution(result="A + B + [0.0]"),
    "runtime-error": build_solution(statements="raise ValueError(r)"),
    "infinite-loop": build_solution(statements="while len(U) == 1: pass"),
    "swapped-parameters": CORRECT_SOLUTION.replace("lr, reg)", "reg, lr)"),
    "missing-function": "def sgd_step(U, V, r, lr, reg): return U",
}


def mask_timings(output):
    """Replace the durations and the slowest case's name, which vary between runs."""
    output = re.sub(r" +\d+\.\d{3} ms", " _ ms", output)
    return re.sub(r"(Slowest.*\().*", r"\1...", output)


@pytest.mark.parametrize("golden_name", GOLDEN_SOLUTIONS)
def test_report_matches_golden_file(workspace, golden_name):
    """`GOLDEN=write make test` regenerates the golden files."""
    workspace.write_file("solution.py", GOLDEN_SOLUTIONS[golden_name])
    workspace.write_file("a.yaml", GOLDEN_CASES)
    output = mask_timings(workspace.run_command("a.yaml", env=MAKE_ENV).stdout)
    golden_path = PROJECT_ROOT / f"tests/golden/{golden_name}.txt"
    if os.environ.get("GOLDEN") == "write":
        golden_path.write_text(output)
    assert output == golden_path.read_text()


def test_summary_names_slowest_case(workspace):
    source = build_solution(statements="if r == 2: time.sleep(0.15)")
    workspace.write_file("solution.py", source)
    workspace.write_file("a.yaml", build_rating_cases(1, 2, 3))
    output = workspace.run_command("a.yaml", "--time-limit=9000").stdout
    assert output.endswith(" ms of 9000 ms (r2)\nAccepted: 3 AC for solution.py\n")


@pytest.mark.parametrize(
    "source",
    [CORRECT_SOLUTION, build_solution(statements="r = 1"), "("],
    ids=["AC", "WA", "CE"],
)
@pytest.mark.parametrize(
    "arguments",
    [[], ["-k", "example-2"], ["run", "-k", "k-1"]],
    ids=["all-cases", "single-case", "run"],
)
def test_final_verdict_line_names_solution_file(workspace, source, arguments):
    workspace.write_file("mine.py", source)
    output = workspace.run_command(*arguments, "--solution=mine.py").stdout
    verdict_lines = re.findall(
        "(?m)^(?:Accepted|Wrong answer|Compile error): .*", output
    )
    assert verdict_lines[-1].endswith(" mine.py")


def test_single_case_output_is_not_truncated(workspace):
    source = build_solution(statements="for n in range(500): print('line', n)")
    workspace.write_file("solution.py", source)
    assert workspace.run_command("-k", "k-1").stdout.count("| line") == 500


def test_invalid_cases_precede_failure_with_all_presentation_errors(workspace):
    source = build_solution(result="[B, A] if r == 1 else (A, B)")
    workspace.write_file("solution.py", source)
    workspace.write_file("a.yaml", build_rating_cases(1, 2) + "- oops")
    output = workspace.run_command("a.yaml").stdout
    assert re.search("(?s)Invalid case: .*Wrong answer: r1 .*not a tuple", output)


def test_long_decimals_fit_in_80_columns(workspace):
    workspace.write_file("solution.py", build_solution(statements="r += 1"))
    lines = workspace.run_command("-k", "long-decimals").stdout.splitlines()
    indented_lines = [line for line in lines if line.startswith(" ")]
    assert max(map(len, indented_lines)) <= 80


def test_long_vectors_are_truncated(workspace):
    workspace.write_file("solution.py", build_solution(result="[A, [9.0] * len(B)]"))
    output = workspace.run_command("-k", "k-1009").stdout
    assert "... 1006 more]" in output
    assert "Mismatch in 1,009 of 2,018 values, first at V'[0]" in output


IN_PLACE_SOLUTION = f"""{IMPORT_NUMPY}
def matrix_factorization_sgd_step(user, item, rating, lr, reg):
    U, V = np.array(user), np.array(item)
    e = rating - U * V
    U += lr * (2 * e * V + reg * U)
    V += lr * (2 * e * U + reg * V)
    return U, V
"""
MULTILINE_ERROR_SOLUTION = build_solution(statements="raise ValueError('x\\n' * 99)")
LONG_REPORT_SOLUTIONS = {
    "in-place": IN_PLACE_SOLUTION,
    "in-place-float64": IN_PLACE_SOLUTION.replace("array(", "float64("),
    "multiline-error": MULTILINE_ERROR_SOLUTION,
    "infinite-recursion": build_solution(
        statements="matrix_factorization_sgd_step(U, V, r, lr, reg)"
    ),
    "multiple-bugs": build_solution(
        e="r + U[-1] * V[-1]", new_v="v - lr * e * a", **UNROUNDED_ARRAY_PARTS
    ).replace("r, lr, reg", "r, reg, lr"),
} | {
    f"mutant-{index}": source
    for index, source in enumerate(islice(generate_mutants(edit_count=2, seed=3), 12))
}


def insert_print_loop(source):
    """Make the solution print 40 long lines before each assignment to `e`."""
    print_loop = "    for line in range(40): print(line, 'x' * 99)\n"
    return source.replace("    e =", f"{print_loop}    e =")


def get_last_screen_lines(workspace):
    """Judge the two cases in a.yaml, and return the lines from the failure's title."""
    output = workspace.run_command("a.yaml", env=MAKE_ENV).stdout
    # The heading, two result rows and a blank line precede the title.
    return output.splitlines()[4:]


@pytest.mark.parametrize(
    "source", LONG_REPORT_SOLUTIONS.values(), ids=LONG_REPORT_SOLUTIONS
)
def test_failure_details_fit_on_one_screen(workspace, source):
    workspace.write_file("solution.py", insert_print_loop(source))
    lines = workspace.run_in_terminal(env={"NO_COLOR": "1"}).splitlines()
    title_index = max(
        index for index, line in enumerate(lines) if line.endswith("yaml:1)")
    )
    screen_lines = lines[title_index:]
    # The title and the debug command contain absolute paths, which may be longer.
    assert max(map(len, screen_lines[1:-1])) <= 80
    assert len(screen_lines) <= 22


@pytest.mark.parametrize("definition_count", [1, 2])
def test_unjudged_code_warnings_count_toward_screen_height(workspace, definition_count):
    workspace.write_file("mine.py", MULTILINE_ERROR_SOLUTION * definition_count)
    os.utime(workspace.path / "solution.py", (1e9, 1e9))  # This makes mine.py newer.
    workspace.write_file("a.yaml", f"{EXAMPLE_YAML}---\n{build_rating_cases(1)}")
    lines = get_last_screen_lines(workspace)
    # The warnings precede the verdict line and the debug command. A duplicate
    # definition adds a second warning.
    first_warning = lines[-2 - definition_count]
    assert lines[0].startswith("Runtime error: ")
    assert first_warning.startswith("solution.py was not judged")
    assert len(lines) == 21


@pytest.mark.parametrize("faulty_statement", ["reg = 0", "raise ValueError(text)"])
def test_wide_characters_count_as_two_columns(workspace, faulty_statement):
    wide_text = "\u8aa4\u5dee" * 30
    statements = (
        f"text = 'a{wide_text * 2}'\n"
        "for _ in range(30): print(text)\n"
        f"{faulty_statement}"
    )
    wide_case = f"name: {wide_text}\nnote: {wide_text}\n{EXAMPLE_YAML}"
    workspace.write_file("solution.py", build_solution(statements=statements))
    workspace.write_file("a.yaml", f"{wide_case}---\n{build_rating_cases(1)}")
    widths = [
        sum(2 if character in wide_text else 1 for character in line)
        for line in get_last_screen_lines(workspace)
    ]
    row_count = sum(max(math.ceil(width / 80), 1) for width in widths)
    # Only the title and the debug command contain the case's name.
    assert widths[0] > 80
    assert max(widths[1:-1]) <= 80
    assert row_count <= 22


@pytest.mark.parametrize(
    ("available_rows", "expected_sections"),
    [
        (22, ["note", "calculation", "captured_output", "expected_formula"]),
        (20, ["calculation", "captured_output", "expected_formula"]),
        (18, ["captured_output", "expected_formula"]),
        (12, ["expected_formula"]),
        (8, []),
        # The captured output needs 4 rows, so the calculation uses the remaining ones.
        (14, ["calculation", "expected_formula"]),
    ],
)
def test_sections_are_truncated_in_order(available_rows, expected_sections):
    section_markers = {
        "note": "note",
        "calculation": "e = 4 -",
        "captured_output": "print",
        "expected_formula": "Expected formula",
    }
    (case,) = parse_cases(f"note: a note\n{EXAMPLE_YAML}")
    call = CallResult(values=[9.0] * 4, captured_output="a print\n" * 5)
    failure = grade_case(case, call)
    diagnosis = Diagnosis(failure, Formula(e="r", U_new="0", V_new="0"))
    run = RunResult(
        solution=Solution(path="", source=""),
        limits=Limits(),
        load_result=LoadResult(),
        collection=CollectionInfo(),
        results=[failure] * 2,
        diagnosis=diagnosis,
    )

    lines = format_case_failure(diagnosis, run, available_rows)

    text = "\n".join(lines)
    sections = [name for name, marker in section_markers.items() if marker in text]
    assert sections == expected_sections
    assert len(lines) <= available_rows


def test_bundled_case_location_omits_installation_directory(workspace):
    workspace.write_file("solution.py", build_solution(statements="r += 1"))
    output = workspace.run_command().stdout
    assert "example-2 (<bundled>/02-example-2.yaml:1)\n" in output
    assert str(PROJECT_ROOT / "cases") not in output


@pytest.mark.parametrize(
    "fragments",
    [
        {"statements": "if len(U) == 7: print('marker')"},
        {"statements": "if len(U) == 7: print('marker')\nreg = 0"},
        {"preamble": "print('marker')"},
    ],
    ids=["accepted", "other-case-is-explained", "while-loading"],
)
def test_hidden_output_gets_command_that_shows_it(workspace, fragments):
    workspace.write_file("solution.py", build_solution(**fragments))
    output = workspace.run_command().stdout
    assert "marker" not in output
    last_screen = "\n".join(output.splitlines()[-VISIBLE_LINE_COUNT:])
    (command,) = re.findall("To see it, run:\n(.*)", last_screen)
    assert "marker" in workspace.run_shell_command(command).stdout


@pytest.mark.parametrize(("statements", "is_repeated"), [("r += 1", True), ("", False)])
def test_invalid_case_is_located_after_failure(workspace, statements, is_repeated):
    workspace.write_file("solution.py", build_solution(statements=statements))
    workspace.write_file("a.yaml", build_rating_cases(1) + "- oops")
    output = workspace.run_command("a.yaml").stdout
    assert ("The case at a.yaml:4 is invalid" in output) == is_repeated
