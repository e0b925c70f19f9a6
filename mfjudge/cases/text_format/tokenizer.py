"""Splits pasted text into headings and values.

Every number and list becomes a token, so the text between two tokens contains only
words and punctuation.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mfjudge.cases.literals import ARGUMENTS_BY_LOWERCASE_NAME, parse_literal
from mfjudge.cases.raw_case import Node
from mfjudge.cases.text_format import patterns

MAX_LABEL_WORDS = 8
# These bound the text that is searched before a token, which keeps tokenizing linear.
MAX_LABEL_LENGTH, MAX_HEADING_PREFIX_LENGTH = 80, 40


class HeadingToken(NamedTuple):
    section: str  # This is "input", "output", "expected" or "explanation".
    starts_line: bool


END_TOKEN = HeadingToken("input", starts_line=True)  # It terminates any pending row.


class ValueToken(NamedTuple):
    """A number, a vector or an expression, with the text since the previous token."""

    name: str  # This is the argument's name after a label like `U =`, or else "".
    is_vector: bool
    node: Node
    preceding_text: str
    precedes_closing_bracket: bool

    def follows_without_words(self) -> bool:
        """Return whether no prose separates this value from the previous token."""
        max_word_count = 0 if self.name else 1  # One word may be a misspelled name.
        return len(patterns.PROSE_WORD.findall(self.preceding_text)) <= max_word_count

    def compute_separation(self) -> int:
        """Return 2 after a blank line, 1 after a line break or prose, or else 0."""
        line_break_count = min(self.preceding_text.count("\n"), 2)
        return max(line_break_count, not self.follows_without_words())

    def follows_label(self) -> bool:
        """Return whether at most a label, like `Rating:`, precedes this value."""
        word_count = len(patterns.PROSE_WORD.findall(self.preceding_text))
        ending = self.preceding_text[-MAX_LABEL_LENGTH:]
        if not (
            self.name or word_count <= 1 or re.search(patterns.LABEL_AT_END, ending)
        ):
            return False
        return word_count <= MAX_LABEL_WORDS and not re.search(
            patterns.OPERATOR_AT_END, ending
        )

    def has_qualified_name(self) -> bool:
        """Return whether the name is part of a longer label, like the U of `grad U`."""
        return bool(re.search(patterns.NAME_QUALIFIER, self.preceding_text[-4:]))

    def follows_no_word_or_operator(self) -> bool:
        """Return whether this value is unnamed and follows no word or operator."""
        text = self.preceding_text
        return not (
            self.name or patterns.PROSE_WORD.search(text) or re.search("[=*/+]", text)
        )

    def is_unlabeled(self) -> bool:
        """Return whether this value has no label, not even a symbolic one like `e:`."""
        return self.follows_no_word_or_operator() and not re.search(
            patterns.SYMBOLIC_LABEL, self.preceding_text
        )


def tokenize_text(text: str, first_line: int) -> Iterator[HeadingToken | ValueToken]:
    """Yield the tokens in `text`, which starts at `first_line`, and then END_TOKEN."""
    text = _remove_markup(text)
    line = first_line
    token_start = previous_end = position = 0
    while match := patterns.TOKEN.search(text, position):
        kind, position = match.lastgroup, match.end()
        if kind is None:  # Five names or a row number remain in the preceding text.
            continue
        line += text.count("\n", token_start, match.start())
        token_start = match.start()
        preceding_text = text[previous_end:token_start]
        if kind == "heading":
            yield _build_heading_token(match)
        else:
            # A number within prose, as in `Test 1 - ...`, starts no expression.
            if kind != "number" or patterns.ROW_SEPARATOR.fullmatch(preceding_text):
                while suffix := patterns.EXPRESSION_SUFFIX.match(text, position):
                    position = suffix.end()
            node = parse_literal(text[match.start(kind) : position], line)
            if kind == "argument":
                name = ARGUMENTS_BY_LOWERCASE_NAME[match["name"].lower()]
                yield ValueToken(name, bool(node.items), node, preceding_text, False)
            else:
                is_last = bool(patterns.CLOSING_BRACKET.match(text, position))
                yield ValueToken("", kind == "vector", node, preceding_text, is_last)
        previous_end = position
    yield END_TOKEN


def _remove_markup(text: str) -> str:
    """Remove Markdown, comments and typographic characters, but no line break."""
    if not text.isascii() or re.search("[`$*#]", text):
        for pattern, replacement in patterns.MARKUP_REPLACEMENTS.items():
            text = re.sub(pattern, replacement, text)
    return text


def _build_heading_token(match: re.Match[str]) -> HeadingToken:
    prefix_start = max(0, match.start() - MAX_HEADING_PREFIX_LENGTH)
    prefix = match.string[prefix_start : match.start()]
    return HeadingToken(
        section=patterns.SECTIONS_BY_HEADING.get(match["heading"].lower(), "input"),
        starts_line=bool(re.search(patterns.HEADING_LINE_PREFIX, prefix)),
    )
