"""Describes how an inferred update rule differs from the correct one."""

import re
from collections.abc import Collection

import numpy as np

from mfjudge.diagnosis.bug_patterns import (
    SWAPPED_RESULT,
    WRONG_PREDICTION,
    BugPattern,
    find_fewest_bugs,
)
from mfjudge.diagnosis.evaluator import Evaluator, compute_new_vectors
from mfjudge.diagnosis.terms import (
    CORRECT_RULE,
    DOT_PRODUCT,
    NEW_U_FACTORS,
    NEW_V_FACTORS,
    WRONG_PREDICTIONS,
    UpdateRule,
    uses_any_factor,
)
from mfjudge.models import Formula
from mfjudge.problem import Input

# Two rules that agree at one index of these arbitrary numbers are treated as equal.
TEST_INPUT = Input(
    U=[0.73129, -1.61803, 1.13987, 0.42281, -0.91741],
    V=[1.41923, 0.57721, -0.86309, 1.77247, 0.33851],
    r=2.68545,
    lr=0.37396,
    reg=0.66016,
)
TEST_INDEX = 2
TEST_BATCH = {name: np.array(value) for name, value in TEST_INPUT._asdict().items()}
OTHER_VECTOR = {"U": "V", "V": "U"}


def describe_bugs(rule: UpdateRule) -> str | None:
    """Return a sentence that names the known bugs that produce `rule`, if any do."""
    formula = rule.format_as_formula()
    if formula.U_new == "V_new[i]" or formula.V_new == "U_new[i]":
        return "Likely bug: U' and V' are always equal; compute each one separately."
    if "0" in formula:  # Many combinations of bugs reduce a polynomial to zero.
        return None
    U_bugs, V_bugs = _find_bugs(rule, "U"), _find_bugs(rule, "V")
    if U_bugs and V_bugs is None:  # V may have the bugs of U, and use the new U too.
        V_bugs = _find_bugs(rule, "V", assumed_bugs=U_bugs)
    if U_bugs is not None and V_bugs is not None:
        return _format_sentence(rule, U_bugs, V_bugs, unused_arguments=[])
    # An unexplained update may share any bug of the other one. The scope is certain
    # only for a bug in an e that both use, and for a use of the new vector.
    known_bugs = U_bugs or V_bugs or []
    error_bugs = _find_shared_error_bugs(rule)
    shared_bugs = [bug for bug in known_bugs if bug in error_bugs]
    certain_bugs = shared_bugs + [bug for bug in known_bugs if bug.uses_new_vector]
    unused_arguments = _find_unused_arguments(formula)
    if U_bugs:
        return _format_sentence(rule, certain_bugs, shared_bugs, unused_arguments)
    return _format_sentence(rule, shared_bugs, certain_bugs, unused_arguments)


def _find_bugs(
    rule: UpdateRule, vector_name: str, assumed_bugs: Collection[BugPattern] = ()
) -> list[BugPattern] | None:
    """Return the bugs in the update of "U" or "V", or None if no known ones fit."""
    evaluator = Evaluator(TEST_BATCH | compute_new_vectors(rule, TEST_BATCH), rule.e)
    new_dot, new_y = NEW_V_FACTORS if vector_name == "U" else NEW_U_FACTORS
    factors = {
        **{name: name for name in ("r", "lr", "reg", "k")},
        "x": f"{vector_name}[i]",
        "y": f"{OTHER_VECTOR[vector_name]}[i]",
        "dot": DOT_PRODUCT,
        "wrong_dot": _find_prediction_factor(rule, vector_name),
        "new_dot": new_dot,
        "new_y": new_y,
        "actual_value": f"{vector_name}_new[i]",
    }
    variables = {
        name: float(evaluator.evaluate_factor(factor)[TEST_INDEX])
        for name, factor in factors.items()
    }
    return find_fewest_bugs(variables, variables["actual_value"], assumed_bugs)


def _find_shared_error_bugs(rule: UpdateRule) -> list[BugPattern]:
    """Return the bugs in the rule's e, or none unless both updates use e."""
    if uses_any_factor(rule.U_new, ["e"]) and uses_any_factor(rule.V_new, ["e"]):
        return _find_bugs(CORRECT_RULE._replace(e=rule.e), "U") or []
    return []


def _find_prediction_factor(rule: UpdateRule, vector_name: str) -> str:
    """Return the expression that the update of "U" or "V" uses for dot(U, V)."""
    terms = [*(rule.U_new if vector_name == "U" else rule.V_new), *rule.e]
    for factor in WRONG_PREDICTIONS:
        if uses_any_factor(terms, [factor]):
            return factor
    return DOT_PRODUCT


def _find_unused_arguments(formula: Formula) -> list[str]:
    """Return the names of the arguments on which neither update depends."""
    used_names = re.findall(r"\w+", f"{formula.U_new} {formula.V_new}")
    if "e" in used_names:
        used_names += re.findall(r"\w+", formula.e)
    return [name for name in Input._fields if name not in used_names]


def _format_sentence(
    rule: UpdateRule,
    U_bugs: list[BugPattern],
    V_bugs: list[BugPattern],
    unused_arguments: list[str],
) -> str | None:
    """Join the descriptions of the bugs into a sentence. Return None if it is empty."""
    U_bugs = _specialize_prediction_bug(U_bugs, _find_prediction_factor(rule, "U"))
    V_bugs = _specialize_prediction_bug(V_bugs, _find_prediction_factor(rule, "V"))
    if SWAPPED_RESULT in U_bugs and SWAPPED_RESULT in V_bugs:
        U_bugs, V_bugs = V_bugs, U_bugs  # The second returned vector is U's update.
    U_identifiers = {bug.identifier for bug in U_bugs}
    shared_identifiers = U_identifiers.intersection(bug.identifier for bug in V_bugs)
    descriptions = [
        _describe_bug(bug, "U", is_shared=bug.identifier in shared_identifiers)
        for bug in U_bugs
    ]
    descriptions += [
        _describe_bug(bug, "V", is_shared=False)
        for bug in V_bugs
        if bug.identifier not in shared_identifiers
    ]
    descriptions += [(f"{name} is never used", "") for name in unused_arguments]
    if not descriptions:
        return None
    if len(descriptions) == 1:
        return f"Likely bug: {'; '.join(filter(None, descriptions[0]))}."
    # Several fixes would not fit the screen, and the expected formula shows them all.
    return f"Likely bugs: {'; '.join(clause for clause, _ in descriptions)}."


def _specialize_prediction_bug(bugs: list[BugPattern], factor: str) -> list[BugPattern]:
    """Replace WRONG_PREDICTION in `bugs` with the bug of predicting with `factor`."""
    if factor == DOT_PRODUCT:  # The bug was assumed from U, and has no effect on V.
        return [bug for bug in bugs if bug != WRONG_PREDICTION]
    specific_bug = WRONG_PREDICTION._replace(
        identifier=f"{WRONG_PREDICTION.identifier}:{factor}",
        description=WRONG_PREDICTIONS[factor],
    )
    return [specific_bug if bug == WRONG_PREDICTION else bug for bug in bugs]


def _describe_bug(
    bug: BugPattern, vector_name: str, is_shared: bool
) -> tuple[str, str]:
    """Return the clause and the fix for a bug in the update of `vector_name`.

    `is_shared` says whether the other update has the same bug.
    """
    if is_shared or bug.uses_new_vector:
        clause, fix = bug.description, bug.fix
    elif bug.single_vector_description:
        clause, fix = bug.single_vector_description, ""
    else:
        clause, fix = f"in {vector_name}'s update, {bug.description}", bug.fix
    names = {"own": vector_name, "other": OTHER_VECTOR[vector_name]}
    return clause.format(**names), fix.format(**names)
