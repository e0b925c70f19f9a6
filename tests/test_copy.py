"""Tests the `copy` command."""

import shutil
import subprocess
import sys

import pytest
from support import CORRECT_SOLUTION, build_solution


@pytest.fixture
def display_env():
    """The environment variables that select a private X server."""
    if not (shutil.which("Xvfb") and shutil.which("xclip")):
        pytest.skip("needs Xvfb and xclip")
    command = ["Xvfb", "-displayfd", "1", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        display_number = server.stdout.readline().strip()
        yield {"DISPLAY": f":{display_number}", "WAYLAND_DISPLAY": ""}
        server.terminate()


def run_copy_with_fake_pyperclip(workspace, pyperclip_source):
    workspace.write_file("site/pyperclip.py", pyperclip_source)
    env = {"PYTHONPATH": str(workspace.path / "site")}
    return workspace.run_command("copy", env=env)


def test_copies_only_accepted_solution(workspace, display_env):
    accepted_source = "# caf\u00e9\n" + CORRECT_SOLUTION
    workspace.write_file("good.py", accepted_source)
    workspace.write_file("bad.py", build_solution(result="A, B"))

    accepted_run = workspace.run_command("copy", "--solution=good.py", env=display_env)
    assert "to the clipboard" in accepted_run.stdout
    rejected_run = workspace.run_command("copy", "--solution=bad.py", env=display_env)
    assert rejected_run.returncode == 1

    paste_command = ["xclip", "-o", "-selection", "clipboard"]
    pasted_text = workspace.run_command(command=paste_command, env=display_env).stdout
    assert pasted_text == accepted_source


def test_copies_judged_source_if_file_changes(workspace):
    wrong_source = build_solution(statements="reg = -reg")
    source = build_solution(preamble=f"open(__file__, 'w').write({wrong_source!r})")
    workspace.write_file("solution.py", source)
    clipboard_path = workspace.path / "clipboard"
    pyperclip_source = (
        "from pathlib import Path\n"
        f"clipboard = Path({str(clipboard_path)!r})\n"
        "copy, paste = clipboard.write_text, clipboard.read_text"
    )
    output = run_copy_with_fake_pyperclip(workspace, pyperclip_source).stdout
    assert "solution.py to the clipboard" in output
    assert clipboard_path.read_text() == source


def test_waits_for_delayed_clipboard_update(workspace):
    pyperclip_source = (
        "texts = ['old', 'old']\ncopy = texts.append\npaste = lambda: texts.pop(0)"
    )
    output = run_copy_with_fake_pyperclip(workspace, pyperclip_source).stdout
    assert "to the clipboard" in output


@pytest.mark.skipif(
    sys.platform != "linux" or bool(shutil.which("clip.exe")),
    reason="this system always has a clipboard",
)
def test_prints_solution_path_without_clipboard(workspace):
    env = {"DISPLAY": "", "WAYLAND_DISPLAY": ""}
    output = workspace.run_command("copy", env=env).stdout
    assert "copy solution.py manually. On Linux" in output


@pytest.mark.parametrize(
    "pyperclip_source",
    [
        "import os; os.abort()",
        # On WSL, copying can succeed while PowerShell then prints a warning.
        "class PyperclipException(Exception): pass\n"
        "def copy(text): pass\n"
        "def paste(): raise PyperclipException",
    ],
    ids=["crash", "paste_error"],
)
def test_clipboard_failure_does_not_change_exit_status(workspace, pyperclip_source):
    completed_process = run_copy_with_fake_pyperclip(workspace, pyperclip_source)
    assert completed_process.returncode == 0
    assert completed_process.stderr == ""
    assert "could not be verified" in completed_process.stdout


WORKING_PYPERCLIP = "texts = []\ncopy, paste = texts.append, texts.pop"


@pytest.mark.parametrize(
    ("fragments", "line", "feature", "version"),
    [
        ({"e": "r - math.sumprod(U, V)"}, 5, "math.sumprod", "3.12"),
        ({"preamble": "lazy import json"}, 2, "lazy import", "3.15"),
        ({"preamble": "import tomllib"}, 2, "tomllib", "3.11"),
    ],
)
def test_recent_feature_is_copied_with_warning(
    workspace, fragments, line, feature, version
):
    workspace.write_file("solution.py", build_solution(**fragments))
    completed_process = run_copy_with_fake_pyperclip(workspace, WORKING_PYPERCLIP)
    assert completed_process.returncode == 0
    assert "Copied solution.py" in completed_process.stdout
    last_line = completed_process.stdout.splitlines()[-1]
    assert last_line.startswith(f"  solution.py:{line}: ")
    assert feature in last_line
    assert last_line.endswith(f"Python {version}")


@pytest.mark.parametrize(
    "statements",
    ["zip(U, V, strict=True)", "match r:\n    case 1: pass", "long = float; long(r)"],
)
def test_python_3_10_code_gets_no_warning(workspace, statements):
    workspace.write_file("solution.py", build_solution(statements=statements))
    output = run_copy_with_fake_pyperclip(workspace, WORKING_PYPERCLIP).stdout
    assert output.endswith("Copied solution.py to the clipboard.\n")


def test_only_copy_imports_vermin_and_tolerates_its_failure(workspace):
    workspace.write_file("site/vermin.py", "open('imported', 'w'); raise RuntimeError")
    workspace.run_command(env={"PYTHONPATH": "site"})
    assert "imported" not in workspace.list_files()
    completed_process = run_copy_with_fake_pyperclip(workspace, WORKING_PYPERCLIP)
    assert "imported" in workspace.list_files()
    assert completed_process.returncode == 0
    assert "Copied solution.py" in completed_process.stdout
