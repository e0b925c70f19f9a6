"""Parses files that combine YAML with pasted text, and so are not valid YAML."""

import re
from bisect import bisect

from mfjudge.cases.embedded_inputs import parse_unread_text
from mfjudge.cases.raw_case import Ambiguity, Node, ParseFailure, RawCase
from mfjudge.cases.yaml_format.parser import parse_yaml
from mfjudge.cases.yaml_format.schema import YamlCase
lazy from mfjudge.cases.text_format.parser import assemble_cases
lazy from mfjudge.cases.text_format.segmenter import Segment, TextCase, segment_text

CODE_FENCE = r"```\w* *"  # ```yaml
EXAMPLE_HEADING = r"(?:\*\*)?example[ \d:*]*"  # **Example 2:**
DIVIDER = rf"(?im)^(?:{CODE_FENCE}|{EXAMPLE_HEADING})$"

INPUT_KEY = r"^[^#\n]{0,200}?inputs?['\"]?:(?: +&\w+)?(?: +#.*)? *"  # input: &base
NESTED_ARGUMENT_KEY = r"[{\n]\s*(?<!\n)['\"]?(?:u|v|r|lr|reg|<<)['\"]?:"  # {U:
INPUT_MAPPING = f"(?im){INPUT_KEY}{NESTED_ARGUMENT_KEY}"
# These are the lines above the first key, such as "My cases" and its underline.
TITLE_LINES = r"\A(?:[A-Za-z=][^:\n]*\n|\n|.*:\n(?=---)){0,20}"

BOLD_KEY = r"(?m)^\*\*([\w ]+):?\*\*:?"  # **Input:**
FIELD_KEY = r"[^\w\n]*(?:input|output|expected|(?:name|note)\W?:)"  # - Output
# An explanation extends to the next document, answer or field.
EXPLANATION = rf"^explanation:.*(?:\n(?!---| *\[\[|{FIELD_KEY}).*)*"
UNINDENTED_VALUE = r"(?m)^(?=\w+ *=|\[\[)"  # before `U = [1]` or `[[1], [2]]`
# These are the lines below a key other than `input`, which YAML folds into its value.
CONTINUED_KEY = r"^(?!input)\w[\w ]*:.*(?P<continuation>(?:\n(?!---|\w[\w ]*:).*)+)"


def replace_dividers(text: str) -> str:
    """Replace each code fence and `Example N:` line with the YAML separator `---`."""
    may_have_divider = "```" in text or "example" in text.lower()  # This is faster.
    return re.sub(DIVIDER, "---", text) if may_have_divider else text


def has_input_mapping(text: str) -> bool:
    """Return whether `text` has an `input:` key with an argument's key nested in it."""
    return bool(re.search(INPUT_MAPPING, text))


def parse_keys_with_text(text: str) -> list[RawCase]:
    """Parse YAML that has bold keys, unindented values or prose after `explanation:`.

    Files of format version 1 may be written so. The result is empty if a case has an
    error, or if the prose contains an input that only the text parser reads properly.
    """
    yaml_cases = _parse_repaired_yaml(text)
    if not yaml_cases:
        return []
    has_names = any(yaml_case.raw_case.name for yaml_case in yaml_cases)
    needs_yaml_parser = has_names or has_input_mapping(text)
    raw_cases = []
    for yaml_case in yaml_cases:
        raw_cases.append(yaml_case.raw_case)
        for item in parse_unread_text(yaml_case):
            if isinstance(item, Ambiguity):
                yaml_case.raw_case.ambiguity_lines.append(item.raw_case.line)
            elif (
                needs_yaml_parser
                and item.raw_case.is_complete
                and item.may_be_derivation
            ):
                raw_cases.append(item.raw_case)  # The input is written as a sentence.
            else:
                return []
    return raw_cases


def parse_yaml_among_prose(text: str) -> list[RawCase | ParseFailure]:
    """Parse each part of `text` with an input as YAML, and the rest as pasted text."""
    segments: list[Segment] = []
    yaml_documents, line = [], 1
    for part in re.split(DIVIDER, text):
        has_input = has_input_mapping(part) or any(
            isinstance(segment, TextCase) for segment in segment_text(part, line)
        )
        prose = re.findall(TITLE_LINES, part)[0] if has_input else part
        segments += segment_text(prose, line)
        # Blank lines replace the prose, to preserve the line numbers.
        yaml_documents.append("\n" * prose.count("\n") + part[len(prose) :])
        line += part.count("\n")
    yaml_result = parse_yaml("---".join(yaml_documents))
    segments += [TextCase(yaml_case.raw_case) for yaml_case in yaml_result.cases]
    failures_by_placeholder = {}
    if failure := yaml_result.failure:
        # The unparsed YAML acts as a case, to which nearby text may belong.
        placeholder = RawCase(failure.line, error=failure.error)
        segments.append(TextCase(placeholder))
        failures_by_placeholder[placeholder] = failure._replace(
            ambiguity_lines=placeholder.ambiguity_lines
        )
    items = assemble_cases(sorted(segments, key=lambda segment: segment.line))
    return [failures_by_placeholder.get(item.raw_case, item.raw_case) for item in items]


def _parse_repaired_yaml(text: str) -> list[YamlCase]:
    """Repair `text` into YAML and parse it. Return no cases unless all are flawless."""
    if "=" not in text:
        return []
    text = re.sub(BOLD_KEY, r"\1:", text)
    without_explanations = re.sub(
        f"(?im){EXPLANATION}", lambda match: "\n" * match[0].count("\n"), text
    )
    result = parse_yaml(re.sub(UNINDENTED_VALUE, " ", without_explanations))
    raw_cases = [yaml_case.raw_case for yaml_case in result.cases]
    if not result.has_only_cases or any(
        case.error or case.missing_arguments or case.ignored_keys for case in raw_cases
    ):
        return []
    _attach_unread_prose(text, result.cases)
    return result.cases


def _attach_unread_prose(text: str, yaml_cases: list[YamlCase]) -> None:
    """Add explanations and continuation lines to the preceding case's `unread_nodes`.

    The YAML parser does not interpret that text, but it may contain another input.
    """
    case_lines = [yaml_case.raw_case.line for yaml_case in yaml_cases]
    line, previous_offset = 1, 0
    for match in re.finditer(f"(?im){EXPLANATION}|{CONTINUED_KEY}", text):
        line += text.count("\n", previous_offset, match.start())
        previous_offset = match.start()
        continuation = match["continuation"]
        if continuation is None or re.search(UNINDENTED_VALUE, continuation):
            previous_case = yaml_cases[max(bisect(case_lines, line) - 1, 0)]
            previous_case.unread_nodes.append(Node(continuation or match[0], line))
