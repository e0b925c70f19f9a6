"""Inspects the syntax tree of the solution."""

lazy import ast
lazy from warnings import catch_warnings

from mfjudge.problem import FUNCTION_NAME


def parse_source(source: str) -> ast.Module:
    """Parse `source` without repeating the warnings that loading it has printed."""
    with catch_warnings(record=True):
        return ast.parse(source)


def find_duplicate_definitions(source: str) -> list[int]:
    """Return the lines of the function's top-level definitions, if it has several."""
    if source.count(FUNCTION_NAME) < 2:
        return []
    try:
        statements = parse_source(source).body
    except SyntaxError, RecursionError, MemoryError:  # Loading has reported the error.
        return []
    line_numbers = [
        statement.lineno
        for statement in statements
        if isinstance(statement, ast.FunctionDef) and statement.name == FUNCTION_NAME
    ]
    return line_numbers if len(line_numbers) > 1 else []
