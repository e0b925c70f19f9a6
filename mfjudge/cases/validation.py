"""Converts a RawCase to a Case, or to an InvalidCase with the reason."""

import re

from mfjudge.cases.number_parser import (
    DECIMAL_COMMA_MESSAGE,
    has_decimal_commas,
    parse_number,
    parse_vector,
)
from mfjudge.cases.raw_case import ARGUMENT_NAMES, CaseError, Fields, Node, RawCase
from mfjudge.models import Case, InvalidCase, Location
from mfjudge.notation import format_element_name, format_reference_answer
from mfjudge.problem import (
    Input,
    ReferenceAnswer,
    compute_reference_answer,
    find_constraint_violation,
    round_values,
)
lazy from mfjudge.cases.text_format.tokenizer import ValueToken, tokenize_text

YAML_NULLS = "", "~", "null"


def build_case(raw_case: RawCase, name: str, path: str) -> Case | InvalidCase:
    """Validate `raw_case` from the file at `path`, and compute its reference answer."""
    try:
        return _validate_case(raw_case, name, Location(path, raw_case.line))
    except CaseError as error:
        return InvalidCase(name, Location(path, error.line), error.message)


def parse_input(fields: Fields) -> Input:
    """Convert the five argument fields to numbers, or raise CaseError."""
    U, V = (parse_vector(fields[name], name) for name in ("U", "V"))
    r, lr, reg = (parse_number(fields[name]) for name in ("r", "lr", "reg"))
    return Input(U, V, r, lr, reg)


def is_correct_answer(raw_case: RawCase, answer: Node) -> bool:
    """Return whether `raw_case` is valid and `answer` matches its reference answer."""
    fields = raw_case.fields | {"expected": answer}
    case = build_case(RawCase(raw_case.line, fields, raw_case.error), name="", path="")
    return isinstance(case, Case)


def _validate_case(raw_case: RawCase, name: str, location: Location) -> Case:
    """Return the Case for `raw_case`, or raise CaseError for its first problem."""
    if raw_case.error:
        raise raw_case.error
    fields = raw_case.fields
    if "name" in fields and not fields["name"].is_scalar:
        raise CaseError(fields["name"], "`name` must be a string; put it in quotes")
    missing_arguments = raw_case.missing_arguments
    if missing_arguments == ARGUMENT_NAMES:
        raise CaseError(raw_case.line, "`input` is missing")
    if missing_arguments:
        message = f"the input is missing `{'`, `'.join(missing_arguments)}`"
        raise CaseError(raw_case.line, message)
    # If both are present, `output` is the user's own wrong result.
    answer = fields.get("expected") or fields.get("output")
    if answer and answer.text.lower() in YAML_NULLS:
        answer = None
    try:
        arguments = _parse_valid_input(fields)
        reference = _compute_well_conditioned_answer(arguments, fields)
        expected_values = _parse_expected_values(answer, reference) if answer else ()
    except CaseError as error:
        # Uneven spacing resembles decimal commas, so the original error is kept too.
        suffix = (
            f".\nIf the commas are separators, see line {error.line}: {error.message}"
        )
        _reject_decimal_commas(fields, suffix)
        raise
    if not answer:  # No expected value would contradict misread numbers.
        _reject_decimal_commas(fields, "")
    note = fields["note"].text if "note" in fields else ""
    return Case(arguments, reference, name, location, note, expected_values)


def _parse_valid_input(fields: Fields) -> Input:
    """Parse the five arguments, and raise CaseError if they violate a constraint."""
    arguments = parse_input(fields)
    if violation := find_constraint_violation(arguments):
        raise CaseError(fields[violation.argument_name], violation.message)
    return arguments


def _compute_well_conditioned_answer(
    arguments: Input, fields: Fields
) -> ReferenceAnswer:
    """Return the reference answer, or raise CaseError for an ill-conditioned input."""
    reference = compute_reference_answer(arguments)
    if excess := reference.find_excessive_error_bound():
        error_bound, tolerance = excess
        message = (
            f"the input is ill-conditioned: the float64 error bound is "
            f"{error_bound:.2g}, above the tolerance {tolerance:.2g}; "
            "use smaller values"
        )
        raise CaseError(fields["U"], message)
    return reference


def _parse_expected_values(answer: Node, reference: ReferenceAnswer) -> list[float]:
    """Return the rounded values of `answer`. Raise CaseError if they are wrong."""
    k = len(reference.exact_values) // 2
    try:
        U_node, V_node = _extract_answer_vectors(answer)
        U_new, V_new = parse_vector(U_node, "U'"), parse_vector(V_node, "V'")
        if len(U_new) != k or len(V_new) != k:
            lengths = f"lengths {len(U_new)} and {len(V_new)}, but U has length {k}"
            raise CaseError(answer, f"the lists in `expected` have {lengths}")
        values = round_values(U_new + V_new)
        if mismatch_indices := reference.find_mismatch_indices(values):
            index = mismatch_indices[0]
            element = f"{format_element_name(index, k)} = {values[index]}"
            message = f"`expected` is wrong, not the solution: it has {element}"
            raise CaseError(answer, message)
    except CaseError as error:
        correction = f"the reference answer is {format_reference_answer(reference)}"
        raise CaseError(error.line, f"{error.message}; {correction}") from None
    return values


def _extract_answer_vectors(answer: Node) -> list[Node]:
    """Return the nodes of U' and V' from a list, a mapping or a string."""
    vectors = answer.items or []
    if answer.pairs:  # Each key is like `U`, `U_new` or `U'`.
        vectors_by_name = {
            re.sub("(_new|')$", "", key.text.lower()): value
            for key, value in answer.pairs
        }
        if len(answer.pairs) == 2 and vectors_by_name.keys() == {"u", "v"}:
            vectors = [vectors_by_name["u"], vectors_by_name["v"]]
    elif answer.is_scalar:
        vectors = [
            token.node
            for token in tokenize_text(answer.text, answer.line)
            if isinstance(token, ValueToken) and token.is_vector and not token.name
        ]
    if len(vectors) != 2:
        raise CaseError(answer, "`expected` must be a list of two lists, [U', V']")
    return vectors


def _reject_decimal_commas(fields: Fields, message_suffix: str) -> None:
    """Raise CaseError if U or V seems to be written with decimal commas."""
    for node in fields["U"], fields["V"]:
        if has_decimal_commas(node):
            raise CaseError(node, DECIMAL_COMMA_MESSAGE + message_suffix) from None
