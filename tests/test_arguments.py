"""Tests invalid command-line arguments, and --version."""

import platform
import re

import pytest
from support import PROJECT_ROOT

from mfjudge import __version__

USAGE_ERRORS = [
    (["-k", "nothing like it"], "no case in"),
    (["-k", "k-1", "-k", "typo"], "matches `typo`"),
    (["a.py", "b.py"], "expected one solution file"),
    (["a.py", "--solution=b.py"], "expected one solution file"),
    (["run", "a.py", "b.py"], "expected one solution file"),
    (["run", "U = [1]", "V = [2]"], "unrecognized arguments: V = [2]"),
    (["stress", "cases"], "unrecognized arguments: cases"),
    (["-k", "1", "stress"], "must be the first argument"),
    (["-v"], "unrecognized arguments: -v"),
    (["nowhere"], "unknown command, file or directory: nowhere"),
    (["--solution", "gone.py"], "solution file not found: gone.py"),
    (["--time-limit", "nan"], "is out of range"),
    (["--memory-limit", "31"], "expected 32 to"),
    (["run", "-k", "k-1", "--time-limit=9"], "unrecognized arguments"),
    (["--json", "-v"], "usage: "),
]


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    USAGE_ERRORS,
    ids=[" ".join(arguments) for arguments, _ in USAGE_ERRORS],
)
def test_usage_error_exits_with_status_2(workspace, arguments, expected_message):
    completed_process = workspace.run_command(*arguments)
    assert completed_process.returncode == 2
    assert completed_process.stdout == ""
    assert expected_message in completed_process.stderr
    assert "Warning" not in completed_process.stderr


def test_version_option_prints_judge_and_python_versions(workspace):
    expected_output = f"mfjudge {__version__} (Python {platform.python_version()})\n"
    assert workspace.run_command("--version").stdout == expected_output


def test_version_matches_latest_changelog_entry():
    changelog = (PROJECT_ROOT / "CHANGELOG.md").read_text()
    latest_version = re.search("## (.*)", changelog)[1]
    assert latest_version == __version__


@pytest.mark.parametrize(
    ("argv", "command_name"),
    [(["case", "U = [1]", "--name=a"], "add"), (["strss"], "stress")],
)
def test_unknown_command_gets_intended_one(workspace, argv, command_name):
    error_output = workspace.run_command(*argv).stderr
    assert f"Did you mean `runner.py {command_name}`?" in error_output


@pytest.mark.parametrize("command_name", ["run", "add"])
def test_unquoted_input_gets_quoting_advice(workspace, command_name):
    completed_process = workspace.run_command(command_name, "U", "=", "[1],", "V")
    assert completed_process.returncode == 2
    assert "put it in quotes" in completed_process.stderr
