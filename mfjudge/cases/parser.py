"""Decodes a case file, and determines which parser applies to it."""

import json
import re

from mfjudge.cases import mixed_parser
from mfjudge.cases.embedded_inputs import (
    flag_inputs_in_remarks,
    has_input_in_unread_text,
)
from mfjudge.cases.raw_case import (
    NO_CASE_MESSAGE,
    CaseError,
    CommentsOnly,
    ParseFailure,
    RawCase,
)
from mfjudge.cases.yaml_format.parser import YamlParseResult, parse_yaml
from mfjudge.models import MAX_FILE_BYTES, SIZE_LIMIT_MESSAGE
lazy from mfjudge.cases.text_format.parser import parse_text

# Web pages and word processors substitute these for ASCII whitespace, or insert them.
WHITESPACE_REPLACEMENTS = {
    **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", ""),
    **dict.fromkeys(["\r\n", "\r", "\x85", "\u2028", "\u2029"], "\n"),
}
CONTENT_LINE = r"(?m)^(?!--- *$)[ \t]*[^#\s]"  # It is not blank, a comment or `---`.


def parse_case_file(content: bytes) -> list[RawCase | ParseFailure] | CommentsOnly:
    """Parse the bytes of a case file or of typed text. The list is never empty."""
    if len(content) > MAX_FILE_BYTES:
        return [ParseFailure(CaseError(1, f"the text {SIZE_LIMIT_MESSAGE}"))]
    text = _decode_text(content)
    parsed_items = _parse_any_format(text)
    is_commented_out = "#" in text and not re.search(CONTENT_LINE, text)
    # A Markdown heading such as `## U = [1], ...` can contain an input.
    if is_commented_out and not any(map(_has_all_arguments, parsed_items)):
        return CommentsOnly()
    flag_inputs_in_remarks([item for item in parsed_items if isinstance(item, RawCase)])
    return parsed_items or [ParseFailure(CaseError(1, NO_CASE_MESSAGE))]


def ends_with_complete_input(content: bytes) -> bool:
    """Return whether the last case in `content` has all five arguments."""
    parsed_items = parse_case_file(content)
    return isinstance(parsed_items, list) and _has_all_arguments(parsed_items[-1])


def _parse_any_format(text: str) -> list[RawCase | ParseFailure]:
    """Try each format, from the most structured to the least, until one applies.

    A more structured format preserves names and notes, and locates errors precisely.
    """
    # 1. YAML, in which code fences and `Example 2:` lines separate documents. Pasted
    # text is often valid YAML by accident, so no input may remain unread.
    divided_text = mixed_parser.replace_dividers(text)
    yaml_result = parse_yaml(divided_text)
    if _accounts_for_all_inputs(yaml_result):
        return yaml_result.items

    # 2. Unmodified YAML, because `example:` may be an ordinary key.
    if divided_text != text:
        undivided_result = parse_yaml(text)
        if _accounts_for_all_inputs(undivided_result):
            return undivided_result.items

    # 3. YAML keys mixed with pasted text: `name: a` above `**Input:** U = [1], ...`.
    # Step 5 would read the inputs, but lose the names.
    if mixed_cases := mixed_parser.parse_keys_with_text(divided_text):
        return [*mixed_cases]

    # 4. YAML surrounded by prose, or YAML with a syntax error. An `input:` mapping
    # shows that YAML is intended, so its errors are the ones to report.
    if mixed_parser.has_input_mapping(text):
        return mixed_parser.parse_yaml_among_prose(text)

    # 5. Pasted text. If it has no input either, the YAML error is the best explanation.
    return [item.raw_case for item in parse_text(text)] or yaml_result.items


def _accounts_for_all_inputs(result: YamlParseResult) -> bool:
    """Return whether the YAML consists of cases, and hides no input in unread text."""
    return result.has_only_cases and not any(
        map(has_input_in_unread_text, result.cases)
    )


def _decode_text(content: bytes) -> str:
    """Decode `content`, and normalize its spaces and line breaks."""
    text = content.decode(json.detect_encoding(content), "replace")
    if "\r" in text or not text.isascii():
        for original, replacement in WHITESPACE_REPLACEMENTS.items():
            text = text.replace(original, replacement)
    return text


def _has_all_arguments(parsed: RawCase | ParseFailure) -> bool:
    return isinstance(parsed, RawCase) and not parsed.missing_arguments
