"""Tests the structure, keys, anchors and syntax errors of YAML case files."""

import pytest
import yaml
from case_file_support import (
    EXAMPLE_MAPPING,
    assert_contains_example,
    assert_contains_invalid_case,
    edit_example_yaml,
    judge_files,
    judge_invalid_files,
    replace_once,
)
from support import (
    EXAMPLE_ANSWER,
    EXAMPLE_INPUT,
    EXAMPLE_YAML,
    ParseMessages,
    build_rating_cases,
    collect_parse_messages,
    get_verdicts,
    parse_cases,
)

from mfjudge.cases.yaml_format import composer

MAPPING_WITH_R_6 = replace_once(EXAMPLE_MAPPING, "r: 4", "r: 6")
MAPPING_WITH_UPPERCASE_R_9 = replace_once(EXAMPLE_MAPPING, "r: 4", "R: 9")
INPUT_WITH_ESCAPED_SPACE = replace_once(EXAMPLE_INPUT, "r = 4", r"r\x20= 4")
# Each line doubles the expanded size, as in the "billion laughs" document.
EXPONENTIAL_ALIASES = "- &a0 [1, 1]\n" + "".join(
    f"- &a{index + 1} [*a{index}, *a{index}]\n" for index in range(99)
)
LONG_MERGE_CHAIN = "a: &a0 {}\n" + "".join(
    f"a: &a{index + 1} {{<<: *a{index}}}\n" for index in range(1100)
)

# Each of these files contains exactly the example.
VALID_FILES = {
    "swapped letter case": EXAMPLE_YAML.swapcase(),
    "block list": edit_example_yaml(" [0.5, 0.3]", "\n    - 0.5\n    - 0.3"),
    "json": (
        '{"input":{"U":[0.5,0.3],"V":[0.4,0.6],"r":4,"lr":1e-2,"reg":0.02},\n'
        f'\t"expected":{EXAMPLE_ANSWER}}}'
    ),
    "json export": f'[{{"id": "a", "inputs": {EXAMPLE_MAPPING}, "isPublic": true}}]',
    "empty documents": f"---\n{EXAMPLE_YAML}---\n",
    "merge key": (
        f"input: {{<<: [{{r: 4}}, {MAPPING_WITH_UPPERCASE_R_9}]}}\n"
        f"output: {EXAMPLE_ANSWER}"
    ),
    "nested groups": f"a:\n  b:\n    - c:\n        input: {EXAMPLE_MAPPING}",
    "defaults with case list": f"all: &all {EXAMPLE_MAPPING}\ncases:\n  - input: *all",
    "defaults with keyed case": (
        "d: &d {r: 4, lr: 0.01, reg: 0.02}\na: {<<: *d, U: [0.5, 0.3], V: [0.4, 0.6]}"
    ),
    "inputs key": edit_example_yaml("input", "inputs"),
    "top-level arguments": EXAMPLE_YAML.replace("input:\n", "").replace("  ", ""),
    "positional input": "input: [[0.5, 0.3], [0.4, 0.6], 4, 0.01, 0.02]",
    "string fields": f'input: "{EXAMPLE_INPUT}"\nexpected_output: "{EXAMPLE_ANSWER}"',
    "escapes in string": (
        f'input: "{INPUT_WITH_ESCAPED_SPACE}\\nOutput:\\\n  \\ {EXAMPLE_ANSWER}"'
    ),
    "case list under any key": f"suite: mine\nanything:\n  - input: {EXAMPLE_MAPPING}",
    "case list under inputs": f"inputs:\n  - {EXAMPLE_MAPPING}",
    "folded explanation": f"explanation: >\n  e = 3, and\n  Note: so\n{EXAMPLE_YAML}",
    "keys after explanation": f"# e = 3\nexplanation: e\nid: 1\n{EXAMPLE_YAML}",
}

# Each value is the content, the line of the error, and a part of its message.
SCHEMA_ERRORS = {
    "misspelled input": (
        f"a:\n  inptu: 1\n  Expected: {EXAMPLE_ANSWER}",
        2,
        "did you mean `input`",
    ),
    "misspelled expected after explanation": (
        f"input: {EXAMPLE_MAPPING}\nexplanation: e = 3\nexpcted: 1",
        3,
        "did you mean `expected`",
    ),
    "misspelled expected after string input": (
        f"input: {EXAMPLE_INPUT}\nexpcted: {EXAMPLE_ANSWER}",
        2,
        "did you mean `expected`",
    ),
    "misspelled argument": (edit_example_yaml("reg", "regg"), 6, "did you mean `reg`"),
    "unknown argument": (
        edit_example_yaml("r: 4", "r: 4\n  k: 2"),
        5,
        "unknown key `k`",
    ),
    "duplicate argument": (
        edit_example_yaml("r: 4", "r: 4\n  R: 5"),
        5,
        "duplicate key `R`",
    ),
    "missing document separator": (
        EXAMPLE_YAML * 2,
        8,
        "put a `---` line between cases",
    ),
    "four positional values": ("input: [[1], [1], 1, 1]", 1, "expected 5"),
    "argument outside input": (
        edit_example_yaml("  reg", "reg"),
        6,
        "must be nested in `input`",
    ),
    "expected inside input": (
        edit_example_yaml("expected", "  expected"),
        7,
        "must not be nested in `input`",
    ),
    "python object": (
        edit_example_yaml("r: 4", "r: !!python/object/apply:f [4]"),
        4,
        ".tolist()",
    ),
}
SYNTAX_ERRORS = {
    "tabs on all lines": (EXAMPLE_YAML.replace("  ", "\t"), 2, "spaces, not tabs"),
    "tab on one line": (edit_example_yaml("  V", "\tV"), 3, "spaces, not tabs"),
    "no space after first key": (
        edit_example_yaml("U: ", "U:"),
        2,
        "add a space after the colon",
    ),
    "no space after last key": (
        edit_example_yaml("reg: ", "reg:"),
        6,
        "add a space after the colon",
    ),
    "no space in flow mapping": (
        "input: " + replace_once(EXAMPLE_MAPPING, "r: 4", "r:4"),
        1,
        "add a space after the colon",
    ),
    "unclosed bracket": (edit_example_yaml("0.3]", "0.3"), 3, "starting at line 2"),
    "control character": (edit_example_yaml("r: 4", "r: \x07"), 4, "control character"),
    "surrogate in tag": (edit_example_yaml("r: 4", "r: !%ed%a0%80 4"), 4, "tag"),
    "overlong utf-8 in tag": (edit_example_yaml("r: 4", "r: !<%c0%80> 4"), 4, "tag"),
    "out-of-range code point in tag": (
        edit_example_yaml("U: ", "U:\n    !%f4%90%80%80 "),
        3,
        "tag",
    ),
    "surrogate in tag directive": (f"%TAG ! %ed%a0%80\n---\n{EXAMPLE_YAML}", 1, "tag"),
    "reserved character": (
        f"name: @home\n{EXAMPLE_YAML}",
        1,
        "quotes around text that starts with @",
    ),
}
LIMIT_ERRORS = {
    "maximum depth": ("a: " + "[" * 19 + "]" * 19, 1, "`input` is missing"),
    "above maximum depth": ("a: " + "[" * 20 + "]" * 20, 1, "limit of 20 levels"),
    "deep flow lists": ("[" * 200_000, 1, "limit of 20 levels"),
    "deep block lists": ("- " * 200_000, 1, "limit of 20 levels"),
    "long merge chain": (LONG_MERGE_CHAIN, 1, "nesting exceeds the limit"),
    "merge cycle": ("input: &a {<<: *a}", 1, "cycle"),
    "exponential aliases": (EXPONENTIAL_ALIASES, 20, "limit of 16 MiB"),
}
INVALID_FILES = SCHEMA_ERRORS | SYNTAX_ERRORS | LIMIT_ERRORS


@pytest.fixture(scope="module")
def judged_valid_files(tmp_path_factory):
    return judge_files(tmp_path_factory, VALID_FILES)


@pytest.mark.parametrize("file_id", VALID_FILES)
def test_yaml_variant_is_parsed(judged_valid_files, file_id):
    assert_contains_example(judged_valid_files[file_id])


@pytest.fixture(scope="module")
def judged_invalid_files(tmp_path_factory):
    return judge_invalid_files(tmp_path_factory, INVALID_FILES)


@pytest.mark.parametrize("file_id", INVALID_FILES)
def test_invalid_yaml_reports_line_and_reason(judged_invalid_files, file_id):
    _, line, expected_message = INVALID_FILES[file_id]
    assert_contains_invalid_case(judged_invalid_files[file_id], line, expected_message)


@pytest.mark.parametrize("loader_name", ["CBaseLoader", "BaseLoader"])
@pytest.mark.parametrize(
    "note",
    [r"C:\Users\me", r"\UFFFFFFFF", r"a\d", "C:\\temp\\"],
    ids=["windows path", "out-of-range code point", "unknown escape", "escaped quote"],
)
def test_invalid_escape_is_reported_by_both_loaders(monkeypatch, loader_name, note):
    loader = getattr(yaml, loader_name, yaml.BaseLoader)
    monkeypatch.setattr(composer, "EventParser", loader)
    (case,) = parse_cases(f'name: a\nnote: "{note}"\n{EXAMPLE_YAML}')
    assert case.location.line == 2
    assert "backslash" in case.error_message


def test_unknown_keys_are_ignored_and_reported_once(workspace):
    text = (
        f"points: 1\n{EXAMPLE_YAML}"
        "---\n"
        f"number: 2\npoints: 1\ndescription: d\n{EXAMPLE_YAML}explanation: e"
    )
    report = workspace.judge_as_json(cases=text)
    assert get_verdicts(report) == ["AC", "AC"]
    assert report["notes"] == [
        "Unknown keys were ignored: `points` (cases/case.yaml:1), `number` "
        "(cases/case.yaml:10). A case is read from the keys `input` and `expected`."
    ]
    _, second_case = parse_cases(text)
    assert second_case.note == "d"


def test_input_under_unknown_keys_causes_only_warning():
    text = f"Input: {EXAMPLE_INPUT}\nuser: [1]\nitem: [2]\nstars: 3\nrate: 1\nl2: 0"
    assert collect_parse_messages(text) == ParseMessages(
        errors=[],
        ignored_keys=["user", "item", "stars", "rate", "l2"],
        ambiguity_lines=[],
    )


@pytest.mark.parametrize(
    ("text", "expected_names"),
    [
        pytest.param(
            f"one:\n  input: {EXAMPLE_MAPPING}\nmore:\n  two: {EXAMPLE_MAPPING}",
            ["one", "two"],
            id="innermost key",
        ),
        pytest.param(
            f"example:\n  input: {EXAMPLE_MAPPING}\nother:\n  input: {EXAMPLE_MAPPING}",
            ["example", "other"],
            id="example as ordinary key",
        ),
        pytest.param(EXAMPLE_YAML, ["case"], id="no key"),
        pytest.param(
            f"key:\n  name: own\n  input: {EXAMPLE_MAPPING}",
            ["own"],
            id="name overrides key",
        ),
        pytest.param(
            f"Test 1:\n  Input: {EXAMPLE_INPUT}\nTest 2:\n  Input: {EXAMPLE_INPUT}",
            ["case #1", "case #2"],
            id="test headings",
        ),
        pytest.param(
            f"Example 1:\n  input: {EXAMPLE_MAPPING}\n"
            f"Example 2:\n  input: {EXAMPLE_MAPPING}",
            ["case #1", "case #2"],
            id="example headings",
        ),
    ],
)
def test_parent_key_names_case_unless_it_is_heading(text, expected_names):
    assert [case.name for case in parse_cases(text)] == expected_names


def test_merge_key_allows_overriding_argument(workspace):
    text = replace_once(build_rating_cases(5), "input:", "input: &base")
    text += "- {input: {<<: *base, R: 010}, expected: [[1, 1], [1, 1]]}"
    assert get_verdicts(workspace.judge_as_json(cases=text)) == ["AC", "AC"]


@pytest.mark.parametrize(
    ("text", "expected_ratings"),
    [
        pytest.param(
            f"one: &a {EXAMPLE_MAPPING}\ncases:\n  - {MAPPING_WITH_R_6}",
            [4, 6],
            id="unused anchor",
        ),
        pytest.param(
            f"one: &a {EXAMPLE_MAPPING}\ncases:\n  - {{<<: *a, r: 6}}",
            [6],
            id="alias in sibling list",
        ),
        pytest.param(
            f"one: &a {EXAMPLE_MAPPING}\ncases: [{EXAMPLE_MAPPING}]\n"
            "---\n{<<: *a, r: 6}",
            [4, 6],
            id="alias in next document",
        ),
        pytest.param(
            f"first: &a {EXAMPLE_MAPPING}\nsecond: {{<<: *a, r: 6}}",
            [4, 6],
            id="no list",
        ),
    ],
)
def test_anchored_case_is_defaults_only_if_aliased_next_to_list(text, expected_ratings):
    assert [case.input.r for case in parse_cases(text)] == expected_ratings


def test_case_with_k_100000_is_accepted(workspace):
    ones = [1] * 100_000
    text = f"input: {{U: &v {ones}, V: *v, r: 1e5, lr: 1, reg: 0}}\nexpected: [*v, *v]"
    report = workspace.judge_as_json("--time-limit=9000", cases=text)
    assert get_verdicts(report) == ["AC"]
