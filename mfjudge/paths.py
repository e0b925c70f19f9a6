"""The locations of the project's own files and of the user's default files."""

import os
lazy from collections.abc import Iterable

PACKAGE_DIRECTORY = os.path.dirname(os.path.abspath(__file__))
# The directory of runner.py and the bundled cases. A wheel has it inside the package.
PROJECT_ROOT = os.path.join(PACKAGE_DIRECTORY, "home")
if not os.path.isdir(PROJECT_ROOT):
    PROJECT_ROOT = os.path.dirname(PACKAGE_DIRECTORY)
BUNDLED_CASES_DIRECTORY = os.path.join(PROJECT_ROOT, "cases")

# These paths are relative to the current directory.
USER_CASES_DIRECTORY = "cases"
USER_SOLUTION_PATH = "mine.py"
BUNDLED_SOLUTION_PATH = "solution.py"
DEFAULT_SOLUTION_PATHS = USER_SOLUTION_PATH, BUNDLED_SOLUTION_PATH


def abbreviate_path(path: str) -> str:
    """Return `path` for display, with the bundled cases' directory abbreviated."""
    if path == BUNDLED_CASES_DIRECTORY:
        return "the bundled cases"
    if path.startswith(BUNDLED_CASES_DIRECTORY + os.sep):
        return "<bundled>" + path.removeprefix(BUNDLED_CASES_DIRECTORY)
    return path


def format_paths(paths: Iterable[str]) -> str:
    """Join `paths` for display, marking each directory with a trailing slash."""
    texts = []
    for path in paths:
        needs_slash = path != BUNDLED_CASES_DIRECTORY and os.path.isdir(path)
        texts.append(abbreviate_path(os.path.join(path, "") if needs_slash else path))
    return " and ".join(texts)
