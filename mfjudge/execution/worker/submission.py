"""Executes the solution file as a hosted judge would, and calls its function."""

import linecache
import sys
from collections.abc import Callable
from operator import is_not
from types import FunctionType, ModuleType

from mfjudge.execution.worker import function_inspection, return_value, tracebacks
from mfjudge.execution.worker.function_inspection import MODULE_NAME
from mfjudge.execution.worker.timer import CallTimer
from mfjudge.models import CallResult, LoadResult, Solution, Verdict
from mfjudge.problem import FUNCTION_NAME

UNDEFINED_ANNOTATION_MESSAGE = (
    "An annotation uses `{name}`, which is not defined at run time. Python 3.13 and "
    "earlier evaluate annotations, and the hosted judge may use such a version. Put "
    "the annotation in quotes, or import `{name}` outside any "
    "`if TYPE_CHECKING:` block."
)


class Submission:
    """The solution in the current process. `load_function` must precede any call."""

    def __init__(
        self,
        solution: Solution,
        timer: CallTimer,
        should_propagate: Callable[[BaseException], bool],
    ) -> None:
        """`should_propagate` selects the exceptions that the caller handles itself."""
        self.last_return_value: object = None
        self._solution, self._path = solution, solution.path
        self._timer, self._should_propagate = timer, should_propagate
        # Tracebacks and debuggers show these lines, even if the file is saved again.
        linecache.cache[self._path] = 0, None, solution.lines, self._path

    def load_function(self) -> LoadResult:
        """Execute the solution's source, and look up and inspect its function."""
        if self._solution.decode_error:
            return LoadResult(has_failed=True, message=self._solution.decode_error)
        module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
        module.__file__ = self._path
        namespace = vars(module)
        is_executed = False
        try:
            with self._timer.apply_load_timeout():
                exec(compile(self._solution.source, self._path, "exec"), namespace)
                is_executed = True
                _evaluate_annotations(namespace)
        except BaseException as error:
            if self._should_propagate(error):
                raise
            traceback, message = tracebacks.describe_exception(error, self._path)
            if is_executed and isinstance(error, NameError):
                explanation = UNDEFINED_ANNOTATION_MESSAGE.format(name=error.name)
                message = f"{explanation}\n{message}".strip()
            return LoadResult(has_failed=True, message=message, traceback=traceback)
        function = namespace.get(FUNCTION_NAME)
        if not callable(function):
            message = function_inspection.describe_missing_function(namespace)
            return LoadResult(has_failed=True, message=message)
        self._function: Callable[..., object] = function
        return function_inspection.inspect_function(function, self._solution.source)

    def call_function(
        self, U: list[float], V: list[float], *scalars: float
    ) -> CallResult:
        """Call the function, and convert its return value or exception to a result."""
        k, elements_before = len(U), U + V
        timer = self._timer
        try:
            self.last_return_value = timer.measure_call(self._function, U, V, *scalars)
        except BaseException as error:
            if self._should_propagate(error):
                raise
            traceback, message = tracebacks.describe_exception(
                error, self._path, self._function
            )
            return CallResult(
                # An import counts as loading, even inside the function.
                failure=Verdict.CE if isinstance(error, ImportError) else Verdict.RE,
                message=message,
                traceback=traceback,
                time_ms=timer.elapsed_ms,
            )
        elements_after = U + V
        has_mutated_arguments = len(elements_after) != len(elements_before) or any(
            map(is_not, elements_after, elements_before, strict=True)
        )
        return return_value.build_call_result(
            self.last_return_value, k, timer.elapsed_ms, has_mutated_arguments
        )


def _evaluate_annotations(namespace: dict[str, object]) -> None:
    """Evaluate the annotations of the solution's top-level functions.

    An undefined name then raises NameError, as it would on Python 3.13 and earlier.
    """
    for value in list(namespace.values()):
        if type(value) is FunctionType and value.__globals__ is namespace:
            _ = value.__annotations__
