"""Converts a node to a number or a vector, or explains why it is neither."""

import re

from mfjudge.cases.literals import (
    CURLY_QUOTES,
    NUMPY_SCALAR,
    UNICODE_DASHES,
    UNICODE_MINUS,
    parse_literal,
)
from mfjudge.cases.raw_case import CaseError, Node, quote_text
from mfjudge.problem import MAX_MAGNITUDE, MIN_MAGNITUDE

MAX_NUMBER_LENGTH = 400
EXPRESSION_OPERATOR = r"[*/^@(]|[\d\]] ?[-+]"  # [0.1] * k, or 1 - x
COMMA_BETWEEN_DIGITS = r"\d,\d"  # 0,5
MISSING_COMMA = r"\d[\s;\uff0c]+-?[\d.]"  # 0.5 0.3, or 0.5; 0.3
EXPRESSION_MESSAGE = "is an expression, which is not evaluated; write literal numbers"
DECIMAL_COMMA_MESSAGE = (
    "the numbers seem to have decimal commas or thousands separators; write 0.5 "
    "instead of 0,5, and put a space after each comma that separates values"
)
MINUS_SIGNS = UNICODE_MINUS + UNICODE_DASHES
ASCII_TRANSLATION = str.maketrans(MINUS_SIGNS, "-" * len(MINUS_SIGNS), CURLY_QUOTES)


def parse_vector(node: Node, name: str) -> list[float]:
    """Return the numbers in a list node, or in a string that contains a list."""
    if node.is_scalar:
        node = parse_literal(node.text.strip(), node.line)
    if node.items is not None:
        return list(map(parse_number, node.items))
    if re.search(EXPRESSION_OPERATOR, node.text):
        reason = EXPRESSION_MESSAGE
    else:
        reason = f"is not a list; {name} must be a list of numbers, like [1, 0.5]"
    raise CaseError(node, f"{quote_text(node.text)} {reason}")


def parse_number(node: Node) -> float:
    """Parse a decimal int or float. Unlike in YAML 1.1, 010 is 10 and 1e-3 is valid."""
    if node.items is not None or node.pairs is not None:
        raise CaseError(node, f"expected a number, not {quote_text(node.text)}")
    text = node.text if node.text.isascii() else node.text.translate(ASCII_TRANSLATION)
    if len(text) > MAX_NUMBER_LENGTH:
        reason = f"exceeds the limit of {MAX_NUMBER_LENGTH} characters for a number"
        raise CaseError(node, f"{quote_text(text)} {reason}")
    try:
        number = float(text) if "." in text or "e" in text or "E" in text else int(text)
    except ValueError:
        if numpy_match := re.fullmatch(NUMPY_SCALAR, text):
            return parse_number(Node(numpy_match[1], node.line))
        raise CaseError(node, _describe_invalid_number(node.text)) from None
    if MIN_MAGNITUDE <= abs(number) <= MAX_MAGNITUDE:
        return number
    mantissa, _, _ = text.lower().partition("e")
    if float(mantissa) == 0:  # 1e-999 also parses as 0.0, but is out of range.
        return number
    limits = f"0, or a magnitude from {MIN_MAGNITUDE} to {MAX_MAGNITUDE}"
    raise CaseError(node, f"{quote_text(text)} is out of range; expected {limits}")


def has_decimal_commas(node: Node) -> bool:
    """Return whether a list seems to have commas in numbers: [0,5, 0,3] or [1,000]."""
    if not node.items or not re.search(COMMA_BETWEEN_DIGITS, node.text):
        return False
    groups = re.split(r",? +|;", node.text[1:-1].strip())
    has_digit_pairs = len(groups) > 1 and all(group.count(",") <= 1 for group in groups)
    has_leading_zero = bool(re.search(r"\d,0\d", node.text))
    return (has_digit_pairs and "." not in node.text) or has_leading_zero


def _describe_invalid_number(text: str) -> str:
    """Return the error message for `text`, which Python cannot parse as a number."""
    if not text:
        return "a value is empty; expected a number"
    quoted = quote_text(text)
    if re.search(COMMA_BETWEEN_DIGITS, text):
        return f"{quoted}: {DECIMAL_COMMA_MESSAGE}"
    if re.search(MISSING_COMMA, text):
        return f"{quoted} is not a number; separate the values with commas"
    if re.search(EXPRESSION_OPERATOR, text):
        return f"{quoted} {EXPRESSION_MESSAGE}"
    return f"{quoted} is not a finite number; expected one like 4, -0.5 or 1e-3"
