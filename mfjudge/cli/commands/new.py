"""The `new` command, which creates a solution file from a template."""

import os

from mfjudge.cli.options import NewOptions
from mfjudge.errors import UsageError
from mfjudge.filesystem import create_file
from mfjudge.paths import USER_SOLUTION_PATH
from mfjudge.problem import EXAMPLE_INPUT, FUNCTION_NAME
from mfjudge.report import terminal
from mfjudge.report.command_line import format_command

SOLUTION_TEMPLATE = f'''\
def {FUNCTION_NAME}(U, V, r, lr, reg):
    """Return [U', V'] after one step of stochastic gradient descent (SGD).

    The dot product of U and V predicts the rating r. Both updates use the
    original U and V:

        e     = r - dot(U, V)
        U'[i] = U[i] + lr * (e * V[i] - reg * U[i])
        V'[i] = V[i] + lr * (e * U[i] - reg * V[i])

    Args:
        U: The user's vector, a list of numbers.
        V: The item's vector, a list of the same length.
        r: The observed rating.
        lr: The learning rate.
        reg: The L2 regularization coefficient.

    Returns:
        A list of two lists of floats, each value rounded to 4 decimals.

    Example:
        Input: {EXAMPLE_INPUT}
        Output: [[1.0, 0.5], [0.5, 1.0]]
    """
'''


def create_solution(options: NewOptions) -> int:
    """Write the template to a new file. An existing file is never overwritten."""
    path = options.solution_path or USER_SOLUTION_PATH
    os.makedirs(os.path.dirname(path) or os.curdir, exist_ok=True)
    if not create_file(path, SOLUTION_TEMPLATE.encode()):
        command = format_command("judge", path)
        message = f"{path} already exists, and was not overwritten. To judge it, run:"
        raise UsageError(f"{message}\n  {command}")
    # A new mine.py is the default solution, so the command does not need to name it.
    command = format_command("judge", options.solution_path)
    terminal.write_wrapped(
        f"Created {path}. Implement the function, save the file, and run:\n  {command}"
    )
    return 0
