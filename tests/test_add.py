"""Tests the `add` command."""

import pytest
from support import (
    EXAMPLE_ANSWER,
    EXAMPLE_INPUT,
    EXAMPLE_YAML,
    PROJECT_ROOT,
    build_rating_cases,
    get_verdicts,
)


def get_case_names(report):
    return [case["name"] for case in report["cases"]]


@pytest.mark.parametrize(
    ("argv", "stdin"),
    [
        pytest.param([EXAMPLE_INPUT], "", id="assignments"),
        pytest.param([f"Input: {EXAMPLE_INPUT}"], "", id="labeled_input"),
        pytest.param(
            [],
            EXAMPLE_INPUT.replace(", V", "\nV").replace(", r", "\nr") + "\n",
            id="multiple_lines",
        ),
        pytest.param(
            [],
            f"Input: {EXAMPLE_INPUT}\nOutput: {EXAMPLE_ANSWER}",
            id="labeled_input_and_output",
        ),
        pytest.param(
            [], f"{EXAMPLE_INPUT}\nOutput: {EXAMPLE_ANSWER}", id="labeled_output"
        ),
        pytest.param([], EXAMPLE_YAML, id="yaml"),
        pytest.param(["[0.5, 0.3], [0.4, 0.6], 4, 0.01, 0.02"], "", id="positional"),
        pytest.param(
            [f"matrix_factorization_sgd_step({EXAMPLE_INPUT})"], "", id="function_call"
        ),
    ],
)
def test_saves_normalized_yaml(workspace, argv, stdin):
    output = workspace.run_command("add", *argv, "--into", "new", stdin=stdin).stdout
    assert output == (
        "Saved new/case.yaml\n"
        f"  Input:    {EXAMPLE_INPUT}\n"
        f"  Expected: {EXAMPLE_ANSWER}\n"
    )
    assert (workspace.path / "new/case.yaml").read_text() == EXAMPLE_YAML
    assert workspace.list_files() == ["new/case.yaml", "solution.py"]


@pytest.mark.parametrize(
    "responses",
    [
        [EXAMPLE_INPUT],
        [EXAMPLE_INPUT.replace(", r", "\nr")],
        ["U = [0.5,", "0.3], V = [0.4, 0.6]", "r = 4", "lr = 0.01", "reg = 0.02"],
        EXAMPLE_YAML.splitlines()[:-1],
    ],
    ids=["single_line", "pasted_lines", "line_break_in_vector", "yaml"],
)
def test_prompt_reads_until_input_is_complete(workspace, responses):
    output = workspace.run_in_terminal("add", "--into", "new", responses=responses)
    assert EXAMPLE_ANSWER in output


def test_prompt_works_without_readline(workspace):
    workspace.write_file(
        "site/readline.py", "raise ModuleNotFoundError(name='readline')"
    )
    output = workspace.run_in_terminal(
        "add", responses=[EXAMPLE_INPUT], env={"PYTHONPATH": "site"}
    )
    assert EXAMPLE_ANSWER in output


def test_empty_line_ends_prompt(workspace):
    output = workspace.run_in_terminal("add", responses=["U = [1]", ""])
    assert "is missing `V`" in output


def test_saves_every_case_with_name_and_note(workspace):
    named_cases = build_rating_cases(1, 2) + "  note: catches r = 2"
    unnamed_cases = f"Input: {EXAMPLE_INPUT}\n" * 2
    workspace.run_command("add", "--into=new", stdin=named_cases)
    workspace.run_command("add", "--into=new", stdin=unnamed_cases)
    report = workspace.judge_as_json("new")
    assert get_case_names(report) == ["case", "case-2", "r1", "r2"]
    assert "note: catches r = 2" in (workspace.path / "new/r2.yaml").read_text()


def test_does_not_overwrite_existing_file(workspace):
    workspace.write_file("cases/mine.yaml", "original content")
    output = workspace.run_command("add", EXAMPLE_INPUT, "--name", "Mine").stdout
    assert "cases/mine-2.yaml" in output
    assert (workspace.path / "cases/mine.yaml").read_text() == "original content"


@pytest.mark.parametrize(
    "name",
    ["../../up", "/a/b", ".", "a: #'\"\n- r = 1", "\u00e9" * 300],
    ids=["parent_path", "absolute_path", "dot", "yaml_syntax", "long_non_ascii"],
)
def test_name_is_preserved_and_cannot_escape_output_directory(workspace, name):
    workspace.run_command("add", EXAMPLE_INPUT, "--into", "new", "--name", name)
    (case,) = workspace.judge_as_json("new")["cases"]
    assert case["name"] == name
    assert case["verdict"] == "AC"
    assert case["where"].count("/") == 1


def test_non_utf8_name_gives_valid_case(workspace):
    workspace.run_command("add", EXAMPLE_INPUT, "--into", "new", "--name", b"caf\xe9")
    assert get_verdicts(workspace.judge_as_json("new")) == ["AC"]


# Each value has the input text and a substring of the expected error message.
INVALID_INPUTS = {
    "empty": ("", "expected one like U = "),
    "only_comment": ("# hello", "only comments"),
    "no_values": ("hello", "expected one like U = "),
    "zero_lr": (EXAMPLE_INPUT.replace("lr = 0.01", "lr = 0"), "lr > 0"),
    "thousands_separators": (
        "U = [1,000.5], V = [2,000.5], r = 4, lr = 1, reg = 0",
        "thousands",
    ),
    "expression": (
        EXAMPLE_INPUT.replace("[0.5, 0.3]", "[0.1] * 2"),
        "is an expression",
    ),
    "four_values": ("[1, 2], [3, 4], 5, 0.1", "expected 5"),
    "missing_arguments": ("Try r = 5", "is missing `U`"),
    "ill_conditioned": (
        "U = [1e8, 1e8], V = [1e8, -1e8], r = 5, lr = 0.1, reg = 0",
        "ill-conditioned",
    ),
    "decimal_commas": (
        "U = [0,5, 0,3], V = [0,4, 0,6], r = 4, lr = 1, reg = 0",
        "decimal commas",
    ),
    "wrong_expected_values": (
        f"Input: {EXAMPLE_INPUT}\nOutput: [[1, 1], [1, 1]]",
        "the reference answer is",
    ),
    "invalid_second_case": (
        f"Input: {EXAMPLE_INPUT}\n---\nInput: U = [1]",
        "line 3: the input is missing",
    ),
}


@pytest.mark.parametrize(
    ("input_text", "expected_message"), INVALID_INPUTS.values(), ids=INVALID_INPUTS
)
def test_invalid_input_writes_nothing(workspace, input_text, expected_message):
    completed_process = workspace.run_command("add", input_text)
    assert completed_process.returncode == 2
    assert expected_message in completed_process.stderr
    assert [path.name for path in workspace.path.iterdir()] == ["solution.py"]


def test_added_cases_are_merged_with_bundled_cases(workspace):
    bundled_names = get_case_names(workspace.judge_as_json())
    input_text = "U = [7], V = [7], r = 7, lr = 7, reg = 7"
    workspace.run_command("add", input_text, "--name=own")
    assert workspace.list_files() == ["cases/own.yaml", "solution.py"]

    # The user's copy of a bundled case replaces the original.
    bundled_case_text = (PROJECT_ROOT / "cases/01-example-1.yaml").read_text()
    workspace.write_file("cases/x/copy.yaml", bundled_case_text)
    report = workspace.judge_as_json()
    assert get_case_names(report) == ["own", *bundled_names]
    assert report["cases"][1]["where"] == "cases/x/copy.yaml:1"
    bundled_report = workspace.judge_as_json(PROJECT_ROOT / "cases")
    assert report["notes"] == bundled_report["notes"]


def test_added_float_case_does_not_replace_bundled_int_case(workspace):
    workspace.run_command("add", "U = [1.0, 0.0], V = [0, 1], r = 5, lr = 0.1, reg = 0")
    assert "example-1" in get_case_names(workspace.judge_as_json())


def test_tie_is_rounded_away_from_zero(workspace):
    input_text = "U = [0.00025], V = [-0.00045], r = 0, lr = 1e-30, reg = 0"
    output = workspace.run_command("add", input_text).stdout
    assert "Expected: [[0.0003], [-0.0005]]" in output
