"""Tests the `new` command."""

from support import CORRECT_SOLUTION, PROJECT_ROOT, get_verdicts, parse_cases


def test_suggested_command_reports_empty_template(workspace):
    suggested_command = workspace.run_command("new").stdout.splitlines()[-1]
    assert suggested_command.endswith("runner.py")
    output = workspace.run_shell_command(suggested_command).stdout
    assert output.count("body is empty") == 1
    assert get_verdicts(workspace.judge_as_json()) == ["CE"]


def test_template_contains_valid_example(workspace):
    workspace.run_command("new")
    template = (workspace.path / "mine.py").read_text()
    example_text = template[template.index("U = ") :]
    (example,) = parse_cases(example_text)
    assert example.expected_values == [1.0, 0.5, 0.5, 1.0]


def test_completed_template_is_accepted(workspace):
    workspace.run_command("new")
    template = (workspace.path / "mine.py").read_text()
    _, _, function_body = CORRECT_SOLUTION.partition("reg):")
    workspace.write_file("mine.py", template + function_body)
    assert workspace.run_command().stdout.endswith(" AC for mine.py\n")


def test_git_ignores_user_solution():
    assert "mine.py" in (PROJECT_ROOT / ".gitignore").read_text().split()


def test_new_ignores_stale_temporary_file(workspace):
    workspace.write_file(
        ".mine.py.mfjudge-tmp", "def"
    )  # A killed command can leave this.
    assert workspace.run_command("new").returncode == 0
    assert workspace.list_files() == ["mine.py", "solution.py"]


def test_new_does_not_overwrite_existing_file(workspace):
    assert workspace.run_command("new", "solution.py").returncode == 2
    assert (workspace.path / "solution.py").read_text() == CORRECT_SOLUTION
