"""The `copy` command, which copies an accepted solution to the clipboard."""

import sys
lazy import subprocess

from mfjudge.cli.options import JudgeFunction, JudgeOptions
from mfjudge.models import Solution, Verdict
from mfjudge.report import terminal
from mfjudge.solution.compatibility import BASELINE_VERSION, find_recent_features

CLIPBOARD_TIMEOUT_SECONDS = 5
NO_CLIPBOARD_STATUS = 3
# A copy can fail silently, so the script reads it back. xclip may need several reads.
CLIPBOARD_SCRIPT = f"""
import sys, time, pyperclip
text = sys.stdin.read()
try:
    pyperclip.copy(text)
except pyperclip.PyperclipException:
    sys.exit({NO_CLIPBOARD_STATUS})
while pyperclip.paste().split() != text.split():
    time.sleep(0.02)
"""


def judge_and_copy(options: JudgeOptions, judge: JudgeFunction) -> int:
    """Judge the solution, and copy it to the clipboard if it is accepted."""
    run = judge(options)
    path = run.solution.path
    if run.verdict is not Verdict.AC:
        reason = "a case is invalid" if run.invalid_cases else f"{path} was rejected"
        terminal.write_wrapped(f"Nothing was copied, because {reason}.")
        return run.verdict.exit_status
    clipboard_status = _write_clipboard(run.solution.source)
    if clipboard_status == 0:
        message = f"Copied {path} to the clipboard."
    elif clipboard_status == NO_CLIPBOARD_STATUS:
        message = (
            f"No clipboard is available, so copy {path} manually. On Linux, "
            "copying needs a graphical session and xclip, xsel or wl-clipboard."
        )
    else:
        message = (
            f"The copy could not be verified. If pasting fails, copy {path} manually."
        )
    terminal.write_wrapped(message)
    _warn_about_recent_features(run.solution)
    return 0


def _warn_about_recent_features(solution: Solution) -> None:
    """Print a warning if the solution needs a Python that the hosted judge may lack."""
    try:
        features = find_recent_features(solution.source)
    except Exception as error:  # The check is optional, so no failure of it is fatal.
        terminal.write_wrapped(f"Warning: The Python version check failed: {error!r}")
        return
    if not features:
        return
    terminal.write_wrapped(
        f"\nWarning: {solution.path} needs a Python newer than {BASELINE_VERSION}. The "
        "hosted judge's version is unknown, so consider replacing these features:"
    )
    for description, line, min_version in features:
        location = f"{solution.path}:{line}" if line else solution.path
        terminal.write_line(f"  {location}: {description}, new in Python {min_version}")


def _write_clipboard(text: str) -> int:
    """Copy `text` with CLIPBOARD_SCRIPT, and return the script's exit status.

    It needs its own process, because it may crash, hang or leave xclip running.
    """
    try:
        return subprocess.run(
            # -P keeps the user's files from shadowing a module.
            [sys.executable, "-P", "-X", "utf8", "-c", CLIPBOARD_SCRIPT],
            input=text.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=CLIPBOARD_TIMEOUT_SECONDS,
        ).returncode
    except OSError, subprocess.TimeoutExpired:
        return 1
