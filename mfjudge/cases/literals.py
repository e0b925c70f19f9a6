"""The regular expressions for numbers and vectors in pasted text, and their parser.

Here and in the tokenizer, no two adjacent repetitions in a pattern match the same
character. That keeps matching linear in the length of any text.
"""

import re

from mfjudge.cases.raw_case import ARGUMENT_NAMES, Node

# Web pages and word processors substitute these for ASCII characters.
UNICODE_MINUS = "\u2212"
UNICODE_DASHES = "\u2010\u2011\u2012\u2013\u2014\ufe63\uff0d"
CURLY_QUOTES = "\u2018\u2019\u201c\u201d"

ARGUMENTS_BY_LOWERCASE_NAME = {name.lower(): name for name in ARGUMENT_NAMES}
ARGUMENT_NAME = r"\b(?:u|v|r|lr|reg)\b"  # lr

NUMPY_SCALAR = r"np\.(?:float|int)\d+\(([^()]*)\)"  # np.float64(0.5)
# A typo is part of the match, so that it is reported instead of being cut off.
PLAIN_NUMBER = r"[-+.]{0,2}\d[\w.]*(?:(?<=e)[-+]\d+)?"  # -1e-3, and also 4x
NUMBER = f"{PLAIN_NUMBER}|{NUMPY_SCALAR}"
NUMBER_LOOKAHEAD = r"(?=\s*['\"]?[-+.]{0,2}\d|np\.(?:float|int))"  # before 1 or '.5'

LIST = rf"\[{NUMBER_LOOKAHEAD}[^\[\]]*\]"  # [1, 2]
TUPLE = rf"\({NUMBER_LOOKAHEAD}[^()\[\],]*,[^()\[\]]*\)"  # (1, 2), but not (1)
ARRAY_CONSTRUCTOR = r"[\w.]{0,9}(?:array|tensor)"  # np.array
EXTRA_ARGUMENTS = r"(?:,[^()\[\]]*)?"  # , dtype=float
ARRAY = rf"{ARRAY_CONSTRUCTOR}\(({LIST}|{TUPLE}){EXTRA_ARGUMENTS}\)"  # np.array([1])
VECTOR = f"{LIST}|{TUPLE}|{ARRAY}"


def parse_literal(text: str, line: int) -> Node:
    """Return a list node if `text` is a flat list, tuple or array, or else a scalar."""
    node = Node(text, line)
    if text.endswith(")") and (array_match := re.fullmatch(ARRAY, text)):
        text = array_match[1]
    brackets, content = text[:1] + text[-1:], text[1:-1]
    if brackets in ("[]", "()") and not re.search(r"[\[\]]", content):
        items = [item.strip().strip("'\"") for item in content.split(",")]
        if not items[-1]:  # The list is empty or has a trailing comma.
            items.pop()
        node.text, node.items = text, [Node(item, line) for item in items]
    elif text.endswith(".") and not text[:-1].lstrip("+-").isdigit():
        node.text = text.rstrip(
            "."
        )  # This period ends a sentence, unlike that of `4.`.
    return node
