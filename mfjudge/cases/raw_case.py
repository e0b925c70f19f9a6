"""The types that the parsers return, which hold located text that is not validated."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from mfjudge.problem import EXAMPLE_INPUT, Input

ARGUMENT_NAMES = list(Input._fields)
ARGUMENT_ORDER = ", ".join(ARGUMENT_NAMES)
NO_CASE_MESSAGE = f"no input found; expected one like {EXAMPLE_INPUT}"
PYTHON_OBJECT_MESSAGE = (
    "this is a serialized Python object; convert it with .tolist() or float() first"
)
REPLACEMENT_CHARACTER = "\ufffd"  # It marks bytes that could not be decoded.


class Node:
    """A scalar, list or mapping, with its text and line number in the case file."""

    items: list[Node] | None = None  # Only a list has items.
    pairs: list[tuple[Node, Node]] | None = None  # Only a mapping has; keys may repeat.
    multiline_source = ""  # The text of a multiline scalar, before YAML folded it.
    is_python_object = False  # It has a `!!python/object` tag.
    has_anchor = False
    is_aliased = False  # An alias refers to its anchor.

    def __init__(self, text: str, line: int) -> None:
        self.text = text
        self.line = line

    @property
    def is_scalar(self) -> bool:
        """Whether the node is a number or a string, and not a list or a mapping."""
        return self.items is None and self.pairs is None

    @cached_property
    def normalized_text(self) -> str:
        """A form of the text that is the same for equal numbers, like 0.020 and .02."""
        if self.items:
            return f"[{', '.join(item.normalized_text for item in self.items)}]"
        try:
            return str(float(self.text) or 0.0)
        except ValueError:
            return self.text


type Fields = dict[str, Node]


class CaseError(Exception):
    """The reason why a case is invalid, and the line that causes it."""

    def __init__(self, location: Node | int, message: str) -> None:
        """`location` is the invalid node, or else its line number."""
        self.line = location if isinstance(location, int) else location.line
        is_python_object = isinstance(location, Node) and location.is_python_object
        self.message = PYTHON_OBJECT_MESSAGE if is_python_object else message


class RawCase:
    """One case, as a parser found it. It may be incomplete or have an `error`.

    `fields` may have the five arguments, `expected`, `output`, `name` and `note`.
    """

    def __init__(
        self, line: int, fields: Fields | None = None, error: CaseError | None = None
    ) -> None:
        self.line = line
        self.fields = fields or {}
        self.error = error
        self.remarks: list[Node] = []  # These are its YAML notes and explanations.
        # These are reported as warnings whenever the case is selected.
        self.ignored_keys: list[Node] = []
        self.ambiguity_lines: list[int] = []

    @property
    def name(self) -> str:
        """The value of the `name` field, or "" if there is none."""
        name = self.fields.get("name")
        return name.text if name and name.is_scalar else ""

    @property
    def missing_arguments(self) -> list[str]:
        return [name for name in ARGUMENT_NAMES if name not in self.fields]

    @property
    def is_complete(self) -> bool:
        """Whether the case has all five arguments, a list for U, and no parse error."""
        if self.missing_arguments or self.error:
            return False
        return bool(self.fields["U"].items)

    @property
    def answer_texts(self) -> list[str]:
        """The normalized text of each vector in the fields `output` and `expected`."""
        answers = filter(None, map(self.fields.get, ["output", "expected"]))
        vectors = [*(answer.items or []) for answer in answers]
        return [vector.normalized_text for vector in vectors]

    def contains_fields(self, fields: Fields) -> bool:
        """Return whether the case has every key of `fields`, with an equal value."""
        return all(
            key in self.fields
            and node.normalized_text == self.fields[key].normalized_text
            for key, node in fields.items()
        )


class Ambiguity(NamedTuple):
    """Text that may be a derivation, or an input in an unsupported notation.

    Next to a case it causes a warning. In text without any case, `raw_case` is reported
    as an invalid case instead.
    """

    raw_case: RawCase


class ParseFailure(NamedTuple):
    """An error that prevents reading a file, or the remainder of one."""

    error: CaseError
    file_text: str = ""  # A keyword is matched against this, for lack of case names.
    ambiguity_lines: Sequence[int] = ()

    @property
    def line(self) -> int:
        return self.error.line


class CommentsOnly:
    """The result for a file whose lines are all commented out."""


def build_answer_node(vectors: list[Node]) -> Node:
    """Combine separately written vectors into one list node, such as [U', V']."""
    node = Node(vectors[0].text, vectors[0].line)
    node.items = vectors
    return node


def quote_text(text: str, max_characters: int = 40) -> str:
    """Put text from a case file in backticks for a message, truncating it if needed."""
    quoted = (
        f"`{text}`" if len(text) <= max_characters else f"`{text[:max_characters]}...`"
    )
    has_invalid_bytes = REPLACEMENT_CHARACTER in text
    return f"{quoted} (save the file as UTF-8)" if has_invalid_bytes else quoted
