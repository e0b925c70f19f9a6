"""Detects a missing or empty function, and wrong parameters, before the first call."""

from types import CodeType, FunctionType
lazy from difflib import get_close_matches
lazy from dis import get_instructions

from mfjudge.models import LoadResult
from mfjudge.problem import FUNCTION_NAME, Input
from mfjudge.solution.source_analysis import find_duplicate_definitions

MODULE_NAME = "solution"  # The solution runs under this name, whatever its file is.
EXPECTED_PARAMETERS = f"({', '.join(Input._fields)})"
# The bytecode of an empty function is at most this long. The check avoids loading dis.
MAX_EMPTY_CODE_BYTES = 10
HIGH_SIMILARITY, LOW_SIMILARITY = 0.8, 0.4  # These are cutoffs for difflib.


def inspect_function(function: object, source: str) -> LoadResult:
    """Return a failure if `function` is empty, or a warning on its parameter names."""
    function = getattr(function, "__wrapped__", function)
    if not isinstance(function, FunctionType):
        return LoadResult()
    code = function.__code__
    if len(code.co_code) <= MAX_EMPTY_CODE_BYTES and _has_empty_body(code):
        message = "The function's body is empty. Write your solution in it."
        if find_duplicate_definitions(source):
            message = (
                f"The body of the function at line {code.co_firstlineno} is empty."
            )
        return LoadResult(has_failed=True, message=message)
    parameter_names = code.co_varnames[: code.co_argcount]
    if not parameter_names or parameter_names[:5] == Input._fields:
        return LoadResult()
    warning = f"The parameters are ({', '.join(parameter_names)})"
    if sorted(parameter_names) == sorted(Input._fields):
        warning += f"; the order must be {EXPECTED_PARAMETERS}."
    else:
        warning += f"; expected {EXPECTED_PARAMETERS}."
    return LoadResult(parameter_warning=warning)


def describe_missing_function(namespace: dict[str, object]) -> str:
    """Return the error message for a module that does not define the function."""
    return (
        f"The top-level function {FUNCTION_NAME} is not defined.\n"
        f"{_describe_similar_definition(namespace)}The required signature is:\n"
        f"  def {FUNCTION_NAME}{EXPECTED_PARAMETERS}:"
    )


def _describe_similar_definition(namespace: dict[str, object]) -> str:
    """Return a sentence on a method or function with a similar name, or ""."""
    definitions = {
        name: value
        for name, value in namespace.items()
        if getattr(value, "__module__", "") == MODULE_NAME
    }
    for name, value in definitions.items():
        is_class = isinstance(value, type)
        if is_class and get_close_matches(
            FUNCTION_NAME, vars(value), 1, HIGH_SIMILARITY
        ):
            return f"Move the method out of `class {name}`, and remove `self`. "
    # A helper such as `matrix_dot` has a similar name too, but fewer parameters.
    five_parameter_names = [
        name
        for name, value in definitions.items()
        if (code := getattr(value, "__code__", None)) and code.co_argcount >= 5
    ]
    similar_names = [
        *get_close_matches(FUNCTION_NAME, definitions, 1, HIGH_SIMILARITY),
        *get_close_matches(FUNCTION_NAME, five_parameter_names, 1, LOW_SIMILARITY),
    ]
    return (
        f"`{similar_names[0]}` has a similar name; rename it. " if similar_names else ""
    )


def _has_empty_body(code: CodeType) -> bool:
    """Return whether a function's body has nothing but a docstring or `pass`."""
    return all(
        instruction.argval is None
        for instruction in get_instructions(code)
        if instruction.opname != "RESUME"
    )
