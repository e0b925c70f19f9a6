"""Measures the duration of a call, and sets an alarm that ends one that is too long."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from signal import ITIMER_REAL, setitimer
from time import perf_counter


class CallTimer:
    """A wall-clock timer with separate timeouts for a call and for loading."""

    def __init__(
        self, call_timeout_seconds: float = 0, load_timeout_seconds: float = 0
    ) -> None:
        """A timeout of 0 disables the corresponding alarm."""
        self.elapsed_ms = 0.0
        self._call_timeout_seconds = call_timeout_seconds
        self._load_timeout_seconds = load_timeout_seconds
        self._remaining_import_seconds = load_timeout_seconds
        self._start_time = 0.0
        self._is_running = False

    def measure_call(
        self, function: Callable[..., object], *arguments: object
    ) -> object:
        """Return `function(*arguments)`, and store its duration in `elapsed_ms`."""
        self._remaining_import_seconds = self._load_timeout_seconds
        _set_alarm(self._call_timeout_seconds)
        self._is_running = True
        self._start_time = perf_counter()
        try:
            return function(*arguments)
        finally:
            self.elapsed_ms = (perf_counter() - self._start_time) * 1000
            self._is_running = False
            _set_alarm(0)

    @contextmanager
    def apply_load_timeout(self) -> Iterator[None]:
        """Raise SIGALRM if the `with` block runs longer than the load timeout."""
        _set_alarm(self._load_timeout_seconds)
        try:
            yield
        finally:
            _set_alarm(0)

    @contextmanager
    def pause_for_import(self) -> Iterator[None]:
        """Count the `with` block against the load timeout, not as part of the call."""
        if not self._is_running:
            yield
            return
        self._is_running = False
        pause_time = perf_counter()
        remaining_call_seconds = _set_alarm(self._remaining_import_seconds)
        try:
            yield
        finally:
            self._remaining_import_seconds = _set_alarm(remaining_call_seconds)
            self._is_running = True
            self._start_time += perf_counter() - pause_time


def _set_alarm(seconds: float) -> float:
    """Schedule SIGALRM (0 cancels it), and return the previous alarm's time left."""
    remaining_seconds, _ = setitimer(ITIMER_REAL, seconds)
    return remaining_seconds
