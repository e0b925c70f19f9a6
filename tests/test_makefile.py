"""Tests the Makefile and the installation, on a copy of the project.

These tests need access to pip's package index.
"""

import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from support import (
    EXAMPLE_INPUT,
    IMPORT_NUMPY,
    PROJECT_ROOT,
    build_solution,
    copy_project,
)

pytestmark = pytest.mark.timeout(600)  # Downloads can be slow.

# Compiling all of NumPy to bytecode would take most of an installation's time.
PIP_ENV = {"PIP_COMPILE": "0"}
# If make or the shell evaluates this text, it creates the file `x`.
METACHARACTER_TEXT = "a 'b' \"c\" `touch x` $(shell touch x) $HOME; #"


def run_make(checkout, *arguments, env=None, python=sys.executable):
    command = ["make", "--no-print-directory", f"PYTHON={python}"]
    return checkout.run_command(*arguments, command=command, env=PIP_ENV | (env or {}))


def run_suggested_command(checkout, error_message):
    """Run the indented command in `error_message` through a shell."""
    (command,) = re.findall("(?m)^  (.*)", error_message)
    return checkout.run_shell_command(command, env=PIP_ENV)


def write_shell_script(checkout, path, script):
    checkout.write_file(path, f"#!/bin/sh\n{script}")
    (checkout.path / path).chmod(0o755)


def write_old_python(checkout, path):
    """Write an executable that acts as Python 3.12 in the version checks."""
    checkout.write_file(
        "old/sitecustomize.py", "import sys; sys.version_info = (3, 12, 1)"
    )
    script = (
        "case $1 in -V|--version) echo Python 3.12.1; exit; esac\n"
        f'PYTHONPATH=old exec "{sys.executable}" "$@"'
    )
    write_shell_script(checkout, path, script)


def create_venv_without_pip(checkout):
    """Create `.venv` without pip, as uv does, and return its path."""
    venv_directory = checkout.path / ".venv"
    command = [sys.executable, "-m", "venv", "--without-pip", venv_directory]
    subprocess.run(command, check=True)
    return venv_directory


def get_installed_path(checkout, relative_path):
    """Return the existing path `relative_path` in the site-packages of `.venv`."""
    return next(checkout.path.glob(f".venv/lib/*/site-packages/{relative_path}"))


@pytest.fixture(scope="module")
def installed_checkout(tmp_path_factory):
    """A checkout whose `.venv` was set up by two concurrent runs of `make judge`."""
    checkout = copy_project(tmp_path_factory.mktemp("installed"))
    env = {"PIP_USER": "1"}  # pip refuses a user installation in a virtual environment.
    with ThreadPoolExecutor() as pool:
        futures = [pool.submit(run_make, checkout, "judge", env=env) for _ in range(2)]
    for future in futures:
        completed_process = future.result()
        assert "Accepted" in completed_process.stdout, completed_process.stderr
    return checkout


def test_first_run_installs_numpy_and_pyperclip(installed_checkout):
    source = build_solution(preamble=f"{IMPORT_NUMPY}\nimport pyperclip")
    installed_checkout.write_file("with_numpy.py", source)
    completed_process = run_make(installed_checkout, "judge", "SOLUTION=with_numpy.py")
    assert completed_process.returncode == 0
    assert completed_process.stderr == ""


def test_console_script_judges_solution(installed_checkout):
    output = installed_checkout.run_command(command=[".venv/bin/mfjudge"]).stdout
    assert "Accepted" in output


def test_interrupted_installation_is_repeated(installed_checkout):
    venv_directory = installed_checkout.path / ".venv"
    stamp_path = next(venv_directory.glob("mfjudge-*.done"))
    stamp_path.rename(venv_directory / "mfjudge.unfinished")
    package_directory = get_installed_path(installed_checkout, "pyperclip")
    shutil.rmtree(package_directory)  # pip still lists the package as installed.
    assert "Accepted" in run_make(installed_checkout, "judge").stdout
    assert package_directory.exists()


@pytest.mark.parametrize(
    "deleted_paths", [["yaml"], ["yaml", "pip/_internal"]], ids=["yaml", "yaml-and-pip"]
)
def test_suggested_command_restores_missing_package(installed_checkout, deleted_paths):
    for path in deleted_paths:
        shutil.rmtree(get_installed_path(installed_checkout, path))
    error_message = run_make(installed_checkout, "judge").stderr
    assert "PyYAML is not installed" in error_message
    assert "Accepted" in run_suggested_command(installed_checkout, error_message).stdout


def test_python_variable_warns_only_for_another_interpreter(installed_checkout):
    assert run_make(installed_checkout, "judge").stderr == ""

    write_shell_script(installed_checkout, "other-python", "echo another installation")
    completed_process = run_make(installed_checkout, "judge", python="./other-python")
    assert "Accepted" in completed_process.stdout
    assert "PYTHON=./other-python is ignored" in completed_process.stderr
    assert "make judge PYTHON=./other-python" in completed_process.stderr


def test_metacharacters_in_variables_are_not_evaluated(installed_checkout):
    checkout = installed_checkout
    case_name = f"-{METACHARACTER_TEXT}"
    solution_path = f"-{METACHARACTER_TEXT}.py"
    input_text = f"{EXAMPLE_INPUT} # {METACHARACTER_TEXT}"
    run_make(checkout, "case", f"INPUT={input_text}", f"NAME={case_name}")
    assert "Created" in run_make(checkout, "new", f"SOLUTION={solution_path}").stdout

    checkout.write_file(solution_path, build_solution(result="A, B"))
    variables = f"SOLUTION={solution_path}", f"CASE={case_name}"
    judge_output = run_make(checkout, "judge", *variables).stdout
    debug_command = judge_output.splitlines()[-1].removeprefix("Debug: ")
    assert debug_command.startswith("make run ")

    debug_output = checkout.run_shell_command(debug_command).stdout
    assert f"on {case_name}" in debug_output
    assert not (checkout.path / "x").exists()


def test_exported_name_variable_is_ignored(installed_checkout):
    """WSL exports the host name as NAME."""
    completed_process = run_make(
        installed_checkout, "case", f"INPUT={EXAMPLE_INPUT}", env={"NAME": "a WSL host"}
    )
    assert "cases/case.yaml" in completed_process.stdout


def test_new_file_is_judged_unless_solution_is_exported(installed_checkout):
    assert run_make(installed_checkout, "new").stdout.endswith("  make judge\n")
    assert "body is empty" in run_make(installed_checkout, "judge").stdout
    env = {"SOLUTION": "solution.py"}
    assert "Accepted" in run_make(installed_checkout, "judge", env=env).stdout
    (installed_checkout.path / "mine.py").unlink()  # Other tests share the checkout.


@pytest.mark.parametrize(
    ("target", "env", "expected_message"),
    [
        ("judge", {"CASE": "nothing"}, "matches `nothing`"),
        ("run", {"INPUT": "[1], [2], 3"}, "incomplete or malformed"),
        ("stress", {"SEED": "x"}, "invalid int value: 'x'"),
    ],
    ids=["CASE", "INPUT", "SEED"],
)
def test_exported_variable_is_used(installed_checkout, target, env, expected_message):
    assert expected_message in run_make(installed_checkout, target, env=env).stderr


def test_modified_pyproject_triggers_installation(installed_checkout):
    dry_run = run_make(installed_checkout, "-n", "judge")
    assert " install ." not in dry_run.stdout

    # -W makes `make` treat the file as modified.
    dry_run = run_make(installed_checkout, "-n", "-W", "pyproject.toml", "judge")
    assert " install ." in dry_run.stdout


@pytest.mark.bundled
def test_wheel_contains_exactly_the_bundled_cases(checkout):
    shutil.copytree(PROJECT_ROOT / "cases", checkout.path / "cases", dirs_exist_ok=True)
    for user_file in "43-mine.yaml", "sub/01-example-1.yaml", "notes.txt":
        checkout.write_file(f"cases/{user_file}", "invalid")
    pip_command = [sys.executable, "-m", "pip"]
    checkout.run_command("wheel", "--no-deps", ".", command=pip_command)
    with ZipFile(next(checkout.path.glob("*.whl"))) as wheel:
        packaged_paths = [path for path in wheel.namelist() if "/home/cases/" in path]
    expected_paths = [
        f"mfjudge/home/cases/{path.name}" for path in PROJECT_ROOT.glob("cases/*")
    ]
    assert sorted(packaged_paths) == sorted(expected_paths)


def test_existing_venv_is_reused_despite_obsolete_stamp(checkout):
    create_venv_without_pip(checkout)
    checkout.write_file(".venv/mfjudge-judge", "")  # Release 2.0.0 wrote this stamp.
    checkout.write_file("solution.py", build_solution(preamble=IMPORT_NUMPY))
    assert "Accepted" in run_make(checkout, "judge", python="false").stdout
    assert (checkout.path / ".venv/mfjudge-judge").exists()


def test_partly_created_venv_is_removed(checkout):
    # As on Debian without python3-venv, creation fails after pyvenv.cfg is written.
    checkout.write_file(
        "site/sitecustomize.py",
        "import os, sys\n"
        "if 'ensurepip' in sys.orig_argv: os._exit(1)\n"
        "import venv\n"
        "venv.EnvBuilder._setup_pip = lambda *_: sys.exit('apt install')",
    )
    env = {"PYTHONPATH": str(checkout.path / "site")}
    for _ in range(2):
        assert "apt install" in run_make(checkout, "judge", env=env).stderr
        assert not (checkout.path / ".venv").exists()


def test_venv_without_interpreter_is_not_modified(checkout):
    checkout.write_file(".venv/pyvenv.cfg", "home = /gone")
    assert "mv .venv .venv.old && make judge" in run_make(checkout, "judge").stderr
    assert (checkout.path / ".venv/pyvenv.cfg").read_text() == "home = /gone"


def test_old_python_gets_version_requirement(checkout):
    write_old_python(checkout, "python3.12")
    error_message = run_make(checkout, "judge", python="./python3.12").stderr
    assert re.search("(?s)requires Python 3.15 or later.* PYTHON=", error_message)
    assert not (checkout.path / ".venv").exists()


def test_suggested_command_backs_up_and_replaces_old_venv(checkout):
    write_old_python(checkout, ".venv/bin/python")
    checkout.write_file(".venv/mfjudge.done", "")
    checkout.write_file(".venv.old/earlier-backup", "")
    error_message = run_make(checkout, "judge").stderr
    assert ".venv uses Python 3.12.1" in error_message
    assert "Accepted" in run_suggested_command(checkout, error_message).stdout
    assert (checkout.path / ".venv.old1/mfjudge.done").exists()


def test_stamp_of_another_python_version_is_ignored(checkout):
    """This is the state of `.venv` after an in-place upgrade of Python."""
    venv_directory = create_venv_without_pip(checkout)
    library_directory = next(venv_directory.glob("lib/python3*"))
    library_directory.rename(venv_directory / "lib/python3.12")
    for stamp_name in "mfjudge.done", "mfjudge-3.12.done":
        checkout.write_file(f".venv/{stamp_name}", "")
    assert "Accepted" in run_make(checkout, "judge").stdout


@pytest.mark.parametrize(
    "unknown_argument",
    ["mine.py", "cases/example.yaml", "cases/", "k-1", "solution=mine.py", "JSON=1"],
)
def test_unknown_argument_error_lists_variables(checkout, unknown_argument):
    completed_process = run_make(checkout, "judge", unknown_argument)
    assert completed_process.stdout == ""
    assert "SOLUTION CASE INPUT NAME SEED PYTHON" in completed_process.stderr
    assert " CASE=" in completed_process.stderr


def test_help_lists_targets(checkout):
    output = run_make(checkout, "help").stdout
    listed_targets = set(re.findall(r"(?m)^make (\w+)", output))
    assert listed_targets >= {"judge", "test", "new", "run", "case", "stress", "watch"}
