"""Tests which files under a path are read as case files, and in which order."""

import os

import pytest
from support import (
    EXAMPLE_YAML,
    get_verdicts,
)


def test_case_files_are_found_in_natural_order(workspace):
    case_file_names = ["2.yml", "10.YAML", "a.yaml", "B/1.yaml", "c.yaml"]
    skipped_file_names = [
        ".hidden.yaml",
        ".git/a.yaml",
        *(f"a.yaml{suffix}" for suffix in ("~", ".bak", ".orig", ".swp", ".tmp")),
        "#a.yaml#",
        "d.yaml.txt",
        "README.md",
    ]
    for name in case_file_names + skipped_file_names:
        workspace.write_file(f"cases/{name}", EXAMPLE_YAML)
    (workspace.path / "cases/B/loop").symlink_to("..")

    report = workspace.judge_as_json("cases")
    locations = [case["where"] for case in report["cases"]]
    assert locations == [f"cases/{name}:1" for name in case_file_names]
    assert report["notes"] == [
        "cases/d.yaml.txt was skipped, because its suffix is not .yaml or .yml."
    ]


@pytest.mark.parametrize(
    "create_entry",
    [
        pytest.param(os.mkfifo, id="fifo"),
        pytest.param(lambda path: path.symlink_to("gone"), id="dangling symlink"),
        pytest.param(lambda path: path.symlink_to("a.yaml"), id="symlink loop"),
    ],
)
def test_unreadable_entry_is_one_invalid_case(workspace, create_entry):
    workspace.write_file("cases/b.yaml", EXAMPLE_YAML)
    create_entry(workspace.path / "cases/a.yaml")
    assert get_verdicts(workspace.judge_as_json("cases")) == ["BAD", "AC"]


def test_pipe_is_read_if_passed_as_path(workspace):
    completed_process = workspace.run_command("/dev/stdin", stdin=EXAMPLE_YAML)
    assert "Accepted" in completed_process.stdout
