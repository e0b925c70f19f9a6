"""Writes escaped text to standard output and standard error, in color on a terminal."""

import os
import sys

from mfjudge.report.formatting import escape_unprintable, wrap_text

RED, GREEN, YELLOW = 31, 32, 33  # These are ANSI color codes.
IS_TERMINAL = os.isatty(1) and os.environ.get("TERM") != "dumb"
USES_COLOR = IS_TERMINAL and not os.environ.get("NO_COLOR")


def write_line(line: str, label: str = "", label_color: int = RED) -> None:
    """Write `line` without wrapping, preceded by a colored `label`."""
    if label and USES_COLOR:
        label = f"\x1b[{label_color}m{label}\x1b[0m"
    sys.stdout.write(f"{label}{escape_unprintable(line)}\n")


def write_lines(lines: list[str]) -> None:
    for line in lines:
        write_line(line)


def write_wrapped(text: str, indent: str = "") -> None:
    """Write and flush `text`, wrapping its lines if the output is a terminal."""
    for line in text.split("\n"):
        should_wrap = IS_TERMINAL and line
        write_lines(wrap_text(line, indent) if should_wrap else [indent + line])
    sys.stdout.flush()


def write_error(message: str) -> None:
    """Write `message` to standard error, with the prefix "error: "."""
    message = f"error: {message}"
    if sys.stderr:
        for line in wrap_text(message) if IS_TERMINAL else message.split("\n"):
            sys.stderr.write(f"{escape_unprintable(line)}\n")


def write_progress(status: str) -> None:
    """Overwrite the current line with `status`, if the output is a terminal."""
    if IS_TERMINAL:
        print(f"\r{status}\x1b[K", end="", flush=True)


def clear_screen() -> None:
    if IS_TERMINAL:
        print("\x1b[H\x1b[2J", end="", flush=True)
