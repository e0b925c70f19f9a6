"""Wraps, truncates and escapes text for an 80-column screen."""

from math import ceil
lazy from textwrap import wrap
lazy from unicodedata import east_asian_width

SCREEN_WIDTH, SCREEN_HEIGHT = 80, 24
VALUE_INDENT = " " * len("  Expected: ")  # Labeled values start in this column.
PADDING = "\0"  # It precedes each double-width character, so that len() is the width.


def wrap_text(text: str, indent: str = "") -> list[str]:
    """Split `text` into indented, wrapped lines. Its indented lines are not wrapped."""
    lines = []
    for line in text.split("\n") if text else []:
        is_code = line.startswith(" ")
        lines += [indent + line] if is_code else wrap_line(indent + line, indent)
    return lines


def wrap_line(line: str, continuation_indent: str = " " * 6) -> list[str]:
    """Break `line` at spaces into rows that fit the screen."""
    padded_line = _pad_wide_characters(line)
    rows = [padded_line]
    if len(padded_line) > SCREEN_WIDTH:
        # A break can separate a double-width character from its padding.
        width = SCREEN_WIDTH - 1 if PADDING in padded_line else SCREEN_WIDTH
        rows = wrap(
            padded_line,
            width,
            subsequent_indent=continuation_indent,
            break_on_hyphens=False,
        )
    return [row.replace(PADDING, "") for row in rows]


def truncate_line(line: str) -> str:
    """Cut `line` to the screen width, ending it with "..." if it was too long."""
    padded_line = _pad_wide_characters(line)
    if len(padded_line) > SCREEN_WIDTH:
        padded_line = f"{padded_line[: SCREEN_WIDTH - 3]}..."
    return padded_line.replace(PADDING, "")


def truncate_lines(lines: list[str], max_count: int) -> list[str]:
    """Omit the middle of `lines`, or all of them if `max_count` is less than 4."""
    if len(lines) <= max_count:
        return lines
    if max_count < 4:
        return []
    head_count = max_count // 3
    tail_count = max_count - head_count - 1
    return [*lines[:head_count], "  [...]", *lines[-tail_count:]]


def count_rows(lines: list[str]) -> int:
    """Return the number of screen rows that `lines` occupy in a terminal."""
    widths = (len(_pad_wide_characters(line)) for line in lines)
    return sum(max(1, ceil(width / SCREEN_WIDTH)) for width in widths)


def escape_unprintable(text: str) -> str:
    """Replace control characters with escapes, so they cannot affect the terminal."""
    if text.isprintable():
        return text
    return "".join(
        character if character.isprintable() else repr(character)[1:-1]
        for character in text.expandtabs(4)
    )


def _pad_wide_characters(text: str) -> str:
    """Escape `text`, and insert PADDING before each double-width character."""
    text = escape_unprintable(text)
    if text.isascii():
        return text
    return "".join(
        PADDING + character if east_asian_width(character) in ("W", "F") else character
        for character in text
    )
