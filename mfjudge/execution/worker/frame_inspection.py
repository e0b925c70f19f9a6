"""Inspects the variables on the line of the solution that raised an exception."""

import builtins
from functools import cache
from linecache import getlines
from types import FrameType, ModuleType
from typing import NamedTuple
lazy import ast
lazy from numbers import Number

from mfjudge.execution.worker.safe_repr import safe_repr
from mfjudge.models import MAX_REPR_ITEMS
from mfjudge.solution.source_analysis import parse_source

UNDEFINED_DOT_MESSAGE = (
    "dot() is not a built-in. Write sum(u * v for u, v in zip(U, V)), or np.dot(U, V) "
    "after `import numpy as np`."
)

type Variables = dict[str, object]
type Subscript = ast.Subscript  # Unlike a field's annotation, an alias is lazy.


class LineSyntax(NamedTuple):
    """The names in the expressions that overlap one line of the solution."""

    used_names: list[str]  # They are ordered from left to right.
    called_names: list[str]
    comprehension_targets: set[str]
    assigned_subscripts: list[Subscript]  # An example is `result[i]` before `=`.


def describe_failing_line(
    solution_frames: list[tuple[FrameType, int]], error_message: str, solution_path: str
) -> list[str]:
    """Return the values of the failing line's local variables, and a suggested fix.

    `solution_frames` holds the traceback's frames in the solution, with their lines.
    """
    innermost_frame, line_number = solution_frames[-1]
    syntax = _analyze_line(line_number or 0, solution_path)
    local_variables: Variables = {}
    for frame, frame_line_number in solution_frames:
        if frame_line_number == line_number:
            local_variables |= _get_reliable_locals(frame, syntax)
    assignments = [
        f"{name} = {safe_repr(local_variables[name], MAX_REPR_ITEMS)}"
        for name in dict.fromkeys(syntax.used_names)
        if name in local_variables and type(local_variables[name]) is not ModuleType
    ]
    suggestions = [
        _suggest_call_fix(
            name, error_message, innermost_frame.f_globals, local_variables
        )
        for name in syntax.called_names
    ]
    suggestions += [
        _suggest_append(
            subscript, error_message, innermost_frame.f_globals | local_variables
        )
        for subscript in syntax.assigned_subscripts
    ]
    values_message = f"Local variables: {', '.join(assignments)}" if assignments else ""
    return [values_message, max(suggestions, default="")]


def _get_reliable_locals(frame: FrameType, syntax: LineSyntax) -> Variables:
    """Return the local variables of `frame`, except those that a comprehension hid.

    After an exception in a comprehension, `f_locals` holds the outer variable with the
    name of its target. Only a generator expression has its own frame, with a `.0`.
    """
    is_generator_expression = ".0" in frame.f_code.co_varnames
    return {
        name: value
        for name, value in frame.f_locals.items()
        if is_generator_expression or name not in syntax.comprehension_targets
    }


@cache
def _analyze_line(line_number: int, solution_path: str) -> LineSyntax:
    """Find the names that one line of the solution uses, calls and binds."""
    tree = parse_source("".join(getlines(solution_path)))
    expressions = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.expr)
        and node.lineno <= line_number <= (node.end_lineno or 0)
    ]
    names = [node for node in expressions if isinstance(node, ast.Name)]
    names.sort(key=lambda node: (node.col_offset, node.id))
    callees = [node.func for node in expressions if isinstance(node, ast.Call)]
    for_clauses = [*getattr(node, "generators", []) for node in expressions]
    targets = [*ast.walk(clause.target) for clause in for_clauses]
    subscripts = [node for node in expressions if isinstance(node, ast.Subscript)]
    return LineSyntax(
        assigned_subscripts=[
            node for node in subscripts if isinstance(node.ctx, ast.Store)
        ],
        used_names=[node.id for node in names],
        called_names=[node.id for node in callees if isinstance(node, ast.Name)],
        comprehension_targets={
            node.id for node in targets if isinstance(node, ast.Name)
        },
    )


def _suggest_call_fix(
    name: str,
    error_message: str,
    global_variables: Variables,
    local_variables: Variables,
) -> str:
    """Return a fix if calling `name` caused the error, as in `lr(e * V)`, or ""."""
    value_type = type((global_variables | local_variables).get(name, print))
    is_unbound = f"variable '{name}'" in error_message
    is_undefined = is_unbound or f"name '{name}' is not defined" in error_message
    # The template's docstring writes the formula with dot().
    if name == "dot" and is_undefined and name not in global_variables:
        return UNDEFINED_DOT_MESSAGE
    is_not_callable = f"{value_type.__name__}' object is not callable" in error_message
    if not (is_unbound or is_not_callable):
        return ""
    if hasattr(builtins, name):
        return f"The variable `{name}` shadows the built-in {name}(); rename it."
    if callable(global_variables.get(name)):
        return f"The variable `{name}` shadows the function {name}(); rename it."
    if issubclass(value_type, Number) and not is_unbound:
        return f"`{name}` is a number. To multiply by it, write `{name} * (...)`."
    return ""


def _suggest_append(
    subscript: Subscript, error_message: str, variables: Variables
) -> str:
    """Return a fix if an IndexError arose and `subscript` assigns to an empty list."""
    if not error_message.startswith("IndexError: list"):
        return ""
    container = _resolve_reference(subscript.value, variables)
    if type(container) is not list or container:
        return ""
    name = ast.unparse(subscript.value)
    return (
        f"`{name}` is empty, and assigning to an index does not extend a list. "
        f"Use {name}.append(value) instead."
    )


def _resolve_reference(node: ast.expr, variables: Variables) -> object:
    """Return the value of a variable or a list item like `result[0]`, or else None.

    No code of the solution is executed.
    """
    match node:
        case ast.Constant(value=constant):
            return constant
        case ast.Name(id=name):
            return variables.get(name)
        case ast.Subscript():
            container = _resolve_reference(node.value, variables)
            index = _resolve_reference(node.slice, variables)
            if (
                type(container) is list
                and type(index) is int
                and 0 <= index < len(container)
            ):
                return container[index]
    return None
