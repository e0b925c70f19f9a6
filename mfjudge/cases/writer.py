"""Writes cases to new YAML files, with the reference answer as `expected`."""

import os
import re
import textwrap
from collections.abc import Iterator
from itertools import count

import yaml

from mfjudge.errors import UsageError
from mfjudge.filesystem import create_file
from mfjudge.models import MAX_FILE_BYTES, SIZE_LIMIT_MESSAGE, Case
from mfjudge.notation import split_vectors
from mfjudge.problem import round_half_up

LINE_WIDTH = 80
MAX_STEM_LENGTH = 50


def write_cases(cases: list[Case], output_directory: str) -> Iterator[str]:
    """Write each case to a file with an unused name, and yield the file's path."""
    contents = [format_case(case).encode() for case in cases]
    if max(map(len, contents)) > MAX_FILE_BYTES:
        raise UsageError(f"the case file, including `expected`, {SIZE_LIMIT_MESSAGE}")
    os.makedirs(output_directory, exist_ok=True)
    # Cases with the same stem share an iterator, so that no name is tried twice.
    names_by_stem: dict[str, Iterator[str]] = {}
    for case, content in zip(cases, contents, strict=True):
        stem = _format_file_stem(case.name)
        names = names_by_stem.setdefault(stem, generate_numbered_names(stem))
        paths = (os.path.join(output_directory, f"{name}.yaml") for name in names)
        yield next(path for path in paths if create_file(path, content))


def generate_numbered_names(stem: str) -> Iterator[str]:
    """Yield `stem`, `stem-2`, `stem-3` and so on."""
    return (f"{stem}-{number}" if number > 1 else stem for number in count(1))


def format_case(case: Case) -> str:
    """Return the YAML document for `case`."""
    labels = {"name": case.name, "note": case.note}
    lines = [f"{key}: {_format_string(text)}" for key, text in labels.items() if text]
    lines.append("input:")
    for name, value in case.input._asdict().items():
        lines.append(_format_number_line(f"  {name}: {value}"))
    vectors = split_vectors(list(map(round_half_up, case.reference.exact_values)))
    single_line = f"expected: {vectors}"
    if len(single_line) <= LINE_WIDTH:
        lines.append(single_line)
    else:
        lines.append("expected:")
        lines += [_format_number_line(f"  - {vector}") for vector in vectors]
    return "\n".join(lines) + "\n"


def _format_file_stem(case_name: str) -> str:
    """Reduce `case_name` to lowercase letters, digits and hyphens, or else "case"."""
    stem = re.sub(r"[\W_]+", "-", case_name.lower())
    return stem[:MAX_STEM_LENGTH].strip("-") or "case"


def _format_string(text: str) -> str:
    """Return `text` as a single-line YAML scalar, escaping unprintable characters."""
    text = text.encode(errors="replace").decode()  # argv may not have been UTF-8.
    style = None if text.isprintable() else '"'
    document = yaml.safe_dump(
        text, allow_unicode=not style, default_style=style, width=2**30
    )
    return document.splitlines()[0]


def _format_number_line(line: str) -> str:
    """Wrap a line of numbers, and write 1e-05 as 1.0e-05 for other YAML 1.1 readers."""
    return textwrap.fill(
        re.sub(r"(?<![\d.])(\d)e", r"\1.0e", line),
        width=LINE_WIDTH,
        subsequent_indent="    ",
        break_long_words=False,
        break_on_hyphens=False,
    )
