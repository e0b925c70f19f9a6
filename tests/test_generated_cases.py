"""Tests the parser on randomly generated case files whose inputs are known.

FILE_COUNT sets the number of files in each test that is not parametrized:

FILE_COUNT=200000 .venv/bin/python -m pytest tests/test_generated_cases.py --timeout=0
"""

import os
import random

import pytest
from case_file_generator import (
    CASE_FORMATS,
    generate_annotated_text,
    generate_annotated_yaml,
    generate_mixed_file,
    generate_single_format_file,
    generate_text_with_derivations,
    introduce_typo,
)
from case_file_support import (
    NO_MESSAGES,
)
from support import (
    collect_parse_messages,
    parse_cases,
)

from mfjudge.models import Case

FILES_PER_FORMAT = 60
# In these formats, a typo can leave too little of the standard notation to identify an
# input. Such an input causes only an ambiguity warning, instead of an error.
TYPO_SENSITIVE_FORMATS = "any order", "keywords", "arrays", "rows in lists", "dicts"
MAX_WARNING_ONLY_FILES = 12


def get_file_count(default):
    return int(os.environ.get("FILE_COUNT", default))


def parse_valid_cases(text):
    """Return the cases in `text`, after asserting that none is invalid."""
    cases = parse_cases(text)
    assert all(isinstance(case, Case) for case in cases), text
    return cases


def parse_inputs(text):
    return [case.input for case in parse_valid_cases(text)]


def has_repeated_scalars(inputs):
    """Return whether two of `inputs` have the same r, lr and reg."""
    distinct_scalars = {(r, lr, reg) for _, _, r, lr, reg in inputs}
    return len(distinct_scalars) < len(inputs)


@pytest.mark.parametrize("format_name", CASE_FORMATS)
def test_format_is_parsed_and_typo_never_silently_changes_inputs(format_name):
    rng = random.Random(format_name)
    warning_only_count = 0
    for _ in range(FILES_PER_FORMAT):
        title, body, expected_inputs = generate_single_format_file(format_name, rng)
        text = title + body
        assert parse_inputs(text) == expected_inputs, text
        assert not collect_parse_messages(text).ambiguity_lines, text

        text_with_typo = title + introduce_typo(body, rng)
        messages = collect_parse_messages(text_with_typo)
        if not messages.errors and parse_inputs(text_with_typo) != expected_inputs:
            assert messages.ambiguity_lines, text_with_typo
            warning_only_count += 1
    is_typo_sensitive = format_name in TYPO_SENSITIVE_FORMATS
    assert warning_only_count <= (MAX_WARNING_ONLY_FILES if is_typo_sensitive else 0)


def test_mixed_file_never_silently_loses_input():
    rng = random.Random(0)
    file_count = get_file_count(default=1500)
    checked_count = 0
    for _ in range(file_count):
        text, expected_inputs = generate_mixed_file(rng)
        if collect_parse_messages(text) != NO_MESSAGES:
            continue
        # After an explanation, a sentence that repeats r, lr and reg is a derivation.
        has_sentence_input = "and reg" in text
        if has_sentence_input and has_repeated_scalars(expected_inputs):
            continue
        actual_inputs = parse_inputs(text)
        for expected_input in expected_inputs:
            assert expected_input in actual_inputs, text
        checked_count += 1
    assert checked_count > file_count / 3


def test_annotations_do_not_affect_yaml_cases():
    rng = random.Random(0)
    for _ in range(get_file_count(default=500)):
        text, expected_named_inputs = generate_annotated_yaml(rng)
        named_inputs = [(case.name, case.input) for case in parse_valid_cases(text)]
        assert named_inputs == expected_named_inputs, text


def test_annotations_do_not_affect_pasted_cases():
    rng = random.Random(0)
    for _ in range(get_file_count(default=500)):
        text, expected_inputs = generate_annotated_text(rng)
        assert parse_inputs(text) == expected_inputs, text
        assert not collect_parse_messages(text).ambiguity_lines, text


def test_correct_derivation_never_causes_invalid_case():
    rng = random.Random(0)
    for _ in range(get_file_count(default=1000)):
        text, expected_inputs = generate_text_with_derivations(rng)
        assert not collect_parse_messages(text).errors, text
        actual_inputs = parse_inputs(text)
        for expected_input in expected_inputs:
            assert expected_input in actual_inputs, text
