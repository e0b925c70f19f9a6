"""Collects the cases of a command from files or typed text, with their warnings."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Self

from mfjudge.cases import discovery, selection
from mfjudge.cases.discovery import CaseFile
from mfjudge.cases.parser import parse_case_file
from mfjudge.cases.raw_case import CaseError, CommentsOnly, ParseFailure, RawCase
from mfjudge.cases.selection import Candidate
from mfjudge.cases.validation import build_case
from mfjudge.errors import UsageError
from mfjudge.models import Case, CollectionInfo, InvalidCase, Location
from mfjudge.paths import BUNDLED_CASES_DIRECTORY, format_paths

TYPED_TEXT = CaseFile(path="", name="")  # Typed text has no file.


class CaseCollector:
    """A single-use iterable that parses and validates cases on demand.

    Create one with `from_paths` or `from_text`. After iterating, call `get_info`.
    """

    _cases: Iterator[Case | InvalidCase]

    def __init__(self, paths: list[str], uses_default_paths: bool) -> None:
        self._paths, self._uses_default_paths = paths, uses_default_paths
        self._file_warnings: list[str] = []
        self._ignored_keys: dict[str, Location] = {}
        self._ambiguities: list[Location] = []
        self._name_counts: Counter[str] = Counter()

    @classmethod
    def from_paths(cls, paths: list[str], keywords: list[str]) -> Self:
        """Collect the cases under `paths` that match any of `keywords`, or all of them.

        Without paths, collect ./cases and then the bundled cases with other inputs.
        """
        collector = cls(paths or discovery.get_default_paths(), not paths)
        listings = list(map(discovery.find_case_files, collector._paths))
        collector._file_warnings += [*listing.warnings for listing in listings]
        files = [*listing.files for listing in listings]
        collector._cases = collector._collect_files(files, list(filter(None, keywords)))
        return collector

    @classmethod
    def from_text(cls, content: bytes) -> Self:
        """Collect the cases in typed text. They get no path and no default name."""
        collector = cls([], uses_default_paths=False)
        parsed_items = parse_case_file(content)
        if isinstance(parsed_items, CommentsOnly):
            parsed_items = [
                ParseFailure(CaseError(1, "the input contains only comments"))
            ]
        candidates = [
            Candidate(
                parsed, parsed.name if isinstance(parsed, RawCase) else "", TYPED_TEXT
            )
            for parsed in parsed_items
        ]
        collector._cases = map(collector._build_selected_case, candidates)
        return collector

    def __iter__(self) -> Iterator[Case | InvalidCase]:
        return self._cases

    def get_info(self) -> CollectionInfo:
        """Return the paths, and a copy of the names and warnings collected so far."""
        return CollectionInfo(
            paths=self._paths,
            uses_default_paths=self._uses_default_paths,
            file_warnings=self._file_warnings.copy(),
            ignored_keys=self._ignored_keys.copy(),
            ambiguities=self._ambiguities.copy(),
            name_counts=self._name_counts.copy(),
        )

    def _collect_files(
        self, files: list[CaseFile], keywords: list[str]
    ) -> Iterator[Case | InvalidCase]:
        """Yield the selected cases in `files`. Raise UsageError if there are none."""
        candidates: Iterable[Candidate] = (
            *self._read_candidates(file) for file in files
        )
        if keywords:
            candidates = self._select_candidates(list(candidates), files, keywords)
        cases = map(self._build_selected_case, candidates)
        has_both_directories = self._uses_default_paths and len(self._paths) > 1
        yield from _skip_bundled_duplicates(cases) if has_both_directories else cases
        if not self._name_counts:
            raise self._build_usage_error(
                f"no case found in {format_paths(self._paths)}"
            )

    def _read_candidates(self, file: CaseFile) -> Iterator[Candidate]:
        """Parse `file`, and name each unnamed case after the file."""
        parsed_items = _parse_file(file)
        if isinstance(parsed_items, CommentsOnly):
            warning = f"{file.path} was skipped, because it contains only comments."
            self._file_warnings.append(warning)
            return
        case_count = sum(isinstance(parsed, RawCase) for parsed in parsed_items)
        for number, parsed in enumerate(parsed_items, 1):
            name = file.name
            if isinstance(parsed, RawCase):
                name = parsed.name or (name if case_count == 1 else f"{name} #{number}")
            self._name_counts[name.casefold()] += 1
            yield Candidate(parsed, name, file)

    def _select_candidates(
        self, candidates: list[Candidate], files: list[CaseFile], keywords: list[str]
    ) -> list[Candidate]:
        """Return the candidates that match any keyword. Each must have a match."""
        selected_indices = set()
        for keyword in keywords:
            indices = selection.find_matching_indices(keyword, candidates, files)
            if not indices:
                message = f"no case in {format_paths(self._paths)} matches `{keyword}`"
                if closest_name := selection.find_closest_name(keyword, candidates):
                    message += f"; did you mean `{closest_name}`?"
                raise self._build_usage_error(message)
            selected_indices.update(indices)
        return [candidates[index] for index in sorted(selected_indices)]

    def _build_selected_case(self, candidate: Candidate) -> Case | InvalidCase:
        """Record the warnings of a selected candidate, and convert it to a case."""
        parsed, name, file = candidate
        self._ambiguities += [
            Location(file.path, line) for line in parsed.ambiguity_lines
        ]
        if isinstance(parsed, ParseFailure):
            return InvalidCase(
                name, Location(file.path, parsed.line), parsed.error.message
            )
        for key in parsed.ignored_keys:
            self._ignored_keys.setdefault(key.text, Location(file.path, key.line))
        return build_case(parsed, name, file.path)

    def _build_usage_error(self, message: str) -> UsageError:
        """Return an error with `message` and the warnings on skipped files."""
        return UsageError("\n".join([message, *self._file_warnings]))


def _parse_file(file: CaseFile) -> list[RawCase | ParseFailure] | CommentsOnly:
    """Read and parse `file`. A file that cannot be read gives one ParseFailure."""
    read_error = file.read_error
    if not read_error:
        try:
            return parse_case_file(discovery.read_file_content(file.path))
        except OSError as error:
            read_error = str(error.strerror)
    return [ParseFailure(CaseError(1, f"cannot read this file: {read_error}"))]


def _skip_bundled_duplicates(
    cases: Iterable[Case | InvalidCase],
) -> Iterator[Case | InvalidCase]:
    """Yield `cases`, except bundled ones with the input of an earlier user's case."""
    user_input_keys = set()
    for case in cases:
        if isinstance(case, Case):
            if not case.location.path.startswith(BUNDLED_CASES_DIRECTORY):
                user_input_keys.add(case.input.compute_key())
            elif case.input.compute_key() in user_input_keys:
                continue
        yield case
