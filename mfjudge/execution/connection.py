"""Sends inputs to one worker, and receives its results until it terminates."""

import os
import re
import signal
from contextlib import suppress
from select import select
from time import monotonic

from mfjudge.errors import WorkerError
from mfjudge.execution import protocol
from mfjudge.execution.process import acquire_worker
from mfjudge.execution.protocol import END_OF_OUTPUT_MARKER
from mfjudge.models import CallResult, Limits, LoadResult, Solution, Verdict

POLL_INTERVAL_SECONDS = 0.25
READ_SIZE = 2**16
OUTPUT_LIMIT_BYTES = 8 * 2**20
# Printing is slow, so an infinite print loop times out long before OUTPUT_LIMIT_BYTES.
# A call that times out with more output than this is OLE instead of TLE.
TIMEOUT_OUTPUT_LIMIT_BYTES = 16 * 2**10
RETAINED_OUTPUT_BYTES = 16 * 2**10  # This much is kept from each end of the output.


class NoReplyError(Exception):
    """The worker has terminated, or must be killed, without sending the next reply."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


class Connection:
    """Starts a worker, and exchanges messages with it over non-blocking pipes."""

    def __init__(self, solution: Solution, limits: Limits) -> None:
        """Acquire a worker process, and send it `solution` to load under `limits`."""
        self.process = acquire_worker()
        self.has_load_result = False
        os.set_blocking(self.process.request_pipe, False)
        self._solution, self._limits = solution, limits
        self._request_buffer = bytearray()
        self._reply_buffer = bytearray()
        self._output_buffer = bytearray()
        self.send_request((solution.path, solution.source, limits._asdict()))

    def send_request(self, request: object) -> None:
        """Queue `request` for the worker, and write as much as fits in the pipe."""
        self._request_buffer += protocol.encode_message(request)
        self._write_requests()

    def receive_load_result(self) -> LoadResult:
        """Wait until the worker has loaded the solution, or has failed to load it."""
        try:
            self._receive_reply()  # The worker has started.
        except NoReplyError as error:
            output = self._kill_worker(error.verdict).captured_output
            raise WorkerError(f"the worker did not start:\n{output}") from None
        try:
            reply, output = self._receive_reply()
            load_result = LoadResult._make(reply)._replace(captured_output=output)
        except NoReplyError as error:
            load_result = LoadResult.from_failed_call(self._kill_worker(error.verdict))
        self.has_load_result = True
        return load_result

    def receive_call_result(self) -> CallResult:
        """Wait for the result of the oldest pending call, and apply the time limit."""
        try:
            reply, output = self._receive_reply()
        except NoReplyError as error:
            return self._kill_worker(error.verdict)
        call = CallResult._make(reply)
        if call.failure or output:
            failure = Verdict(call.failure) if call.failure else None
            call = call._replace(failure=failure, captured_output=output)
        limit_ms = self._limits.time_ms
        has_returned = call.values or call.return_value_repr
        if has_returned and (call.time_ms or 0) > limit_ms:
            duration = f"The call took {call.time_ms:.1f} ms"
            return CallResult(
                failure=Verdict.TLE,
                message=f"{duration}; the time limit is {limit_ms:g} ms.",
                time_ms=call.time_ms,
                captured_output=call.captured_output,
            )
        return call

    def _receive_reply(self) -> tuple[protocol.Reply, str]:
        """Return the next reply with its captured output, or raise NoReplyError."""
        # The worker's alarm ends a long call. This timeout covers a disabled alarm.
        limits = self._limits
        remaining_seconds = limits.kill_timeout_ms / 1000 + limits.load_seconds
        reply = protocol.pop_reply(self._reply_buffer)
        while reply is None or END_OF_OUTPUT_MARKER not in self._output_buffer:
            if remaining_seconds <= 0:
                raise NoReplyError(Verdict.TLE)
            start_time = monotonic()
            self._poll_pipes()
            # Count at most one poll interval, to exclude time suspended by SIGTSTP.
            remaining_seconds -= min(monotonic() - start_time, POLL_INTERVAL_SECONDS)
            if reply is None:
                reply = protocol.pop_reply(self._reply_buffer)
        output_end = self._output_buffer.find(END_OF_OUTPUT_MARKER)
        output = _decode_output(self._output_buffer[:output_end])
        del self._output_buffer[: output_end + len(END_OF_OUTPUT_MARKER)]
        return reply, output

    def _write_requests(self) -> None:
        """Write as many queued request bytes as the worker's pipe accepts."""
        # A terminated worker is detected on the reply pipe.
        with suppress(BlockingIOError, BrokenPipeError):
            byte_count = os.write(self.process.request_pipe, self._request_buffer)
            del self._request_buffer[:byte_count]

    def _poll_pipes(self) -> None:
        """Wait up to one poll interval, and transfer data on each pipe that is ready.

        Raise NoReplyError if the worker has exited or exceeded the output limit.
        """
        output_pipe, reply_pipe = self.process.output_pipe, self.process.reply_pipe
        write_pipes = [self.process.request_pipe] if self._request_buffer else []
        readable, writable, _ = select(
            [output_pipe, reply_pipe], write_pipes, [], POLL_INTERVAL_SECONDS
        )
        if writable:
            self._write_requests()
        if output_pipe in readable:
            self._output_buffer += os.read(output_pipe, READ_SIZE)
            exceeds_limit = len(self._output_buffer) > OUTPUT_LIMIT_BYTES
            if exceeds_limit and END_OF_OUTPUT_MARKER not in self._output_buffer:
                raise NoReplyError(Verdict.OLE)
        if reply_pipe in readable:
            chunk = os.read(reply_pipe, READ_SIZE)
            self._reply_buffer += chunk
            # The worker's last output is read before its exit is reported.
            if not chunk and output_pipe not in readable:
                raise NoReplyError(Verdict.RE)

    def _kill_worker(self, verdict: Verdict) -> CallResult:
        """Kill a worker that sent no reply, and return the reason as a failed call.

        `verdict` is provisional: the worker's exit code and output can refine it.
        """
        exit_code = self.process.kill()
        if exit_code == protocol.INTERNAL_ERROR_STATUS:
            _, marker, description = self._output_buffer.rpartition(
                protocol.MESSAGE_MARKER
            )
            if marker:  # Otherwise, the solution itself has exited with this status.
                raise WorkerError(description.decode(errors="replace"))
        time_ms = None
        if exit_code == -signal.SIGALRM or verdict is Verdict.TLE:
            time_ms = self._limits.kill_timeout_ms
            exceeds_limit = len(self._output_buffer) > TIMEOUT_OUTPUT_LIMIT_BYTES
            verdict = Verdict.OLE if exceeds_limit else Verdict.TLE
        elif verdict is Verdict.RE and exit_code == protocol.OUT_OF_MEMORY_STATUS:
            verdict = Verdict.MLE
        # The worker's stack dump shows whether an import was in progress.
        is_importing = b" in _find_and_load" in self._reply_buffer
        is_loading = is_importing or not self.has_load_result
        message = self._describe_termination(verdict, exit_code, is_loading)
        if is_loading:
            verdict = Verdict.CE
        return CallResult(
            failure=verdict,
            message=message + self._describe_last_executed_line(),
            time_ms=time_ms,
            was_killed=verdict in (Verdict.TLE, Verdict.OLE),
            captured_output=_decode_output(self._output_buffer),
        )

    def _describe_termination(
        self, verdict: Verdict, exit_code: int, is_loading: bool
    ) -> str:
        """Return a sentence that states why the worker was killed or exited."""
        limits = self._limits
        if verdict is Verdict.TLE and is_loading:
            return f"Loading exceeded the timeout of {limits.load_seconds:g} s."
        if verdict is Verdict.TLE:
            return (
                f"The call was killed after {limits.kill_timeout_ms:g} ms; "
                f"the time limit is {limits.time_ms:g} ms."
            )
        if verdict is Verdict.OLE:
            return self._describe_excessive_output()
        if verdict is Verdict.MLE:
            return (
                f"The solution exceeded the memory limit of {limits.memory_mb:.0f} MB."
            )
        if exit_code >= 0:
            return f"The solution exited with status {exit_code} instead of returning."
        signal_names = {number.value: number.name for number in signal.Signals}
        signal_name = signal_names.get(-exit_code, -exit_code)
        return f"The solution crashed with signal {signal_name}."

    def _describe_excessive_output(self) -> str:
        """Return a sentence that states which of the two output limits was exceeded."""
        if len(self._output_buffer) > OUTPUT_LIMIT_BYTES:
            limit_mib = OUTPUT_LIMIT_BYTES // 2**20
            return f"The solution wrote more than {limit_mib} MiB of output."
        limit_kib = TIMEOUT_OUTPUT_LIMIT_BYTES // 2**10
        return (
            f"The solution wrote more than {limit_kib} KiB of output and timed out. "
            "Check for a loop that prints and never ends."
        )

    def _describe_last_executed_line(self) -> str:
        """Return the solution's innermost line in the worker's stack dump, or ""."""
        path = self._solution.path
        escaped_path = re.escape(path.encode("ascii", "backslashreplace"))
        match = re.search(rb'File "%b", line (\d+)' % escaped_path, self._reply_buffer)
        if not match:
            return ""
        line_number = int(match[1])
        code = "".join(self._solution.lines[line_number - 1 : line_number]).strip()
        return f"\nThe last line executed was {path}:{line_number}:\n  {code}"


def _decode_output(output: bytearray) -> str:
    """Decode captured output, omitting its middle if it is too long to retain."""
    if len(output) > 2 * RETAINED_OUTPUT_BYTES:
        output[RETAINED_OUTPUT_BYTES:-RETAINED_OUTPUT_BYTES] = b"\n[...]\n"
    return output.decode(errors="replace")
