"""Tests that an error of the judge is not attributed to the solution."""

import subprocess
import sys

import pytest


def get_internal_error(checkout):
    """Run the judge in `checkout`, and return the message of its internal error."""
    # `run_command` is not used, because it asserts that there is no internal error.
    completed_process = subprocess.run(
        [sys.executable, "runner.py"], cwd=checkout.path, capture_output=True, text=True
    )
    assert completed_process.returncode == 2
    assert completed_process.stderr.startswith("error: internal error: ")
    return completed_process.stderr


def test_worker_startup_failure_is_internal_error(checkout):
    checkout.write_file("mfjudge/execution/worker/main.py", "raise ImportError")
    assert 'worker/main.py", line 1' in get_internal_error(checkout)


@pytest.mark.parametrize(
    ("path", "function_name"),
    [
        ("mfjudge/grader.py", "grade_case"),
        ("mfjudge/execution/worker/return_value.py", "build_call_result"),
    ],
    ids=["judge", "worker"],
)
def test_internal_error_names_file_and_line(checkout, path, function_name):
    source = (checkout.path / path).read_text()
    checkout.write_file(path, f"{source}def {function_name}(*_): raise KeyError(7)")
    line_number = source.count("\n") + 1
    assert f"KeyError(7) at {path}:{line_number}\n" in get_internal_error(checkout)


def test_missing_pyyaml_gets_install_command(workspace):
    workspace.write_file("site/yaml.py", "raise ModuleNotFoundError(name='yaml')")
    completed_process = workspace.run_command(env={"PYTHONPATH": "site"})
    assert completed_process.returncode == 2
    assert completed_process.stderr.endswith(" --force-reinstall PyYAML\n")
