"""The sample texts and helpers that the tests of `mfjudge.cases` share."""

from typing import NamedTuple

from support import (
    CORRECT_SOLUTION,
    EXAMPLE_ANSWER,
    EXAMPLE_INPUT,
    EXAMPLE_YAML,
    ParseMessages,
    Workspace,
    parse_cases,
)

from mfjudge.problem import Input

# These are further notations of the statement's second example.
EXAMPLE_ARGUMENTS = Input(U=[0.5, 0.3], V=[0.4, 0.6], r=4, lr=0.01, reg=0.02)
EXAMPLE_MAPPING = "{U: [0.5, 0.3], V: [0.4, 0.6], r: 4, lr: 0.01, reg: 0.02}"
EXAMPLE_ROW = "[0.5, 0.3], [0.4, 0.6], 4, 0.01, 0.02"
PASTED_EXAMPLE = f"Input: {EXAMPLE_INPUT}\n\nOutput: {EXAMPLE_ANSWER}\n\n"

WRONG_ANSWER = "[[9.0, 9.0], [9.0, 9.0]]"
OTHER_INPUT = "U = [1, 0], V = [0, 1], r = 5, lr = 0.1, reg = 0"
OTHER_ANSWER = "[[1.0, 0.5], [0.5, 1.0]]"
# This differs from the example in V and r.
MODIFIED_EXAMPLE_INPUT = EXAMPLE_INPUT.replace("4", "5")

NO_MESSAGES = ParseMessages(errors=[], ignored_keys=[], ambiguity_lines=[])


class JudgedFile(NamedTuple):
    path: str
    content: str | bytes
    reported_cases: list[dict]  # These are the file's entries in the JSON report.


def replace_once(text, old, new):
    """Replace the first `old` in `text`, and fail if there is none."""
    assert old in text, f"{old!r} is not in {text!r}"
    return text.replace(old, new, 1)


def edit_example_yaml(old, new):
    return replace_once(EXAMPLE_YAML, old, new)


def build_ambiguity_messages(line):
    """Return the messages of a file that has only one ambiguity, at `line`."""
    return NO_MESSAGES._replace(ambiguity_lines=[line])


def judge_files(tmp_path_factory, contents_by_id):
    """Write each content to its own case file, and return a JudgedFile for each ID.

    All files are judged by one command, which is much faster than a command per file.
    """
    workspace = Workspace(tmp_path_factory.mktemp("judged_files"))
    workspace.write_file("solution.py", CORRECT_SOLUTION)
    files_by_id = {
        file_id: JudgedFile(f"cases/{index}.yaml", content, reported_cases=[])
        for index, (file_id, content) in enumerate(contents_by_id.items())
    }
    for file in files_by_id.values():
        workspace.write_file(file.path, file.content)
    files_by_path = {file.path: file for file in files_by_id.values()}
    for case in workspace.judge_as_json("cases")["cases"]:
        path, _, _ = case["where"].rpartition(":")
        files_by_path[path].reported_cases.append(case)
    return files_by_id


def judge_invalid_files(tmp_path_factory, invalid_files):
    """Call `judge_files` for a mapping of IDs to (content, line, expected_message)."""
    contents_by_id = {
        file_id: content for file_id, (content, _, _) in invalid_files.items()
    }
    return judge_files(tmp_path_factory, contents_by_id)


def assert_contains_example(file):
    """Assert that the JudgedFile `file` has only the example, which was accepted."""
    verdicts = [case["verdict"] for case in file.reported_cases]
    assert verdicts == ["AC"], file.reported_cases
    (case,) = parse_cases(file.content)
    assert case.input == EXAMPLE_ARGUMENTS, case.input


def assert_contains_invalid_case(file, line, expected_message):
    """Assert that the JudgedFile `file` has only one case, with an error at `line`."""
    (case,) = file.reported_cases
    assert case["verdict"] == "BAD", case
    message = case["message"]
    assert message.startswith(f"{file.path}:{line}: "), f"{message!r} lacks line {line}"
    assert expected_message in message, f"{message!r} lacks {expected_message!r}"
