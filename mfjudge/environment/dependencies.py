"""Builds the shell commands that install a missing package for the judge's Python."""

import os
import sys
lazy import shlex
lazy import shutil
lazy from importlib.util import find_spec

from mfjudge.paths import PROJECT_ROOT


def format_missing_dependency(package: str) -> str:
    """Return the error message, with a fix, for a missing dependency of the judge."""
    if _is_managed_by_make():
        command = "make --always-make judge"  # This also repairs a broken pip.
    else:
        # The installer may still list a package whose files are missing.
        command = format_install_command("--force-reinstall", package)
    return f"{package} is not installed. To install it, run:\n  {command}"


def format_install_command(*arguments: str) -> str:
    """Return a shell command that runs `pip install ARGUMENTS` or its uv equivalent."""
    has_pip = find_spec("pip") is not None
    # An environment that uv created has no pip.
    if not has_pip and shutil.which("uv"):
        return shlex.join(
            ["uv", "pip", "install", "--python", sys.executable, *arguments]
        )
    python = shlex.quote(sys.executable)
    # pip refuses a user installation (PIP_USER=1) in a virtual environment.
    options = ["--no-user"] if sys.prefix != sys.base_prefix else []
    command = f"{python} -m pip install {shlex.join([*options, *arguments])}"
    return command if has_pip else f"{python} -m ensurepip && {command}"


def _is_managed_by_make() -> bool:
    """Return whether make, run in the current directory, manages this interpreter."""
    project_root = os.path.realpath(PROJECT_ROOT)
    venv_directory = os.path.realpath(os.path.join(project_root, ".venv"))
    return (
        os.getcwd() == project_root and os.path.realpath(sys.prefix) == venv_directory
    )
