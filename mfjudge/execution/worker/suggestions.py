"""Suggests a fix for an exception whose cause is certain. No suggestion is ""."""

import os
import sys
from contextlib import suppress
from linecache import getlines
lazy import inspect
lazy import re

from mfjudge.environment.dependencies import (
    format_install_command,
    format_missing_dependency,
)
from mfjudge.problem import FUNCTION_NAME, Input

IMPORT_STATEMENTS = {
    "np": "import numpy as np",
    "numpy": "import numpy",
    "math": "import math",
    "List": "from typing import List",
    "Tuple": "from typing import Tuple",
}
# The name of a module does not determine its package, so only these are named. They
# are never treated as typos, although Python suggests `copy` for `scipy`.
PACKAGE_NAMES = {
    **{name: name for name in ("torch", "tensorflow", "jax", "numba", "matplotlib")},
    **{name: name for name in ("scipy", "sympy", "pandas")},
    "sklearn": "scikit-learn",
}
LIST_ARITHMETIC_MESSAGE = (
    "Python lists do not support vector arithmetic. Convert a list with "
    "np.array(U, dtype=float), or loop over its elements."
)
# Only the message distinguishes these errors from others of the same type.
SUGGESTIONS_BY_MESSAGE_PATTERN = {
    "can't multiply sequence": LIST_ARITHMETIC_MESSAGE,
    "operand type(?!.*NoneType).*'list'": LIST_ARITHMETIC_MESSAGE,
    "'list' .* attribute '(dot|T|shape|size|sum|round|astype|tolist)'": (
        LIST_ARITHMETIC_MESSAGE
    ),
    "list doesn't define __round__": (
        "round() takes one number. To round a list, use [round(x, 4) for x in U_new]."
    ),
    "ndarray doesn't define __round__": (
        "round() takes one number. To round an array, use np.round(U_new, 4).tolist()."
    ),
    r"output from dtype\('float64'\) to dtype\('int": (
        "An array of integers cannot store floats. Create it with dtype=float."
    ),
    r"dtype from an array|Field elements must|interpret 'array\(.* as a data type": (
        "A vector was passed as the dtype argument, as in np.array(U, V). To combine "
        "two vectors, pass one list: np.array([U, V])."
    ),
    "'list' object cannot be interpreted as an integer": (
        "A list was passed where an integer is required. To loop over its indices, use "
        "range(len(U))."
    ),
    "'NoneType' object has no attribute 'append'": (
        "Check for an assignment like `x = x.append(value)`; append() returns None."
    ),
    "EOF when reading a line": (
        "Do not call input(); the values are passed to the function as arguments."
    ),
    "failed to map segment": (
        "A library does not fit within the memory limit; increase --memory-limit."
    ),
}


def suggest_fix(error: BaseException, error_message: str, solution_path: str) -> str:
    """Return a fix for `error`, which Python formats as `error_message`."""
    match error:
        case ModuleNotFoundError(name=str(module_name)):
            return _suggest_import_fix(module_name, error_message, solution_path)
        case SyntaxError() if error.filename == solution_path:
            return _suggest_syntax_fix("".join(getlines(solution_path)))
        case UnboundLocalError():  # An import at the top would not bind a local name.
            return ""
        case NameError(name=str(name)) if name in IMPORT_STATEMENTS:
            return f"Add `{IMPORT_STATEMENTS[name]}` at the top of the file."
        case SystemExit():
            return "The solution must return its result instead of calling exit()."
    for pattern, suggestion in SUGGESTIONS_BY_MESSAGE_PATTERN.items():
        if re.search(pattern, error_message):
            return suggestion
    return ""


def suggest_signature_fix(function: object) -> str:
    """Return a fix for a TypeError that was raised before `function` started."""
    try:
        with suppress(ValueError):  # A built-in may have no signature.
            inspect.signature(function).bind(*Input._fields)  # type: ignore[arg-type]
    except TypeError:
        return "The parameters must be exactly (U, V, r, lr, reg), without `self`."
    if hasattr(function, "cache_info"):
        return "A cached function cannot take lists as arguments; remove the decorator."
    return ""


def _suggest_import_fix(
    module_name: str, error_message: str, solution_path: str
) -> str:
    """Return a fix for a module that was not found."""
    if module_name == "numpy":
        return format_missing_dependency("NumPy")
    if _is_local_module(module_name, solution_path):
        return (
            "Local modules cannot be imported, because only one file is submitted. "
            f"Copy the code that you need from `{module_name}` into {solution_path}."
        )
    # No package provides a missing submodule or standard module.
    if "." in module_name or module_name in sys.stdlib_module_names:
        return ""
    if module_name in PACKAGE_NAMES:
        condition, package = "To install it,", PACKAGE_NAMES[module_name]
    elif "Did you mean" in error_message:  # Python has found the intended module.
        return ""
    else:
        condition = (
            "If the name is spelled correctly, replace PACKAGE with its package and"
        )
        package = "PACKAGE"
    return (
        f"`{module_name}` is not installed for the judge's Python. {condition} run:\n"
        f"  {format_install_command(package)}"
    )


def _suggest_syntax_fix(source: str) -> str:
    """Return an edit that is verified to make `source` compile."""
    fenced_blocks = [
        block for block in re.split("(?m)^```.*", source) if block != source
    ]
    for block in fenced_blocks:
        if f"def {FUNCTION_NAME}" in block and _is_compilable(block):
            return "The file contains a Markdown fence; keep only the code inside it."
    renamed_source = re.sub(r"\b([UV])['\u2019]", r"\1_new", source)
    if renamed_source != source and _is_compilable(renamed_source):
        return "A Python name cannot contain an apostrophe; write U_new and V_new."
    return ""


def _is_compilable(source: str) -> bool:
    try:
        compile(source, "", "exec")
    except SyntaxError, ValueError:
        return False
    return True


def _is_local_module(module_name: str, solution_path: str) -> bool:
    """Return whether a module is the judge, or a file near the solution."""
    top_level_name = module_name.partition(".")[0]
    solution_name = os.path.basename(solution_path).removesuffix(".py")
    if top_level_name in ("numpy", solution_name):
        return False  # The library is meant, even if a local file has its name.
    return top_level_name == "mfjudge" or any(
        os.path.exists(os.path.join(directory, top_level_name + suffix))
        for directory in (os.path.dirname(solution_path), os.curdir)
        for suffix in (".py", os.sep)
    )
