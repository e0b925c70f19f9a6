"""Builds solutions that have the bugs in a description, to verify the description.

This model of the bug patterns is independent of `mfjudge.diagnosis.bug_patterns`.
An edit is a dict that overrides some of CORRECT_PLACEHOLDERS.
"""

import re
from itertools import product
from typing import NamedTuple

from mfjudge.problem import FUNCTION_NAME

UPDATE_TEMPLATE = (
    "{old_value} + {step_sign} * {step_scale} * ({error_term} {decay_operator} {decay})"
)
# These values give the correct update of the vector x from the vector y.
CORRECT_PLACEHOLDERS = {
    "x": "{own}",
    "y": "{other}",
    "lr": "lr",
    "reg": "reg",
    "old_value": "{x}",
    "step_sign": 1,
    "step_scale": 1,
    "e": "({rating} {error_operator} {prediction} / {prediction_divisor})",
    "rating": "r",
    "error_operator": "-",
    "prediction": "U @ V",
    "prediction_divisor": 1,
    "error_term": "{error_rate} * {error_sign} * {error_scale} * {e} * {direction}",
    "error_rate": "{lr}",
    "error_sign": 1,
    "error_scale": 1,
    "direction": "{y}",
    "decay": "{decay_rate} * {decay_scale} * {reg} * {decayed}",
    "decay_operator": "-",
    "decay_rate": "{lr}",
    "decay_scale": 1,
    "decayed": "{x}",
}

SWAPPED_RESULT_CLAUSE = "U' and V' are swapped in the result"
# Each table maps a clause of a description to the alternative edits that it can mean.
# These bugs can be in either update. A is the new U.
SYMMETRIC_BUGS = {
    SWAPPED_RESULT_CLAUSE: [{"x": "{other}", "y": "{own}"}],
    "lr and reg are swapped": [{"lr": "reg", "reg": "lr"}],
    "the prediction uses only the last product": [{"prediction": "U[-1] * V[-1]"}],
    "the prediction multiplies U by itself": [{"prediction": "U @ U"}],
    "the prediction is U[i] * V[i] instead of dot(U, V)": [{"prediction": "U * V"}],
    "the prediction is a mean instead of a sum": [{"prediction_divisor": "len(U)"}],
    "the prediction is added to the rating": [{"error_operator": "+"}],
    "the error omits the prediction": [{"prediction": 0}],
    "the error omits the rating": [{"rating": 0}],
    "the prediction is used as the error": [{"rating": 0, "error_operator": "+"}],
    "the error is squared": [{"error_scale": "{e}"}],
    "the error term has the wrong sign": [{"error_sign": -1}],
    "the original value is omitted": [{"old_value": 0}],
    "the step is added to the other vector": [{"old_value": "{y}"}],
    "the gradient is multiplied by 2": [{"error_scale": 2}, {"step_scale": 2}],
    "the error multiplies the vector that is being updated": [{"direction": "{x}"}],
    "the error term is missing": [{"error_rate": 0}],
    "the error term is not multiplied by lr": [{"error_rate": 1}],
    "the regularization term uses the other vector": [
        {"decayed": "{y}"},
        {"decayed": "A"},
    ],
    "the regularization term uses the updated value": [
        {"decayed": "({x} + {error_term})"}
    ],
    "the regularization term is missing": [{"decay_scale": 0}],
    "the regularization term is added": [{"decay_operator": "+"}],
    "the regularization term is multiplied by 2": [{"decay_scale": 2}],
    "the regularization term is not multiplied by lr": [{"decay_rate": 1}],
    "the entire step has the wrong sign": [{"step_sign": -1}],
    "U and V are returned unchanged": [{"step_scale": 0}],
}
V_ONLY_BUGS = {
    "V is updated from the new U": [{"direction": "A"}],
    "the error is recomputed from the new U": [{"prediction": "A @ V"}],
}
# No test injects these bugs directly, but the description of a mutant can name them.
MUTANT_ONLY_BUGS = {
    "U and V are swapped": SYMMETRIC_BUGS[SWAPPED_RESULT_CLAUSE],
    "r is used instead of e": [{"prediction": 0}],
    "the prediction multiplies V by itself": [{"prediction": "V @ V"}],
    "the prediction uses only the first product": [{"prediction": "U[0] * V[0]"}],
    "the prediction uses U[0] instead of U[i]": [{"prediction": "U[0] * sum(V)"}],
    "the prediction uses V[0] instead of V[i]": [{"prediction": "V[0] * sum(U)"}],
    "the prediction adds U and V instead of multiplying them": [
        {"prediction": "sum(U + V)"}
    ],
    "the prediction divides U by V": [{"prediction": "sum(U / V)"}],
    "the prediction is the sum of U": [{"prediction": "sum(U)"}],
    "the prediction is the sum of V": [{"prediction": "sum(V)"}],
}
ALL_BUGS = SYMMETRIC_BUGS | V_ONLY_BUGS | MUTANT_ONLY_BUGS


class ParsedDescription(NamedTuple):
    U_clauses: list[str]  # These keys of ALL_BUGS apply to the first returned vector.
    V_clauses: list[str]
    unused_arguments: list[str]


def extract_clauses(sentence):
    """Return the clauses of a sentence from `describe_bugs`, without any fix."""
    prefix, _, text = sentence.removesuffix(".").partition(": ")
    parts = text.split("; ")
    assert prefix in ("Likely bug", "Likely bugs")
    return parts[:1] if prefix == "Likely bug" else parts


def parse_description(sentence):
    """Parse a sentence from `describe_bugs` into a ParsedDescription."""
    clauses, unused_arguments = {"U": [], "V": []}, []
    for clause in extract_clauses(sentence):
        if clause.endswith(" is never used"):
            unused_arguments.append(clause.split()[0])
            continue
        vector_names = "V" if clause in V_ONLY_BUGS else "UV"
        if match := re.fullmatch(r"in (.)'s update, (.*)", clause):
            vector_names, clause = match.groups()
        elif match := re.fullmatch(r"(.) is returned unchanged", clause):
            vector_names, clause = match[1], "U and V are returned unchanged"
        for vector_name in vector_names:
            clauses[vector_name].append(clause)
    if SWAPPED_RESULT_CLAUSE in clauses["U"]:
        return ParsedDescription(clauses["V"], clauses["U"], unused_arguments)
    return ParsedDescription(clauses["U"], clauses["V"], unused_arguments)


def generate_edit_combinations(clauses):
    """Return an iterator over each tuple of edits that `clauses` can mean."""
    return product(*(ALL_BUGS[clause] for clause in clauses))


def build_buggy_solution(U_edits, V_edits, new_U_expression=None):
    """Return a solution's source. `new_U_expression` replaces the update of U."""
    return f"""import numpy as np
def {FUNCTION_NAME}(U, V, r, lr, reg):
    U, V = np.array(U, dtype=float), np.array(V, dtype=float)
    A = {new_U_expression or _format_update("U", "V", U_edits)}
    B = {_format_update("V", "U", V_edits)}
    return [np.round(A, 4).tolist(), np.round(B, 4).tolist()]
"""


def _format_update(own_vector, other_vector, edits):
    """Return the expression that updates `own_vector`, with `edits` applied."""
    placeholders = CORRECT_PLACEHOLDERS | {"own": own_vector, "other": other_vector}
    for edit in edits:
        placeholders |= edit
    expression = UPDATE_TEMPLATE
    while "{" in expression:  # A placeholder's value can contain other placeholders.
        expression = expression.format(**placeholders)
    return expression
