"""The known bugs, and the search for those that reproduce a measured update."""

from collections.abc import Collection
from functools import cache
from itertools import combinations
from math import isclose
from types import CodeType
from typing import NamedTuple

MAX_BUG_COUNT = 3


class BugPattern(NamedTuple):
    """A bug, modeled as one statement that is inserted into the correct update."""

    identifier: str  # Variants of the same bug share it.
    statement: str
    # In these texts, {own} and {other} name the updated vector and the other one.
    description: str
    fix: str
    # If only one update has the bug, this replaces both `description` and `fix`.
    single_vector_description: str = ""
    uses_new_vector: bool = False  # Only the update that is computed second can.


SWAPPED_RESULT = BugPattern(
    "swapped_result",
    "x, y = y, x",
    "U' and V' are swapped in the result",
    "return [U', V']",
    single_vector_description="in {own}'s update, U and V are swapped",
)
# The description depends on the expression. It is in `terms.WRONG_PREDICTIONS`.
WRONG_PREDICTION = BugPattern(
    "wrong_prediction",
    "dot = wrong_dot",
    "",
    "sum all the products U[i] * V[i] before the updates",
)
DOUBLED_GRADIENT = BugPattern(
    "doubled_gradient",
    "e *= 2",
    "the gradient is multiplied by 2",
    "remove that factor",
)
OTHER_VECTOR_DECAY = BugPattern(
    "other_vector_decay",
    "decayed = y",
    "the regularization term uses the other vector",
    "use the vector that is being updated",
)

# The strings are the correct update of the element x from the element y, in order.
# `new_y` and `new_dot` are y and the dot product after the other vector's update.
UPDATE_PROGRAM: list[str | BugPattern] = [
    "other = y",
    SWAPPED_RESULT,
    BugPattern(
        "swapped_rates",
        "lr, reg = reg, lr",
        "lr and reg are swapped",
        "multiply the step by lr",
    ),
    WRONG_PREDICTION,
    BugPattern(
        "recomputed_error",
        "dot = new_dot",
        "the error is recomputed from the new {other}",
        "compute e once, before both updates",
        uses_new_vector=True,
    ),
    BugPattern(
        "mean_prediction",
        "dot /= k",
        "the prediction is a mean instead of a sum",
        "do not divide by the length",
    ),
    BugPattern(
        "added_prediction",
        "dot = -dot",
        "the prediction is added to the rating",
        "use e = r - dot(U, V)",
    ),
    BugPattern(
        "missing_prediction",
        "dot = 0",
        "the error omits the prediction",
        "use e = r - dot(U, V)",
        single_vector_description="in {own}'s update, r is used instead of e",
    ),
    BugPattern(
        "missing_rating",
        "r = 0",
        "the error omits the rating",
        "use e = r - dot(U, V)",
    ),
    BugPattern(
        "prediction_as_error",
        "r, dot = dot, 0",
        "the prediction is used as the error",
        "use e = r - dot(U, V)",
    ),
    "e, old_value, direction = r - dot, x, y",
    BugPattern(
        "missing_old_value",
        "old_value = 0",
        "the original value is omitted",
        "add the step to it",
    ),
    BugPattern(
        "other_old_value",
        "old_value = other",
        "the step is added to the other vector",
        "add it to the vector that is being updated",
    ),
    BugPattern(
        "squared_error",
        "e *= e",
        "the error is squared",
        "use e itself",
    ),
    BugPattern(
        "negated_error",
        "e = -e",
        "the error term has the wrong sign",
        "add it, with e = r - dot(U, V)",
    ),
    DOUBLED_GRADIENT,
    BugPattern(
        "own_direction",
        "direction = x",
        "the error multiplies the vector that is being updated",
        "multiply it by the other vector",
    ),
    BugPattern(
        "sequential_update",
        "direction = new_y",
        "{own} is updated from the new {other}",
        "use the original {other}",
        uses_new_vector=True,
    ),
    "error_term, decayed = lr * e * direction, x",
    BugPattern(
        "missing_error_term",
        "error_term = 0",
        "the error term is missing",
        "add lr * e times the other vector",
    ),
    BugPattern(
        "unscaled_error_term",
        "error_term /= lr",
        "the error term is not multiplied by lr",
        "multiply both terms by lr",
    ),
    OTHER_VECTOR_DECAY,
    OTHER_VECTOR_DECAY._replace(statement="decayed = new_y"),
    BugPattern(
        "decay_after_update",
        "decayed += error_term",
        "the regularization term uses the updated value",
        "use the original value",
    ),
    "decay = lr * reg * decayed",
    BugPattern(
        "missing_decay",
        "decay = 0",
        "the regularization term is missing",
        "subtract lr * reg times the original value",
    ),
    BugPattern(
        "negated_decay",
        "decay = -decay",
        "the regularization term is added",
        "subtract it",
    ),
    BugPattern(
        "doubled_decay",
        "decay *= 2",
        "the regularization term is multiplied by 2",
        "remove that factor",
    ),
    BugPattern(
        "unscaled_decay",
        "decay /= lr",
        "the regularization term is not multiplied by lr",
        "multiply both terms by lr",
    ),
    "step = error_term - decay",
    BugPattern(
        "negated_step",
        "step = -step",
        "the entire step has the wrong sign",
        "add it instead of subtracting it",
    ),
    DOUBLED_GRADIENT._replace(statement="step *= 2"),
    "new_value = old_value + step",
    BugPattern(
        "unchanged",
        "new_value = x",
        "U and V are returned unchanged",
        "store and return the updated values",
        single_vector_description="{own} is returned unchanged",
    ),
]
BUG_PATTERNS = [line for line in UPDATE_PROGRAM if isinstance(line, BugPattern)]


def find_fewest_bugs(
    variables: dict[str, float],
    actual_value: float,
    assumed_bugs: Collection[BugPattern],
) -> list[BugPattern] | None:
    """Return `assumed_bugs` and the fewest others that make the update `actual_value`.

    `variables` holds the inputs of UPDATE_PROGRAM. The result is empty if the value is
    correct, and None if it takes more than MAX_BUG_COUNT additional bugs.
    """
    candidates = [bug for bug in BUG_PATTERNS if bug not in assumed_bugs]
    for bug_count in range(MAX_BUG_COUNT + 1):
        for additional_bugs in combinations(candidates, bug_count):
            bugs = [*assumed_bugs, *additional_bugs]
            # Two variants of a bug would be described as one: a factor 4 as a factor 2.
            if len({bug.identifier for bug in bugs}) < len(bugs):
                continue
            if isclose(_run_update(variables, bugs), actual_value, rel_tol=1e-11):
                return bugs
    return None


def _run_update(variables: dict[str, float], bugs: list[BugPattern]) -> float:
    """Execute UPDATE_PROGRAM with only `bugs` enabled, and return the new value."""
    namespace = variables.copy()
    for line in UPDATE_PROGRAM:
        if isinstance(line, str):
            exec(_compile_statement(line), namespace)
        elif line in bugs:
            exec(_compile_statement(line.statement), namespace)
    return namespace["new_value"]


@cache
def _compile_statement(statement: str) -> CodeType:
    return compile(statement, "", "exec")
