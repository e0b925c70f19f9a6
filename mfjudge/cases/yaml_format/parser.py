"""Finds the cases in YAML text: each mapping that has an input, at any depth."""

from typing import NamedTuple

from mfjudge.cases.raw_case import (
    NO_CASE_MESSAGE,
    CaseError,
    Node,
    ParseFailure,
    RawCase,
)
from mfjudge.cases.yaml_format.composer import compose_documents
from mfjudge.cases.yaml_format.schema import (
    Pair,
    YamlCase,
    build_text_node,
    has_most_arguments,
    parse_case_mapping,
    resolve_pairs,
)
from mfjudge.cases.yaml_format.syntax_errors import NESTING_MESSAGE


class YamlParseResult(NamedTuple):
    cases: list[YamlCase]
    failure: ParseFailure | None  # If it is set, `cases` holds those before the error.

    @property
    def items(self) -> list[RawCase | ParseFailure]:
        """The raw cases, followed by the failure if there is one."""
        raw_cases = [yaml_case.raw_case for yaml_case in self.cases]
        return [*raw_cases, self.failure] if self.failure else [*raw_cases]

    @property
    def has_only_cases(self) -> bool:
        """Whether the text is valid YAML in which every item has an input or a name."""
        if self.failure or not self.cases:
            return False
        return all(
            case.has_recognized_input or case.raw_case.name for case in self.cases
        )


def parse_yaml(text: str) -> YamlParseResult:
    """Return the cases in all documents of `text`, up to the first fatal error."""
    # All documents are composed first, because a later one may alias an earlier anchor.
    roots, error = [], None
    try:
        for root in compose_documents(text):
            roots.append(root)
    except CaseError as syntax_error:
        error = syntax_error
    cases: list[YamlCase] = []
    try:
        for root in roots:
            for node in [root] if root.items is None else root.items:
                cases += _find_cases(node) or [_build_invalid_case(node)]
    except CaseError as merge_error:
        error = merge_error
    except RecursionError:  # Aliases can nest more deeply than the text does.
        error = CaseError(1, NESTING_MESSAGE)
    return YamlParseResult(cases, ParseFailure(error, text) if error else None)


def _find_cases(node: Node, parent_key: Node | None = None) -> list[YamlCase]:
    """Return the cases in `node` and its descendants. `parent_key` names the node."""
    if node.pairs is None:
        return _find_cases_in_list(node.items or [])
    pairs = resolve_pairs(node)
    if not _is_case_mapping(pairs):
        return _find_cases_in_values(pairs, enclosing_case=None)
    yaml_case, unknown_pairs = parse_case_mapping(node.line, pairs, parent_key)
    return (
        _find_cases_in_values(unknown_pairs, yaml_case)
        if unknown_pairs
        else [yaml_case]
    )


def _find_cases_in_list(items: list[Node]) -> list[YamlCase]:
    """Return the cases in a list. If any item has one, the other items are invalid."""
    cases_by_item = [(item, _find_cases(item)) for item in items]
    if not any(cases for _, cases in cases_by_item):
        return []
    return [*(cases or [_build_invalid_case(item)]) for item, cases in cases_by_item]


def _find_cases_in_values(
    pairs: list[Pair], enclosing_case: YamlCase | None
) -> list[YamlCase]:
    """Return `enclosing_case`, if any, and the cases in the values of `pairs`.

    The keys that contain no case are recorded as ignored in the first returned case.
    """
    cases = [enclosing_case] if enclosing_case else []
    has_case_list = any(_is_list_of_mappings(value) for _, _, value in pairs)
    ignored_pairs = []
    for _, key, value in pairs:
        nested_cases = _find_cases(value, key)
        if enclosing_case and not any(
            case.raw_case.is_complete for case in nested_cases
        ):
            nested_cases = []  # This is a derivation, like {r: 5, lr: 1, reg: 0, e: 5}.
        if not _is_defaults_mapping(value, nested_cases, has_case_list):
            cases += nested_cases
            if value.text and not nested_cases:
                ignored_pairs.append((key, value))
    if cases:
        for key, value in ignored_pairs:
            cases[0].raw_case.ignored_keys.append(key)
            cases[0].unread_nodes.append(build_text_node(key, value))
    return cases


def _is_defaults_mapping(
    node: Node, nested_cases: list[YamlCase], has_sibling_case_list: bool
) -> bool:
    """Return whether `node` exists only to be merged, like `base: &base {lr: 0.1}`."""
    if not (node.pairs and node.has_anchor):
        return False
    if not nested_cases or any(
        case.raw_case.missing_arguments for case in nested_cases
    ):
        return True
    return has_sibling_case_list and node.is_aliased


def _is_case_mapping(pairs: list[Pair]) -> bool:
    """Return whether `pairs` has `input`, `expected`, `output` or three arguments.

    `expected` alone is sufficient, so that a misspelled `input` is reported. A key that
    holds a list of mappings does not count, because `inputs:` may list several cases.
    """
    fields = {field for field, _, value in pairs if not _is_list_of_mappings(value)}
    return bool(fields & {"input", "expected", "output"}) or has_most_arguments(fields)


def _is_list_of_mappings(node: Node) -> bool:
    return bool(node.items and node.items[0].pairs)


def _build_invalid_case(node: Node) -> YamlCase:
    """Return an invalid case for a document or list item that contains no case."""
    if node.pairs:
        yaml_case, _ = parse_case_mapping(node.line, resolve_pairs(node), None)
    else:
        yaml_case = YamlCase(RawCase(node.line, error=CaseError(node, NO_CASE_MESSAGE)))
    yaml_case.unread_nodes = [node]
    return yaml_case
