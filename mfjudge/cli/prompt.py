"""Reads the cases that the user types: as an argument, on stdin or at a prompt."""

import os
import sys
from contextlib import suppress
from select import select

from mfjudge.cases.collector import CaseCollector
from mfjudge.cases.parser import ends_with_complete_input
from mfjudge.errors import UsageError
from mfjudge.models import MAX_FILE_BYTES, Case, CollectionInfo, InvalidCase
from mfjudge.problem import EXAMPLE_INPUT

PASTE_TIMEOUT_SECONDS = 0.05  # A line that follows within this time is part of a paste.


def read_input_text(argument: str) -> bytes:
    """Return `argument` or, if it is empty, the text from a prompt or from stdin."""
    if argument or sys.stdin is None:
        return os.fsencode(argument)
    if sys.stdin.isatty():
        return _prompt_for_input()
    return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)


def parse_typed_cases(content: bytes) -> tuple[list[Case], CollectionInfo]:
    """Return the cases in `content`, or raise UsageError if any of them is invalid."""
    collector = CaseCollector.from_text(content)
    cases = []
    for case in collector:
        if isinstance(case, InvalidCase):
            is_multiline = b"\n" in content.strip()
            prefix = f"line {case.location.line}: " if is_multiline else ""
            raise UsageError(prefix + case.error_message)
        cases.append(case)
    return cases, collector.get_info()


def _prompt_for_input() -> bytes:
    """Read lines from the terminal until an input is complete or a line is empty."""
    with suppress(ImportError):  # Python may be built without readline.
        # Importing it gives input() line editing and long lines, so it cannot be lazy.
        import readline  # noqa: F401

    print(f"Enter an input like: {EXAMPLE_INPUT}")
    lines: list[bytes] = []
    with suppress(EOFError):
        lines.append(os.fsencode(input("Input: ")))
        while True:
            # A paste is read to its end, or the shell would execute the remainder.
            is_pasting, _, _ = select([sys.stdin], [], [], PASTE_TIMEOUT_SECONDS)
            if not is_pasting and (
                not lines[-1] or ends_with_complete_input(b"\n".join(lines))
            ):
                break
            lines.append(os.fsencode(input("" if is_pasting else "  ...: ")))
    return b"\n".join(lines)
