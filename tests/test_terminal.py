"""Tests color, line wrapping and the escaping of control characters."""

from support import EXAMPLE_YAML, build_solution


def test_color_requires_terminal_without_no_color(workspace):
    assert "\x1b[32mAC" in workspace.run_in_terminal()
    assert "\x1b" not in workspace.run_in_terminal(env={"NO_COLOR": "1"})
    assert "\x1b" not in workspace.run_command().stdout


def test_invalid_case_message_is_wrapped_on_terminal(workspace):
    workspace.write_file("b.yaml", EXAMPLE_YAML.replace("0.5144", "0.5"))
    output = workspace.run_in_terminal("b.yaml", env={"NO_COLOR": "1"})
    assert max(map(len, output.splitlines())) <= 80


def test_control_characters_in_user_text_are_escaped(workspace):
    workspace.write_file("solution.py", build_solution(statements="print('\\x1b[2J')"))
    workspace.write_file("a.yaml", 'name: "\\e[31m\\n\u00e9"\n' + EXAMPLE_YAML)
    output = workspace.run_command("a.yaml", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert r"\x1b[31m\n\xe9" in output
    assert "\x1b" not in output
