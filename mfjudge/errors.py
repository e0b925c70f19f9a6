"""The exceptions that end a command with an error message and exit status 2."""

import os

from mfjudge.paths import PACKAGE_DIRECTORY, PROJECT_ROOT


class UsageError(Exception):
    """The command cannot continue, for a reason that the user can fix."""


class NoDefaultSolutionError(UsageError):
    """No solution file was specified, and neither default file exists."""


class WorkerError(Exception):
    """The judge's own code failed in the worker. The message describes that failure."""


def describe_internal_error(error: BaseException) -> str:
    """Return the repr of `error`, with its innermost file and line in the judge."""
    location = "an unknown line"
    runner_path = os.path.join(PROJECT_ROOT, "runner.py")
    traceback = error.__traceback__
    while traceback:
        path = traceback.tb_frame.f_code.co_filename
        if path.startswith(PACKAGE_DIRECTORY + os.sep) or path == runner_path:
            relative_path = os.path.relpath(path, os.path.dirname(PACKAGE_DIRECTORY))
            location = f"{relative_path}:{traceback.tb_lineno}"
        traceback = traceback.tb_next
    return f"{error!r} at {location}"
