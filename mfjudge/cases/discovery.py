"""Finds the case files under a path, and reads their bytes."""

import os
import re
from typing import NamedTuple

from mfjudge.errors import UsageError
from mfjudge.models import MAX_FILE_BYTES
from mfjudge.paths import BUNDLED_CASES_DIRECTORY, USER_CASES_DIRECTORY

CASE_SUFFIXES = ".yaml", ".yml"
IGNORED_SUFFIXES = "~", "#", ".bak", ".orig", ".swp", ".tmp", ".md"
READ_SIZE = 2**16
DIGIT_SEQUENCE = re.compile(r"\d+")


class CaseFile(NamedTuple):
    path: str
    name: str  # This is the path below the searched directory, without the suffix.
    read_error: str = ""  # If this is set, the file must not be opened.


class FileListing(NamedTuple):
    files: list[CaseFile]
    warnings: list[str]  # Each names a skipped file that may be meant as a case file.


def get_default_paths() -> list[str]:
    """Return ./cases if it exists, and the bundled cases if they are elsewhere."""
    if not os.path.isdir(USER_CASES_DIRECTORY):
        return [BUNDLED_CASES_DIRECTORY]
    if os.path.samefile(USER_CASES_DIRECTORY, BUNDLED_CASES_DIRECTORY):
        return [USER_CASES_DIRECTORY]
    return [USER_CASES_DIRECTORY, BUNDLED_CASES_DIRECTORY]


def find_case_files(path: str) -> FileListing:
    """List the file at `path`, or the case files in that directory and below it."""
    if not os.path.exists(path):
        raise UsageError(f"file or directory not found: {path}")
    listing = FileListing(files=[], warnings=[])
    if os.path.isdir(path):
        _scan_directory(path, "", set(), listing)
    else:
        name, _ = os.path.splitext(os.path.basename(path))
        listing.files.append(CaseFile(path, name))
    return listing


def read_file_content(path: str) -> bytes:
    """Read a file or pipe to its end, or until it exceeds MAX_FILE_BYTES."""
    content = bytearray()
    # A pipe has no size and may never end, so the file is read in chunks.
    descriptor = os.open(path, os.O_RDONLY)  # This is much faster than open().
    try:
        while len(content) <= MAX_FILE_BYTES and (
            chunk := os.read(descriptor, READ_SIZE)
        ):
            content += chunk
    finally:
        os.close(descriptor)
    return bytes(content)


def _scan_directory(
    directory: str, name_prefix: str, visited_paths: set[str], listing: FileListing
) -> None:
    """Add the case files in `directory` and its subdirectories to `listing`."""
    visited_paths.add(os.path.realpath(directory))  # Symbolic links may form a cycle.
    try:
        entries = sorted(os.scandir(directory), key=_compute_natural_sort_key)
    except OSError as error:
        name = name_prefix or directory
        listing.files.append(CaseFile(directory, name, str(error.strerror)))
        return
    for entry in entries:
        path, name = entry.path, name_prefix + entry.name
        if entry.name.startswith("."):
            continue
        is_file = os.path.isfile(path) if entry.is_symlink() else entry.is_file()
        if not is_file and os.path.isdir(path):
            if os.path.realpath(path) not in visited_paths:
                _scan_directory(path, f"{name}/", visited_paths, listing)
        elif name.lower().endswith(CASE_SUFFIXES):
            read_error = "" if is_file else "it is not a regular file or a link to one"
            listing.files.append(CaseFile(path, name.rpartition(".")[0], read_error))
        elif not name.lower().endswith(IGNORED_SUFFIXES):
            warning = f"{path} was skipped, because its suffix is not .yaml or .yml."
            listing.warnings.append(warning)


def _compute_natural_sort_key(entry: os.DirEntry[str]) -> tuple[str, str]:
    """Return a key that ignores letter case, and sorts 2.yaml before 10.yaml."""
    stem = entry.name.rpartition(".")[0] or entry.name
    padded_stem = DIGIT_SEQUENCE.sub(
        lambda match: f"\0{match[0]:0>20}", stem.casefold()
    )
    return padded_stem, entry.name
