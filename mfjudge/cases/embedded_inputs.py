"""Searches the text that the YAML parser did not read for further inputs."""

from mfjudge.cases.raw_case import Ambiguity, CaseError, RawCase
from mfjudge.cases.validation import parse_input
from mfjudge.cases.yaml_format.schema import YamlCase
lazy from mfjudge.cases.text_format.malformed_inputs import is_result_of_case
lazy from mfjudge.cases.text_format.parser import parse_text
lazy from mfjudge.cases.text_format.segmenter import TextCase, segment_text


def has_input_in_unread_text(yaml_case: YamlCase) -> bool:
    """Return whether reading `yaml_case` as YAML would lose another input.

    For a valid case only a complete input counts. For an invalid one, a part of an
    input is sufficient evidence that the text is not meant as YAML.
    """
    if not yaml_case.unread_nodes:
        return False
    raw_case = yaml_case.raw_case
    if raw_case.error or raw_case.missing_arguments:
        return bool(parse_unread_text(yaml_case))
    if not _may_contain_two_vectors(
        "".join(node.text for node in yaml_case.unread_nodes)
    ):
        return False
    return any(
        isinstance(item, TextCase)
        and item.raw_case.is_complete
        and not raw_case.contains_fields(item.raw_case.fields)
        # An input within a sentence is too uncertain to justify losing a case's name.
        and not (raw_case.name and item.may_be_derivation)
        for item in parse_unread_text(yaml_case)
    )


def parse_unread_text(yaml_case: YamlCase) -> list[TextCase | Ambiguity]:
    """Return the complete and partial inputs in the unread text of `yaml_case`."""
    items = [
        # The heading makes the parser tolerate a derivation of the case.
        *parse_text(f"Explanation:\n{node.text}", node.line - 1, yaml_case.raw_case)
        for node in yaml_case.unread_nodes
    ]
    # A single argument may be part of a title, as in "Example with reg = 0".
    return [item for item in items if len(item.raw_case.fields) >= 2]


def flag_inputs_in_remarks(raw_cases: list[RawCase]) -> None:
    """Record an ambiguity for each input in a YAML note or explanation of a case.

    An input that equals one of `raw_cases` is only a restatement, and is not recorded.
    """
    remark_inputs = [
        (raw_case, embedded_case)
        for raw_case in raw_cases
        # Without a parsed input, a derivation cannot be told from another input.
        if raw_case.remarks and not (raw_case.error or raw_case.missing_arguments)
        for embedded_case in _find_inputs_in_remarks(raw_case)
    ]
    if not remark_inputs:
        return
    known_keys = {None, *map(_compute_value_key, raw_cases)}
    for raw_case, embedded_case in remark_inputs:
        if _compute_value_key(embedded_case) not in known_keys:
            raw_case.ambiguity_lines.append(embedded_case.line)


def _find_inputs_in_remarks(raw_case: RawCase) -> list[RawCase]:
    """Return the complete inputs in a case's remarks, unless U and V are its result."""
    segments = [
        *segment_text(node.multiline_source or node.text, node.line, raw_case)
        for node in raw_case.remarks
        if _may_contain_two_vectors(node.text)
    ]
    return [
        segment.raw_case
        for segment in segments
        if isinstance(segment, TextCase)
        and not is_result_of_case(segment.raw_case.fields, raw_case)
    ]


def _compute_value_key(raw_case: RawCase) -> tuple[object, ...] | None:
    """Return the arguments as a hashable tuple, or None unless all five are numbers."""
    if raw_case.missing_arguments:
        return None
    try:
        U, V, *scalars = parse_input(raw_case.fields)
    except CaseError:
        return None
    return tuple(U), tuple(V), *scalars


def _may_contain_two_vectors(text: str) -> bool:
    """Return whether `text` has two opening brackets. Other text needs no parsing."""
    return text.count("[") + text.count("(") >= 2
