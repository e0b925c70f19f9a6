"""Runs a stream of cases on a worker, and replaces the worker when it terminates."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Self

from mfjudge.execution.connection import Connection
from mfjudge.models import (
    CallResult,
    Case,
    InvalidCase,
    Limits,
    LoadResult,
    Solution,
    Verdict,
)
from mfjudge.problem import Input

# A case adds k + CASE_WEIGHT to the weight of its batch.
MAX_BATCH_WEIGHT, CASE_WEIGHT = 1000, 10
MAX_REPLAYED_CALLS = 1000
MAX_KILL_COUNT = 3  # More killed calls would only delay the report.
RETRIED_VERDICTS = Verdict.TLE, Verdict.OLE
SKIPPED_CALL = CallResult(
    failure=Verdict.SKIP,
    message=f"Skipped, because {MAX_KILL_COUNT} earlier calls exceeded a limit.",
)
LOAD_FAILURE_CALL = CallResult(failure=Verdict.CE)


class Supervisor:
    """A context manager that owns the worker. The first call sets `load_result`."""

    def __init__(self, solution: Solution, limits: Limits) -> None:
        self.load_result = LoadResult(
            has_failed=bool(solution.decode_error), message=solution.decode_error
        )
        self._solution, self._limits = solution, limits
        self._pending_inputs: deque[Input] = deque()
        # These are the inputs that the current worker has finished.
        self._completed_inputs: deque[Input] = deque(maxlen=MAX_REPLAYED_CALLS)
        self._has_retry_failed = False

    def __enter__(self) -> Self:
        self._start_worker()  # It starts up while the judge reads the cases.
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_worker()

    def restart_worker(self) -> None:
        """Ensure that the next case runs in a process that has run no other case."""
        if self._completed_inputs or self._pending_inputs:
            self._stop_worker()
            self._start_worker()

    def run_case(self, case: Case) -> CallResult:
        """Call the solution on one case."""
        _, call = next(self.run_cases([case]))
        return call

    def run_cases[T: Case | InvalidCase](
        self, cases: Iterable[T]
    ) -> Iterator[tuple[T, CallResult]]:
        """Yield each case with the result of its call. Invalid cases are skipped."""
        if self._pending_inputs:  # The previous iteration was abandoned.
            self._stop_worker()
        kill_count = 0
        for case in self._send_ahead(cases):
            if isinstance(case, InvalidCase) or kill_count == MAX_KILL_COUNT:
                yield case, SKIPPED_CALL
                continue
            call = self._receive_result()
            if call.failure in RETRIED_VERDICTS and not self._has_retry_failed:
                retried_call = self._retry_last_call()
                self._has_retry_failed = retried_call.failure in RETRIED_VERDICTS
                call = call if self._has_retry_failed else retried_call
            kill_count += call.was_killed
            yield case, call

    def _send_ahead[T: Case | InvalidCase](self, cases: Iterable[T]) -> Iterator[T]:
        """Yield `cases`, after sending the following batch of inputs to the worker.

        The worker then runs one batch while the judge grades and parses others.
        """
        previous_batch: list[T] = []
        for batch in _split_into_batches(cases):
            self._send_inputs([case.input for case in batch if isinstance(case, Case)])
            yield from previous_batch
            previous_batch = batch
        yield from previous_batch

    def _retry_last_call(self) -> CallResult:
        """Replay the completed calls in a new worker, and return the last result.

        The retry tolerates a busy machine. The replay still detects a solution that
        becomes slower with each call.
        """
        replayed_inputs = list(self._completed_inputs)
        later_inputs = list(self._pending_inputs)
        self._stop_worker()
        self._send_inputs(replayed_inputs)
        for _ in replayed_inputs:
            call = self._receive_result()
            if call.was_killed:
                self._stop_worker()
                break
        self._send_inputs(later_inputs)
        return call

    def _start_worker(self) -> None:
        self._completed_inputs.clear()
        self._connection = Connection(self._solution, self._limits)
        self._connection.send_request(list(map(tuple, self._pending_inputs)))

    def _stop_worker(self) -> None:
        """Kill the worker, and discard the pending calls."""
        if not self._connection.process.has_ended:
            self._connection.process.kill()
        self._pending_inputs.clear()

    def _send_inputs(self, inputs: list[Input]) -> None:
        """Queue `inputs` as pending calls, and send them if a worker is running."""
        self._pending_inputs += inputs
        if not self._connection.process.has_ended:
            self._connection.send_request(list(map(tuple, inputs)))

    def _receive_result(self) -> CallResult:
        """Return the result of the oldest pending call. After one CE, all are CE."""
        if self.load_result.has_failed:
            return LOAD_FAILURE_CALL
        if self._connection.process.has_ended:
            self._start_worker()
        if not self._connection.has_load_result:
            self.load_result = self._connection.receive_load_result()
            if self.load_result.has_failed:
                return LOAD_FAILURE_CALL
        call = self._connection.receive_call_result()
        self._completed_inputs.append(self._pending_inputs.popleft())
        if call.failure is Verdict.CE:
            self.load_result = LoadResult.from_failed_call(call)
            self._stop_worker()
        return call


def _split_into_batches[T: Case | InvalidCase](cases: Iterable[T]) -> Iterator[list[T]]:
    """Group `cases` into lists with a similar total number of vector elements."""
    batch: list[T] = []
    weight = 0
    for case in cases:
        batch.append(case)
        weight += CASE_WEIGHT + (len(case.input.U) if isinstance(case, Case) else 0)
        if weight >= MAX_BATCH_WEIGHT:
            yield batch
            batch, weight = [], 0
    yield batch
