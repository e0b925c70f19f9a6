"""Selects cases by keyword, as `-k` and `CASE=` do."""

import os
from typing import NamedTuple
lazy from difflib import get_close_matches

from mfjudge.cases.discovery import CaseFile
from mfjudge.cases.raw_case import ParseFailure, RawCase


class Candidate(NamedTuple):
    """A parsed case or a parse failure, with its name and its file."""

    parsed: RawCase | ParseFailure
    name: str
    file: CaseFile


def find_matching_indices(
    keyword: str, candidates: list[Candidate], files: list[CaseFile]
) -> list[int]:
    """Return the indices of the candidates from `files` that `keyword` selects.

    An exact name, file or `file:line` takes precedence over a part of a name, which
    takes precedence over a directory.
    """
    folded_keyword = keyword.casefold()
    named_files = _find_named_files(keyword, set(files))
    exact_matches, partial_matches, possible_matches = [], [], []
    for index, (parsed, name, file) in enumerate(candidates):
        is_location = file in named_files or keyword == f"{file.path}:{parsed.line}"
        if is_location or folded_keyword == name.casefold():
            exact_matches.append(index)
        elif (
            folded_keyword in name.casefold() or folded_keyword in file.name.casefold()
        ):
            partial_matches.append(index)
        # The requested case may be in the part of a file that could not be parsed.
        if (
            isinstance(parsed, ParseFailure)
            and folded_keyword in parsed.file_text.casefold()
        ):
            possible_matches.append(index)
    matches = (
        exact_matches or partial_matches or _find_in_directory(keyword, candidates)
    )
    return matches + possible_matches


def find_closest_name(keyword: str, candidates: list[Candidate]) -> str | None:
    """Return the case name or path that a misspelled `keyword` most resembles."""
    names = [candidate.name for candidate in candidates]
    if os.sep in keyword:
        paths = [candidate.file.path for candidate in candidates]
        names += [*paths, *(os.path.dirname(path) + os.sep for path in paths)]
    names_by_folded_name = {name.casefold(): name for name in names}
    matches = get_close_matches(keyword.casefold(), names_by_folded_name, 1)
    return names_by_folded_name[matches[0]] if matches else None


def _find_in_directory(directory: str, candidates: list[Candidate]) -> list[int]:
    """Return the indices of the candidates whose file is in or below `directory`."""
    prefix = os.path.join(os.path.abspath(os.path.expanduser(directory)), "")
    return [
        index
        for index, candidate in enumerate(candidates)
        if os.path.abspath(candidate.file.path).startswith(prefix)
    ]


def _find_named_files(keyword: str, files: set[CaseFile]) -> set[CaseFile]:
    """Return the files at the path `keyword`, or else those whose path ends with it."""
    file_name = os.path.basename(keyword).casefold()
    files = {
        file for file in files if os.path.basename(file.path).casefold() == file_name
    }
    real_path = os.path.realpath(os.path.expanduser(keyword))
    if identical := {
        file for file in files if os.path.realpath(file.path) == real_path
    }:
        return identical
    suffix = f"/{os.path.normpath(keyword)}".casefold()
    return {file for file in files if f"/{file.path}".casefold().endswith(suffix)}
