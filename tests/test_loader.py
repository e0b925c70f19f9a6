"""Tests how a command selects the solution file, decodes it, and reads it only once."""

import os

import pytest
from support import (
    CORRECT_SOLUTION,
    EXAMPLE_INPUT,
    EXAMPLE_YAML,
    MAKE_ENV,
    PROJECT_ROOT,
    VISIBLE_LINE_COUNT,
    WRONG_SOLUTION,
    build_rating_cases,
    build_solution,
    get_verdicts,
)

FUTURE_TIMESTAMP = 2e9


def write_newest_solution(workspace, file_name, source):
    """Make both default solutions exist, with `source` in the newer one."""
    workspace.write_file("mine.py", CORRECT_SOLUTION)
    workspace.write_file(file_name, source)
    os.utime(workspace.path / file_name, (FUTURE_TIMESTAMP, FUTURE_TIMESTAMP))


def change_whitespace(source):
    """Return `source` with a byte order mark, tabs, trailing spaces and CRLF."""
    return "\ufeff" + source.replace("    ", "\t").replace("\n", " \r\n")


@pytest.mark.parametrize(
    ("newer_path", "older_path", "argv"),
    [
        pytest.param("mine.py", "solution.py", [], id="judge_user_solution"),
        pytest.param("solution.py", "mine.py", [], id="judge_edited_bundled_solution"),
        pytest.param("mine.py", "solution.py", ["copy"], id="copy"),
        pytest.param("mine.py", "solution.py", ["stress"], id="stress"),
        pytest.param("mine.py", "solution.py", ["run", EXAMPLE_INPUT], id="run"),
    ],
)
def test_selects_newest_default_solution(workspace, newer_path, older_path, argv):
    write_newest_solution(workspace, newer_path, WRONG_SOLUTION)
    completed_process = workspace.run_command(*argv)
    assert completed_process.returncode == 1
    lines = completed_process.stdout.splitlines()
    assert f" {newer_path} " in lines[0]
    if "run" not in argv:  # `run` does not suggest a debug command.
        assert f" run --solution {newer_path} -k " in completed_process.stdout
    expected_warning = (
        f"{older_path} was not judged, because {newer_path} was saved more recently."
    )
    assert expected_warning in lines[-VISIBLE_LINE_COUNT:]


def test_accepted_run_warns_about_unselected_solution(workspace):
    write_newest_solution(workspace, "solution.py", CORRECT_SOLUTION)
    for argv in [], ["stress", "--seconds=0.01"]:
        lines = workspace.run_command(*argv).stdout.splitlines()
        assert "mine.py was not judged" in lines[-2]
    assert "mine.py was not judged" in workspace.judge_as_json()["notes"][0]
    assert "not judged" not in workspace.run_command("solution.py").stdout


@pytest.mark.bundled
@pytest.mark.parametrize(
    "reformat_source", [str, change_whitespace], ids=["identical", "other_whitespace"]
)
def test_user_solution_is_preferred_to_unedited_bundled_one(workspace, reformat_source):
    """This test fails if BUNDLED_SOLUTION_CHECKSUM does not match solution.py."""
    bundled_source = reformat_source((PROJECT_ROOT / "solution.py").read_text())
    write_newest_solution(workspace, "solution.py", bundled_source)
    workspace.write_file("mine.py", WRONG_SOLUTION)
    output = workspace.run_command("copy").stdout
    assert output.startswith("Judging mine.py on ")
    assert "Nothing was copied" in output
    assert "not judged" not in output

    # solution.py is still selected if it is named, the only default, or edited.
    assert workspace.judge_as_json("solution.py")["verdict"] == "AC"
    (workspace.path / "mine.py").unlink()
    assert workspace.judge_as_json()["verdict"] == "AC"
    edited_source = bundled_source.replace("Both", "The")
    write_newest_solution(workspace, "solution.py", edited_source)
    assert workspace.judge_as_json()["solution"] == "solution.py"


def test_compile_error_warns_about_unselected_solution(workspace):
    write_newest_solution(workspace, "mine.py", "(")
    output = workspace.run_command().stdout
    assert "solution.py was not judged" in output.splitlines()[-2]


def test_missing_solution_suggests_new_command(workspace):
    (workspace.path / "solution.py").unlink()
    make_error_output = workspace.run_command(env=MAKE_ENV).stderr
    assert make_error_output.endswith("\n  make new\n")
    suggested_command = workspace.run_command().stderr.splitlines()[-1]
    workspace.run_shell_command(suggested_command)
    assert workspace.list_files() == ["mine.py"]


def test_missing_solution_error_names_both_defaults(workspace):
    (workspace.path / "solution.py").unlink()
    assert "not found: mine.py or solution.py" in workspace.run_command().stderr


def test_debug_command_omits_only_default_solution(workspace):
    (workspace.path / "solution.py").unlink()
    workspace.write_file("mine.py", WRONG_SOLUTION)
    output = workspace.run_command().stdout
    assert output.startswith("Judging mine.py on ")
    assert output.endswith(" run -k example-2\n")


@pytest.mark.parametrize(
    "argv",
    [["other.py"], ["a.yaml", "-kcase", "other.py"], ["copy", "other.py"]],
    ids=" ".join,
)
def test_positional_python_file_is_solution(workspace, argv):
    workspace.write_file("other.py", WRONG_SOLUTION)
    workspace.write_file("a.yaml", f"name: case\n{EXAMPLE_YAML}")
    completed_process = workspace.run_command(*argv)
    assert completed_process.returncode == 1
    assert "Judging other.py on" in completed_process.stdout


@pytest.mark.parametrize(
    "argv",
    [
        pytest.param(["stress", "other.py"], id="stress"),
        pytest.param(["stress", "--seed=1", "other.py"], id="stress_after_option"),
        pytest.param(["run", "other.py", EXAMPLE_INPUT], id="run_before_input"),
        pytest.param(["run", EXAMPLE_INPUT, "other.py"], id="run_after_input"),
        pytest.param(["run", "-k", "example-2", "other.py"], id="run_after_option"),
    ],
)
def test_run_and_stress_accept_positional_python_file(workspace, argv):
    workspace.write_file("other.py", WRONG_SOLUTION)
    completed_process = workspace.run_command(*argv)
    assert completed_process.returncode == 1
    # The heading starts with "Running" or "Stressing".
    assert "ing other.py" in completed_process.stdout


@pytest.mark.parametrize("argv", [["tset"], ["strss", "--seed", "3"]], ids=" ".join)
def test_unknown_command_is_reported_before_missing_solution(workspace, argv):
    (workspace.path / "solution.py").unlink()
    completed_process = workspace.run_command(*argv)
    assert completed_process.returncode == 2
    assert "judge, new, run, add, stress, watch, copy" in completed_process.stderr


UNDECODABLE_SOURCES = {
    "cp1252_docstring": build_solution(preamble='"""caf\xe9"""').encode("cp1252"),
    "cp1252_comment": (CORRECT_SOLUTION + "# caf\xe9").encode("cp1252"),
    "utf16_with_bom": CORRECT_SOLUTION.encode("utf-16"),
    "utf16_without_bom": CORRECT_SOLUTION.encode("utf-16-le"),
    "unknown_encoding": b"# coding: nothing\n" + CORRECT_SOLUTION.encode(),
}


@pytest.mark.parametrize(
    "source", UNDECODABLE_SOURCES.values(), ids=UNDECODABLE_SOURCES
)
@pytest.mark.parametrize(
    "argv",
    [["copy"], ["stress"], ["run", EXAMPLE_INPUT]],
    ids=["copy", "stress", "run"],
)
def test_undecodable_file_is_compile_error(workspace, source, argv):
    workspace.write_file("solution.py", source)
    completed_process = workspace.run_command(*argv)
    assert completed_process.returncode == 1
    assert "Compile error" in completed_process.stdout
    assert completed_process.stdout.count("Save the file as UTF-8") == 1


def test_traceback_uses_declared_encoding(workspace):
    source = "# coding: cp1252\n\f\n" + build_solution(statements="1 / 0  # caf\xe9")
    report = workspace.judge_as_json(source=source.encode("cp1252"), cases=EXAMPLE_YAML)
    (case,) = report["cases"]
    assert "1 / 0  # caf\xe9" in case["message"]


@pytest.mark.parametrize(
    ("faulty_statement", "expected_verdict"),
    [("while True: pass", "TLE"), ("r = 1 / 0", "RE")],
)
def test_file_change_during_run_does_not_affect_report(
    workspace, faulty_statement, expected_verdict
):
    overwrite_own_file = f"open(__file__, 'w').write({CORRECT_SOLUTION!r})"
    source = build_solution(preamble=overwrite_own_file, statements=faulty_statement)
    report = workspace.judge_as_json(
        "--time-limit=50", source=source, cases=build_rating_cases(1)
    )
    assert get_verdicts(report) == [expected_verdict]
    assert faulty_statement in report["cases"][0]["message"]


def test_syntax_error_shows_original_line_after_file_change(workspace):
    workspace.write_file("solution.py", "x = (1 +* 2)")
    # The hook overwrites the file just before the worker compiles the solution.
    workspace.write_file(
        "site/sitecustomize.py",
        "import sys\n"
        "def overwrite_solution(event, arguments):\n"
        "    if event == 'compile' and arguments[1] == 'solution.py':\n"
        "        open('solution.py', 'w').write('saved later')\n"
        "sys.addaudithook(overwrite_solution)",
    )
    (case,) = workspace.judge_as_json(env={"PYTHONPATH": "site"})["cases"]
    assert (workspace.path / "solution.py").read_text() == "saved later"
    assert "x = (1 +* 2)" in case["message"]


def test_large_source_is_sent_to_worker(workspace):
    source = "# a comment\n" * 50_000 + CORRECT_SOLUTION
    assert workspace.judge_as_json(source=source, cases=EXAMPLE_YAML)["verdict"] == "AC"
