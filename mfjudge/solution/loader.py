"""Selects the solution file, and reads it once for the whole command."""

import os
lazy import tokenize
lazy from binascii import crc32

from mfjudge.errors import NoDefaultSolutionError, UsageError
from mfjudge.models import Solution
from mfjudge.paths import (
    BUNDLED_SOLUTION_PATH,
    DEFAULT_SOLUTION_PATHS,
    USER_SOLUTION_PATH,
)

BUNDLED_SOLUTION_CHECKSUM = 1728246088  # The CRC-32 of solution.py without whitespace.


def read_solution(path: str) -> Solution:
    """Read the file at `path` or, if it is empty, the default that was edited last."""
    if path:
        if not os.path.isfile(path):
            raise UsageError(f"solution file not found: {path}")
        return _read_file(path)
    existing_paths = list(filter(os.path.isfile, DEFAULT_SOLUTION_PATHS))
    if not existing_paths:
        file_names = " or ".join(DEFAULT_SOLUTION_PATHS)
        raise NoDefaultSolutionError(f"solution file not found: {file_names}")
    if len(existing_paths) == 1:
        return _read_file(existing_paths[0])._replace(is_only_default=True)
    return _read_latest_default()


def _read_latest_default() -> Solution:
    """Read mine.py, unless the user has edited solution.py and saved it later."""
    solution = _read_file(BUNDLED_SOLUTION_PATH)
    if crc32("".join(solution.source.split()).encode()) == BUNDLED_SOLUTION_CHECKSUM:
        return _read_file(USER_SOLUTION_PATH)
    newer_path, older_path = sorted(
        DEFAULT_SOLUTION_PATHS, key=os.path.getmtime, reverse=True
    )
    if newer_path != solution.path:
        solution = _read_file(newer_path)
    warning = (
        f"{older_path} was not judged, because {newer_path} was saved more recently."
    )
    return solution._replace(selection_warning=warning)


def _read_file(path: str) -> Solution:
    """Decode a Python source file. A failure is returned in `decode_error`."""
    try:
        with tokenize.open(path) as file:
            source = file.read()
        if "\0" in source:  # Python decodes null bytes, but refuses to compile them.
            raise ValueError("it contains null bytes, so it may be UTF-16")
    except (ValueError, SyntaxError, LookupError) as error:
        message = f"Python cannot decode {path}: {error}\nSave the file as UTF-8."
        return Solution(path, source="", decode_error=message)
    return Solution(path, source)
