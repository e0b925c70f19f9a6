"""The regular expressions of the tokenizer. A trailing comment is an example match."""

import re

from mfjudge.cases.literals import (
    ARGUMENT_NAME,
    CURLY_QUOTES,
    NUMBER,
    NUMBER_LOOKAHEAD,
    UNICODE_DASHES,
    UNICODE_MINUS,
    VECTOR,
)

# Markup, which is removed before tokenizing. No replacement changes the line numbers.

EMPHASIS_START = r"\*(?<![\w\])*]\*)\*{0,2}"  # ** after a space, but not in 2**3
EMPHASIS_TEXT = r"([^\s*][^*\n]*)(?<! )"  # Input:
EMPHASIS_END = r"\*{1,3}(?![\w(*])"  # ** before a space
MINUS_SIGN = rf"{UNICODE_MINUS}|[{UNICODE_DASHES}](?= ?[\d.])"  # an en dash before 5
MARKDOWN_HEADING = r"(?m)^# ?([\w ,]{0,30}:?)$"  # `# Input`
COMMENT_START = r"#(?<!\S#)(?<![a-z] #)"  # a number sign, but not in `Case # 1`
COMMENT = rf"(?i){COMMENT_START}(?![\d#]| \d+:).*"  # `# checked`, but not `#1`
MARKUP_REPLACEMENTS = {
    r"[`$]": "",
    f"[{CURLY_QUOTES}]": "'",
    MINUS_SIGN: "-",
    EMPHASIS_START + EMPHASIS_TEXT + EMPHASIS_END: r"\1",
    MARKDOWN_HEADING: r"\1",
    COMMENT: "",
}

# Headings. Each word maps to the kind of section that it starts.

SECTIONS_BY_HEADING = {
    **dict.fromkeys(["input", "example", "test", "case"], "input"),
    **dict.fromkeys(["output", "got", "returned"], "output"),
    **dict.fromkeys(["expected", "correct"], "expected"),
    **dict.fromkeys(["explanation", "note", "stdout"], "explanation"),
}
HEADING_WORD = rf"(?P<heading>{'|'.join(SECTIONS_BY_HEADING)})s?"  # Expected
HEADING_NOUN = r"(?:[ _](?:output|answer|result))?"  # _output
HEADING_QUALIFIER = r"(?:[ #]{0,3}\d+| \([\w ]{1,30}\))?"  # ` #2`, or ` (rounded)`
HEADING_END = r"[ '\"]{0,4}(?:[:=]| *$|(?=\[\[))"  # a colon, or the end of the line
HEADING = HEADING_WORD + HEADING_NOUN + HEADING_QUALIFIER + HEADING_END
# This precedes a heading that starts its line.
HEADING_LINE_PREFIX = r"\n[\W\d]*(?:[A-Z]\w*[\d ]+\W*)?\Z"  # `2. Sample `

# Named arguments.

NOT_AFTER_OPERATOR = r"(?<![.@\u00b7])(?<![@\u00b7] )"  # not the V of `U @ V = 1`
NOT_IN_DOT_CALL = r"(?!(?<=\(u, )v\))"  # not the V of `dot(U, V) = 1`
LABEL_NAME = (
    rf"(?P<quote>['\"]?)(?P<name>{ARGUMENT_NAME})(?P=quote)[)}}]{{0,3}}"  # "lr"
)
LABEL_REMARK = r"(?: \([\w ]{1,30}\))?"  # ` (learning rate)`
LABEL_ASSIGNMENT = r"\s*(?:[-+*/]?=|:)[\s'\"]*"  # ` = `
LABEL = (
    NOT_AFTER_OPERATOR + NOT_IN_DOT_CALL + LABEL_NAME + LABEL_REMARK + LABEL_ASSIGNMENT
)
# A malformed value is matched in full, so that validation rejects it.
NUMBER_WITH_SUFFIX = rf"(?:{NUMBER})(?:(?:\S?|,? )-?\d[\w.]*)?"  # 0.5, 0,01 or 1:30
FUNCTION_NAME = r"[\w.]+(?=\((?![uv]\b))"  # np.zeros in np.zeros(3), not in np.array(U)
NON_FINITE_NUMBER = r"[-+.]{0,2}(?:nan|inf)\b"  # -inf
ANY_FLAT_LIST = r"\[[^\[\]]*\]"  # []
MALFORMED_LIST = rf"(?:\[|\({NUMBER_LOOKAHEAD})[^a-z\n]*(?<![ ,])"  # [[1]], or [1, 2
ARGUMENT_VALUES = [
    VECTOR,
    NUMBER_WITH_SUFFIX,
    FUNCTION_NAME,
    NON_FINITE_NUMBER,
    ANY_FLAT_LIST,
    MALFORMED_LIST,
]
NAMED_ARGUMENT = rf"{LABEL}(?P<argument>{'|'.join(ARGUMENT_VALUES)})"  # lr = 0.1

# Unlabeled values.

VECTOR_PREFIX = r"\w+ ?[*/+@] ?|-"  # `2 * ` in 2 * [1]
UNLABELED_VECTOR = rf"(?<![.\]])(?P<vector>(?:{VECTOR_PREFIX})?(?:{VECTOR}))"  # [1, 2]
UNLABELED_NUMBER = rf"(?<!\.)(?P<number>{NUMBER})"  # 0.1

# The first two alternatives produce no token. They prevent a match of a later one.

FIVE_NAMES = rf"{ARGUMENT_NAME}(?:[ \t,;]+{ARGUMENT_NAME}){{4}}"  # U, V, r, lr, reg
ROW_NUMBER = r"^ *[1-9]\d*(?:[.:]\s|[ ,)]) *(?:- )?(?=[a-z(\[])"  # `2. ` before [1]
TOKEN_ALTERNATIVES = [
    FIVE_NAMES,
    ROW_NUMBER,
    HEADING,
    NAMED_ARGUMENT,
    UNLABELED_VECTOR,
    UNLABELED_NUMBER,
]
TOKEN = re.compile(rf"(?im)(?<!\w)(?:{'|'.join(TOKEN_ALTERNATIVES)})")

# Text that turns the preceding value into an expression, which validation rejects.

BRACKETED_GROUP = r"\([^()\n]*\)|\[[^\[\]]*\]|\{[^{}]*\}"  # (k + 1)
OPERATOR = r"[*/^+@\u00d7\u00b7\u00f7\u207b]{1,2}|x(?![a-z])|\\times|\\cdot"  # **
NOT_A_LABEL = rf"(?!{ARGUMENT_NAME} *[=:]|expected|output)"  # not `lr =`
OPERAND = rf"{NOT_A_LABEL}-?(?:\w[\w.]*|\.\d+|{BRACKETED_GROUP}|\()"  # k
# It matches ` * k`, but not the comment ` // rating`.
BINARY_OPERATION = rf"(?! *// [a-z]{{3}}) *(?:{OPERATOR})\s*{OPERAND}"
# It matches ` - decay`, but not the prose ` - a remark`.
SUBTRACTION = rf"(?:- *| +- +)(?![a-z]+(?: [a-z]|:)){OPERAND}"
ATTRIBUTE_OR_CALL = r"\.[a-z]\w*|(?<=[a-z])\([^()\n]*\)?"  # .T, or (int)
SUBSCRIPT = r"\[[-\d:]*\]"  # [::-1]
NUMBER_SUFFIX = r" ?%| e-?\d+|\\,\d+"  # `%`, ` e-3`, or `\,000`
EXPRESSION_SUFFIXES = [
    BINARY_OPERATION,
    SUBTRACTION,
    ATTRIBUTE_OR_CALL,
    SUBSCRIPT,
    NUMBER_SUFFIX,
]
EXPRESSION_SUFFIX = re.compile(f"(?i){'|'.join(EXPRESSION_SUFFIXES)}")

# The text between two tokens.

PUNCTUATION = r"[\s,;|'\"]*"  # `, `
BULLET = r"(?:(?<=\s)[-*] +)?"  # `- `
NEW_V_LABEL = r"(?:V(?:'|_new) ?= ?)?"  # `V' = `
ROW_SEPARATOR = re.compile(PUNCTUATION + BULLET + NEW_V_LABEL)
CLOSING_BRACKET = re.compile(r"[\s,]*[\])]")  # `, )`
PROSE_WORD = re.compile(r"(?i)\b(?!(?:and|lr|reg)\b)[a-z]{2,}\b")  # rating

LABEL_DELIMITER = r"[:=|\t(]| - "  # the colon of `True rating: `
SHORT_CLAUSE = r"\A\W*(?:\w+\W+){0,4}is "  # `, and the rating is `
SHORT_LINE_START = r"\n\W*(?:\w+ ){1,3}\Z"  # `Step size ` at the start of a line
LABEL_AT_END = rf"(?:{LABEL_DELIMITER}|{SHORT_CLAUSE})[\s'\"]*\Z|{SHORT_LINE_START}"
COMPARISON_OR_PRODUCT = r"(?:\A|[\w)|]) ?[<>\u2264\u2265*+^]=?"  # `lr >`
CHAINED_EQUALS = r"\A[ )]*="  # the second = of `e = 4 - 1 = 3`
OPERATOR_AT_END = rf"(?:{COMPARISON_OR_PRODUCT}|{CHAINED_EQUALS}) *\Z"
NAME_QUALIFIER = r"(?i)[a-z\u2202\u2207](?<!and) ?\Z"  # `grad ` before `U =`
SYMBOLIC_LABEL = r"\w\W?[ *]*[:|]"  # `e:`, or `grad_U:`
