"""Translates the exceptions of PyYAML into messages that name the fix."""

import re
from typing import Any

import yaml

from mfjudge.cases.raw_case import CaseError, quote_text

MAX_DEPTH = 20
NESTING_MESSAGE = f"the nesting exceeds the limit of {MAX_DEPTH} levels"
MISSING_SPACE_MESSAGE = "invalid YAML: add a space after the colon"
BACKSLASH_MESSAGE = (
    "invalid YAML: a backslash in double quotes starts an escape; use single quotes"
)
INVALID_TAG_MESSAGE = (
    "invalid YAML: the %-escapes in a tag are not UTF-8; remove the tag"
)
KEY_WITHOUT_SPACE = r"(?i)(?:name|note|input|output|expected|u|v|r|lr|reg):\S"  # r:4
QUOTED_BACKSLASH = r'"[^"]*\\'  # "C:\Users"


def convert_parser_error(
    error: Exception, text: str, parser: Any, last_event: Any
) -> CaseError:
    """Return a CaseError for an exception that `parser` raised after `last_event`."""
    match error:
        case yaml.MarkedYAMLError():
            return _convert_syntax_error(error, text, last_event)
        case yaml.reader.ReaderError():
            line = _compute_line_number(text, text.find(chr(error.character)))
            reason = "is a control character; save the file as plain text"
            return CaseError(line, f"U+{error.character:04X} {reason}")
        case UnicodeDecodeError():  # libyaml raises this for a tag like !%ed%a0%80.
            start = last_event.end_mark.index if last_event else 0
            line = _compute_line_number(text, max(text.find("%", start), start))
            return CaseError(line, INVALID_TAG_MESSAGE)
    # Only the pure-Python parser gets here, for an escape such as "\UFFFFFFFF".
    return CaseError(1 + parser.line, BACKSLASH_MESSAGE)


def _convert_syntax_error(error: Any, text: str, last_event: Any) -> CaseError:
    """Return a CaseError for a MarkedYAMLError, located where the user must edit."""
    mark, context_mark = error.problem_mark, error.context_mark
    # YAML reads `r:4` as a plain scalar, and fails only on the text after it.
    for start_mark in filter(
        None, [last_event and last_event.start_mark, context_mark]
    ):
        if re.compile(KEY_WITHOUT_SPACE).match(text, start_mark.index):
            return CaseError(1 + start_mark.line, MISSING_SPACE_MESSAGE)
    if context_mark and re.compile(QUOTED_BACKSLASH).match(text, context_mark.index):
        return CaseError(1 + context_mark.line, BACKSLASH_MESSAGE)
    if text.startswith("\t", mark.index):
        message = "invalid YAML: indent with spaces, not tabs"
    elif "cannot start" in error.problem:
        message = (
            f"invalid YAML: put quotes around text that starts with {text[mark.index]}"
        )
    elif "nesting depth" in error.problem:  # The scanner is ahead of the composer.
        message = NESTING_MESSAGE
    elif "mapping values" in error.problem:
        message = (
            "invalid YAML: check the indentation, and quote text that contains ': '"
        )
    else:
        excerpt, _, _ = text[mark.index : mark.index + 20].partition("\n")
        position = quote_text(excerpt) if excerpt else "the end of the file"
        message = (
            f"invalid YAML at {position}: check the commas, brackets and indentation"
        )
        if context_mark and context_mark.line != mark.line:
            message += f", starting at line {1 + context_mark.line}"
    return CaseError(1 + mark.line, message)


def _compute_line_number(text: str, offset: int) -> int:
    return 1 + text.count("\n", 0, offset)
