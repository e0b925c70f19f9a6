"""Describes an exception by the solution's own frames, their values and a fix."""

from linecache import getline
from typing import NamedTuple
lazy import traceback

from mfjudge.execution.worker import frame_inspection, suggestions

MAX_FRAME_COUNT = 4
# A library states its fix early in a long message, and Python appends "Did you mean".
HEAD_LENGTH, TAIL_LENGTH = 340, 80
MAX_SEARCHED_LENGTH = 5000  # This bounds the time to match patterns in a message.
DEBUGGER_MESSAGE = (
    "The debugger exited, because it cannot read input while judging. Use `make run` "
    "or `mfjudge run` instead."
)


class ExceptionDescription(NamedTuple):
    traceback: str
    message: str  # The variables on the failing line, and any suggested fix.


def describe_exception(
    error: BaseException, solution_path: str, called_function: object = None
) -> ExceptionDescription:
    """Format the traceback of `error`, without frames outside the solution, and a fix.

    `called_function` is the solution's function, or None for an error during loading.
    """
    if isinstance(error, SyntaxError) and error.filename == solution_path:
        # Python takes this line from the file, which may have been saved since.
        error.text = getline(solution_path, error.lineno or 0)
    solution_frames = [
        (frame, line_number)
        for frame, line_number in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == solution_path
    ]
    # Unlike format_exception_only, this uses the traceback to compute "Did you mean".
    exception = traceback.TracebackException.from_exception(
        _unwrap_import_error(error), limit=0
    )
    error_lines = list(exception.format_exception_only())
    lines = [*_format_frames(error, solution_path), *map(_truncate_text, error_lines)]

    messages = []
    if solution_frames:
        messages += frame_inspection.describe_failing_line(
            solution_frames, error_lines[0], solution_path
        )
    is_in_call = called_function is not None
    if is_debugger_quit(error):
        messages.append(DEBUGGER_MESSAGE)
    elif is_in_call and isinstance(error, TypeError) and not solution_frames:
        messages.append(suggestions.suggest_signature_fix(called_function))
    else:
        error_message = error_lines[-1][:MAX_SEARCHED_LENGTH]
        messages.append(suggestions.suggest_fix(error, error_message, solution_path))
    message = "\n".join(_truncate_text(text).rstrip() for text in messages if text)
    return ExceptionDescription("".join(lines).rstrip(), message)


def is_debugger_quit(error: BaseException) -> bool:
    """Return whether pdb raised `error`, which it does when the user quits it."""
    innermost_frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    return innermost_frame.f_globals.get("__name__") in ("bdb", "pdb")


def _format_frames(error: BaseException, solution_path: str) -> list[str]:
    """Return the traceback's heading and its last frames in the solution, if any."""
    all_frames = traceback.extract_tb(error.__traceback__)
    frames = [frame for frame in all_frames if frame.filename == solution_path]
    heading = ["Traceback (most recent call last):\n"] if frames else []
    return heading + traceback.format_list(frames[-MAX_FRAME_COUNT:])


def _unwrap_import_error(error: BaseException) -> BaseException:
    """Return the original error, if NumPy has wrapped it in a long ImportError."""
    while isinstance(error, ImportError) and not error.name and error.__context__:
        error = error.__context__
    return error


def _truncate_text(text: str) -> str:
    """Return `text`, or its start and end on one line if it is too long."""
    if len(text) <= HEAD_LENGTH + TAIL_LENGTH:
        return text
    truncated_text = f"{text[:HEAD_LENGTH]} [...] {text[-TAIL_LENGTH:]}"
    return " ".join(truncated_text.split()) + "\n"
