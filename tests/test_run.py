"""Tests the `run` command."""

import signal
from subprocess import PIPE

import pytest
from support import (
    EXAMPLE_ANSWER,
    EXAMPLE_INPUT,
    EXAMPLE_YAML,
    MAKE_ENV,
    build_rating_cases,
    build_solution,
)

BREAKPOINT_SOLUTION = build_solution(statements="breakpoint()")


@pytest.mark.parametrize(
    ("fragments", "expected_status", "expected_message"),
    [
        ({"statements": "time.sleep(0.6)"}, 0, f"Actual:   {EXAMPLE_ANSWER}"),
        ({"result": "A, B"}, 1, "Actual:   ([0.5144, 0.3217], [0.418, 0.6107])"),
        (
            {"statements": "U[0] = 7"},
            1,
            "U'[0] = 0.5 + 0.01 * (3.62 * 0.4 - 0.02 * 0.5)",
        ),
        ({"result": "None"}, 1, "Actual:   None"),
        ({"statements": "sys.exit(0)"}, 1, "instead of calling exit()"),
        ({"statements": "import helper"}, 1, "only one file is submitted"),
        ({"preamble": "("}, 1, "SyntaxError"),
    ],
    ids=[
        "no_time_limit",
        "returns_tuple",
        "wrong_values",
        "returns_none",
        "calls_exit",
        "imports_local_module",
        "syntax_error",
    ],
)
def test_reports_verdict_and_saves_nothing(
    workspace, fragments, expected_status, expected_message
):
    workspace.write_file("helper.py", "")
    workspace.write_file("solution.py", build_solution(**fragments))
    completed_process = workspace.run_command(
        "run", EXAMPLE_INPUT, env={"PYTHONPATH": "."}
    )
    assert completed_process.returncode == expected_status
    assert EXAMPLE_INPUT in completed_process.stdout
    assert f"Expected: {EXAMPLE_ANSWER}" in completed_process.stdout
    assert expected_message in completed_process.stdout
    assert workspace.list_files() == ["helper.py", "solution.py"]


def test_calls_solution_once_in_process_with_unbuffered_output(workspace):
    source = build_solution(statements="print(os.getpid()); input()")
    workspace.write_file("solution.py", source)
    with workspace.start_command(
        "run", EXAMPLE_INPUT, stdin=PIPE, stdout=PIPE, text=True
    ) as process:
        _heading, _input, pid_line = (process.stdout.readline() for _ in range(3))
        assert pid_line == f"{process.pid}\n"
        process.communicate("\n")  # A second call would raise EOFError in input().
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("debugger_command", "is_accepted"),
    [pytest.param("c", True, id="continue"), pytest.param("q", False, id="quit")],
)
def test_input_prompt_and_debugger_work_in_terminal(
    workspace, debugger_command, is_accepted
):
    workspace.write_file("solution.py", BREAKPOINT_SOLUTION)
    responses = [EXAMPLE_INPUT, "p r * 1111", debugger_command, "y"]
    output = workspace.run_in_terminal(
        "run", responses=responses, env={"PYTHON_BASIC_REPL": "1"}
    )
    assert "4444" in output
    assert ("Accepted" in output) == is_accepted
    assert "Traceback" not in output


@pytest.mark.parametrize("statements", ["breakpoint()", "import pdb; pdb.set_trace()"])
def test_debugger_quit_exits_with_130(workspace, statements):
    workspace.write_file("solution.py", build_solution(statements=statements))
    completed_process = workspace.run_command("run", EXAMPLE_INPUT, stdin="q\ny\n")
    assert completed_process.returncode == 130


def test_debugger_quit_after_refused_restart_is_reported(workspace):
    """pdb refuses `restart` at a `breakpoint()`, so it is `q` that ends the run."""
    workspace.write_file("solution.py", BREAKPOINT_SOLUTION)
    completed_process = workspace.run_command(
        "run", EXAMPLE_INPUT, stdin="restart\nq\ny\n"
    )
    assert completed_process.returncode == 130
    assert "You quit the debugger" in completed_process.stdout


def test_sigterm_terminates_run_at_debugger_prompt(workspace):
    workspace.write_file("solution.py", BREAKPOINT_SOLUTION)
    with workspace.start_command(
        "run", EXAMPLE_INPUT, stdin=PIPE, stdout=PIPE
    ) as process:
        output = b""
        while not output.endswith(b"(Pdb) "):
            output += process.stdout.read(1)
        process.terminate()
        assert process.wait(timeout=30) == -signal.SIGTERM


def test_keyboard_interrupt_shows_current_line(workspace):
    source = build_solution(statements="raise KeyboardInterrupt")
    workspace.write_file("solution.py", source)
    completed_process = workspace.run_command("run", EXAMPLE_INPUT)
    assert completed_process.returncode == 130
    assert '"solution.py", line 4' in completed_process.stdout


def test_sigint_prints_standard_traceback(workspace):
    def reset_sigint_handler():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    source = build_solution("import signal", statements="signal.raise_signal(2)")
    workspace.write_file("solution.py", source)
    with workspace.start_command(
        "run", EXAMPLE_INPUT, stdout=PIPE, preexec_fn=reset_sigint_handler
    ) as process:
        assert process.stdout.read().endswith(b"\nKeyboardInterrupt\n")


@pytest.mark.parametrize(
    ("argv", "expected_message"),
    [
        (["-k", "example"], "one case, but found 2"),
        ([EXAMPLE_INPUT, "-k", "k-1"], "not both"),
        ([EXAMPLE_INPUT, "--from", "a.yaml"], "not both"),
    ],
    ids=["ambiguous_keyword", "input_and_keyword", "input_and_case_file"],
)
def test_rejects_multiple_cases(workspace, argv, expected_message):
    completed_process = workspace.run_command("run", *argv)
    assert completed_process.returncode == 2
    assert expected_message in completed_process.stderr


@pytest.mark.parametrize(
    ("case_path", "case_text", "argv"),
    [
        ("cases/a.yaml", build_rating_cases(9, 99), []),
        ("cases/a.yaml", build_rating_cases(9).replace("r9", "example-1"), []),
        ("cases/a.yaml", build_rating_cases(9).replace("r9", '"-it\'s $HOME"'), []),
        (
            "else where/a.yaml",
            f"{EXAMPLE_YAML}---\n{build_rating_cases(9)}",
            ["else where"],
        ),
    ],
    ids=[
        "name_is_prefix_of_other_name",
        "name_of_bundled_case",
        "name_with_shell_metacharacters",
        "directory_with_space",
    ],
)
def test_suggested_debug_command_runs_failing_case(
    workspace, case_path, case_text, argv
):
    workspace.write_file("my try.py", build_solution(statements="if r == 9: r = 1"))
    workspace.write_file(case_path, case_text)
    output = workspace.run_command("--solution=my try.py", *argv).stdout
    debug_command = output.splitlines()[-1].removeprefix("Debug: ")
    completed_process = workspace.run_shell_command(debug_command)
    assert completed_process.returncode == 1
    assert "r = 9," in completed_process.stdout


def test_float64_error_is_not_reported_as_tie(workspace):
    source = build_solution(rounding="round(x * (1 + 4e-16), 4)")
    workspace.write_file("solution.py", source)
    input_text = "[1234567.89], [9876.54], 3.3, 0.07, 0.1"
    completed_process = workspace.run_command("run", input_text)
    assert completed_process.returncode == 0
    assert "exceed float64 precision" in completed_process.stdout


@pytest.mark.parametrize(
    ("last_value", "is_tie_explained"), [(1.0646, True), (1.0647, False)]
)
def test_tie_is_explained_if_rounded_down(workspace, last_value, is_tie_explained):
    source = build_solution(result=f"[A, [*B[:2], {last_value}]]")
    workspace.write_file("solution.py", source)
    completed_process = workspace.run_command("run", "-k", "integer-last")
    assert completed_process.returncode == 0
    explanation = "= 1.06465\n    This value is a tie"
    assert (explanation in completed_process.stdout) == is_tie_explained


@pytest.mark.parametrize(
    ("argv", "case_name"),
    [(["k-1"], "k-1"), (["hello"], "example-1"), ([], "example-1")],
)
def test_text_without_input_gets_command_for_stored_case(workspace, argv, case_name):
    command = workspace.run_command("run", *argv).stderr.splitlines()[-1]
    output = workspace.run_shell_command(command).stdout
    assert output.startswith(f"Running solution.py on {case_name}\n")


def test_empty_prompt_explains_case_variable(workspace):
    output = workspace.run_in_terminal("run", responses=[""], env=MAKE_ENV)
    assert "make run CASE=example-1" in output


def test_malformed_input_gets_no_command_for_stored_case(workspace):
    error_output = workspace.run_command("run", "U = [1], r = 2").stderr
    assert error_output == "error: the input is missing `V`, `lr`, `reg`\n"
