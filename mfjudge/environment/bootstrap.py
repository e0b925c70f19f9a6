"""Creates `.venv` and installs the project in it. Only the Makefile runs this module.

`install REQUIREMENT` sets up the environment. `check-python` warns if the make variable
PYTHON names an interpreter other than the environment's.
"""

import os
import shlex
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

from mfjudge.errors import UsageError
from mfjudge.filesystem import lock_directory
from mfjudge.paths import PACKAGE_DIRECTORY

VENV_DIRECTORY = Path(".venv")
VENV_PYTHON = str(VENV_DIRECTORY / "bin/python")
# This file exists while the installer runs, so it outlives an interrupted installation.
INCOMPLETE_MARKER = VENV_DIRECTORY / "mfjudge.unfinished"
IMPORT_DEPENDENCIES = "from yaml import BaseLoader; from numpy import ndarray"
PRINT_INSTALLATION = (
    "import os, sys; print(os.path.realpath(sys.base_prefix), sys.version)"
)
PRINT_SITE_PACKAGES = "import sysconfig; print(sysconfig.get_path('purelib'))"


def install_project(requirement: str) -> None:
    """Install `requirement`, such as `.[test]`, in `.venv`, creating it if needed."""
    if not VENV_DIRECTORY.exists() or not any(VENV_DIRECTORY.iterdir()):
        _create_environment()
    _validate_interpreter()
    print(f"Installing the dependencies in {VENV_DIRECTORY}", file=sys.stderr)
    command = [*_prepare_installer(), "--quiet", "--editable", requirement]
    # An installer skips a package that it lists, even if files of it are missing.
    needs_reinstall = INCOMPLETE_MARKER.exists()
    if not needs_reinstall:
        INCOMPLETE_MARKER.touch()
        try:
            _run_checked(command)
        except UsageError:  # The installer rolls back after its own errors.
            INCOMPLETE_MARKER.unlink()
            raise
        needs_reinstall = _read_output(VENV_PYTHON, "-c", IMPORT_DEPENDENCIES) is None
    if needs_reinstall:
        _run_checked([*command, "--force-reinstall"])
    INCOMPLETE_MARKER.unlink()


def warn_if_python_is_ignored() -> None:
    """Print a warning if `.venv` does not use the interpreter that PYTHON names."""
    requested_python = os.environ["PYTHON"]
    requested = _read_output(requested_python, "-c", PRINT_INSTALLATION)
    if requested == _read_output(VENV_PYTHON, "-c", PRINT_INSTALLATION):
        return
    message = (
        f"warning: PYTHON={requested_python} is ignored, because {VENV_DIRECTORY} "
        f"already uses Python {sys.version.split()[0]} from {sys.base_prefix}."
    )
    if _is_supported(requested_python):
        message += f"\n{_format_rebuild_instruction()}"
    print(message, file=sys.stderr)


def _create_environment() -> None:
    """Create `.venv` with this interpreter, and leave no partial one on failure."""
    try:
        _run_checked([sys.executable, "-m", "venv", str(VENV_DIRECTORY)])
    except BaseException:
        # The next run would take a partial environment for one that the user created.
        shutil.rmtree(VENV_DIRECTORY, ignore_errors=True)
        raise


def _validate_interpreter() -> None:
    """Raise UsageError unless the interpreter of `.venv` exists and is supported.

    The environment is never deleted, because the user may have created it.
    """
    if _is_supported(VENV_PYTHON):
        return
    if version := _read_output(VENV_PYTHON, "--version"):
        problem = f"{VENV_DIRECTORY} uses {version}, which is too old for mfjudge."
    else:
        problem = f"{VENV_PYTHON} is missing or does not start."
    raise UsageError(f"{problem}\n{_format_rebuild_instruction()}")


def _is_supported(python: str) -> bool:
    """Return whether the interpreter `python` passes the version check in `mfjudge`."""
    return _read_output(python, "-c", "import mfjudge") is not None


def _format_rebuild_instruction() -> str:
    """Return advice with a shell command that renames `.venv` and creates a new one."""
    backup_paths = (f"{VENV_DIRECTORY}.old{number or ''}" for number in count())
    backup_path = next(path for path in backup_paths if not os.path.lexists(path))
    command = f"mv {VENV_DIRECTORY} {backup_path} && make judge"
    requested_python = os.environ.get("PYTHON")
    if requested_python:
        command += f" PYTHON={shlex.quote(requested_python)}"
    return f"To keep it as {backup_path} and create a new one, run:\n  {command}"


def _prepare_installer() -> list[str]:
    """Return a working install command for `.venv`, after repairing pip if needed."""
    pip_install = [VENV_PYTHON, "-m", "pip", "install"]
    if _read_output(*pip_install, "--help") is None:
        if shutil.which("uv"):  # An environment that uv created has no pip.
            return ["uv", "pip", "install", "--python", VENV_PYTHON]
        _reinstall_pip()
    # pip refuses a user installation (PIP_USER=1) in a virtual environment.
    return [*pip_install, "--no-user", "--disable-pip-version-check"]


def _reinstall_pip() -> None:
    # ensurepip does nothing while the metadata of a partly installed pip exists.
    site_packages = Path(_run_checked([VENV_PYTHON, "-c", PRINT_SITE_PACKAGES]))
    for directory in site_packages / "pip", *site_packages.glob("pip-*.dist-info"):
        shutil.rmtree(directory, ignore_errors=True)
    _run_checked([VENV_PYTHON, "-m", "ensurepip"])


def _read_output(*command: str) -> str | None:
    """Return the standard output of `command`, or None if it fails or cannot start."""
    try:
        return _run_checked(list(command))
    except UsageError, OSError:
        return None


def _run_checked(command: list[str]) -> str:
    """Return the standard output of `command`, or raise UsageError if it fails."""
    process = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if process.returncode:
        output = (process.stdout + process.stderr).decode(errors="replace").strip()
        raise UsageError(f"command failed: {shlex.join(command)}\n{output}")
    return os.fsdecode(process.stdout).strip()


def main() -> None:
    """Run the set-up step that the Makefile names in `sys.argv`."""
    os.environ.pop("PYTHON_LAZY_IMPORTS", None)  # The import checks must be eager.
    try:
        if sys.argv[1] == "check-python":
            warn_if_python_is_ignored()
        else:
            with lock_directory(PACKAGE_DIRECTORY):  # make may run concurrently.
                install_project(sys.argv[2])
    except (UsageError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
