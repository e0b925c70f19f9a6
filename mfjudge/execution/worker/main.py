"""The worker process, which loads the solution once and calls it on each input."""

import faulthandler
import marshal
import os
import resource
import signal
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from mfjudge.errors import describe_internal_error
from mfjudge.execution import protocol
from mfjudge.execution.protocol import (
    OUTPUT_DESCRIPTOR,
    REPLY_DESCRIPTOR,
    REQUEST_DESCRIPTOR,
)
from mfjudge.execution.worker.imports import intercept_imports, isolate_imports
from mfjudge.execution.worker.submission import Submission
from mfjudge.execution.worker.timer import CallTimer
from mfjudge.models import Limits, Solution


def main() -> None:
    """Run the worker: answer the judge's requests, and then exit the process."""
    _configure_process()
    exit_status = 1
    try:
        # The pipe closes only on exit, so the judge then finds the final exit status.
        with open(REPLY_DESCRIPTOR, "wb", closefd=False) as reply_pipe:
            for reply in _serve_requests(_read_requests()):
                os.write(OUTPUT_DESCRIPTOR, protocol.END_OF_OUTPUT_MARKER)
                reply_pipe.write(protocol.encode_message(reply))
                reply_pipe.flush()
    except MemoryError:
        exit_status = protocol.OUT_OF_MEMORY_STATUS
    except OSError:  # The solution has closed the pipes, or this is a fork of it.
        pass
    except Exception as error:
        description = describe_internal_error(error).encode(errors="replace")
        os.write(OUTPUT_DESCRIPTOR, protocol.MESSAGE_MARKER + description)
        exit_status = protocol.INTERNAL_ERROR_STATUS
    finally:
        os._exit(exit_status)  # A normal exit would wait for the solution's threads.


def _serve_requests(requests: Iterator[Any]) -> Iterator[protocol.Reply]:
    """Yield a reply after start-up, after loading the solution, and after each call."""
    path, source, limit_fields = next(requests)
    limits = Limits(**limit_fields)
    _set_resource_limit(resource.RLIMIT_AS, int(limits.memory_mb) * 2**20)
    yield ()  # Any failure after this reply is attributed to the solution.
    timer = CallTimer(limits.kill_timeout_ms / 1000, limits.load_seconds)
    submission = Submission(
        Solution(path, source),
        timer,
        should_propagate=lambda error: isinstance(error, MemoryError),
    )
    with isolate_imports(path), intercept_imports(timer):
        load_result = submission.load_function()
        yield tuple(load_result)
        if load_result.has_failed:
            return
        for batch in requests:
            for arguments in batch:
                call = submission.call_function(*arguments)
                if call.failure:  # marshal cannot encode an enum.
                    call = call._replace(failure=call.failure.value)  # type: ignore[arg-type]
                yield tuple(call)


def _read_requests() -> Iterator[Any]:
    """Yield each decoded message from the judge, until it closes the pipe."""
    with open(REQUEST_DESCRIPTOR, "rb") as pipe:
        while header := pipe.read(protocol.HEADER_SIZE):
            yield marshal.loads(pipe.read(protocol.parse_body_size(header)))


def _configure_process() -> None:
    """Hide the pipes from child processes, and dump the stack on fatal signals."""
    _set_resource_limit(resource.RLIMIT_CORE, 0)
    for descriptor in REQUEST_DESCRIPTOR, REPLY_DESCRIPTOR, OUTPUT_DESCRIPTOR:
        os.set_inheritable(descriptor, False)
    os.register_at_fork(
        after_in_child=lambda: os.closerange(REQUEST_DESCRIPTOR, OUTPUT_DESCRIPTOR + 1)
    )
    # The default action of SIGALRM ends the process even within one long C call.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    faulthandler.register(
        signal.SIGALRM, REPLY_DESCRIPTOR, all_threads=False, chain=True
    )
    faulthandler.enable(REPLY_DESCRIPTOR, all_threads=False)


def _set_resource_limit(resource_type: int, limit: int) -> None:
    """Set both the soft and the hard rlimit of this process, if the system permits."""
    with suppress(ValueError, OSError, OverflowError):  # macOS refuses RLIMIT_AS.
        resource.setrlimit(resource_type, (limit, limit))
