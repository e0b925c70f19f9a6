"""Tests the checks for an unsupported platform or Python in mfjudge/__init__.py."""

import ast

import pytest
from support import PROJECT_ROOT


@pytest.mark.parametrize("path", ["runner.py", "mfjudge/__init__.py"])
def test_version_check_parses_on_old_python(path):
    source = (PROJECT_ROOT / path).read_text()
    assert ast.parse(source, feature_version=(3, 7)).body


def test_native_windows_error_suggests_wsl(workspace):
    workspace.write_file("site/sitecustomize.py", "import sys; sys.platform = 'win32'")
    env = {"PYTHONPATH": str(workspace.path / "site")}
    completed_process = workspace.run_command(env=env)
    (error_line,) = completed_process.stderr.splitlines()
    assert completed_process.returncode == 2
    assert "WSL" in error_line
