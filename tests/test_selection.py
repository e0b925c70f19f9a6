"""Tests the selection of cases with `-k`."""

import pytest
from support import EXAMPLE_INPUT, build_rating_cases, get_verdicts


@pytest.mark.parametrize(
    ("keywords", "expected_names"),
    [
        pytest.param(["r1"], ["r1"], id="exact name takes precedence"),
        pytest.param(["1"], ["r1", "r12"], id="substring"),
        pytest.param(["r3", "r1"], ["r1", "BIG r3"], id="union in file order"),
        pytest.param(["Bi"], ["BIG r3"], id="case-insensitive"),
        pytest.param(["cases/case.yaml:4"], ["r12"], id="location"),
    ],
)
def test_keywords_select_matching_cases(workspace, keywords, expected_names):
    text = build_rating_cases(1, 12, 3).replace("r3", "BIG r3")
    options = [f"-k{keyword}" for keyword in keywords]
    report = workspace.judge_as_json(*options, cases=text)
    assert [case["name"] for case in report["cases"]] == expected_names


def test_keyword_matches_part_of_file_name(workspace):
    workspace.write_file("cases/My Ratings.yaml", build_rating_cases(1, 2))
    report = workspace.judge_as_json("-k", "ratings", cases=build_rating_cases(3))
    assert get_verdicts(report) == ["AC", "AC"]


@pytest.mark.parametrize(
    ("keyword", "expected_names"),
    [
        pytest.param("cases/a.yaml", ["r1", "r2"], id="relative path"),
        pytest.param("./cases/a.yaml", ["r1", "r2"], id="dot prefix"),
        pytest.param("~/cases/a.yaml", ["r1", "r2"], id="home prefix"),
        pytest.param("A.yaml", ["r1", "r2", "r4"], id="name in two directories"),
        pytest.param("sub/a.yaml", ["r4"], id="path suffix"),
        pytest.param("02-example-2.yaml", ["example-2"], id="bundled name"),
        pytest.param("cases/02-example-2.yaml", ["example-2"], id="bundled path"),
        pytest.param(".yaml", [], id="extension"),
        pytest.param("yam", [], id="part of extension"),
        pytest.param("2.yaml", [], id="end of name"),
    ],
)
def test_path_or_complete_file_name_selects_file(workspace, keyword, expected_names):
    workspace.write_file("cases/a.yaml", build_rating_cases(1, 2))
    workspace.write_file("cases/extra.yaml", build_rating_cases(3))
    workspace.write_file("cases/sub/a.yaml", build_rating_cases(4))
    report = workspace.judge_as_json("-k", keyword, env={"HOME": str(workspace.path)})
    assert [case["name"] for case in report["cases"]] == expected_names


def test_run_accepts_path_printed_by_add(workspace):
    add_output = workspace.run_command("add", EXAMPLE_INPUT, "--name=own").stdout
    case_path = add_output.split()[1]
    run_output = workspace.run_command("run", "-k", case_path).stdout
    assert run_output.startswith("Running solution.py on own")


def test_unparsable_file_is_selected_only_if_it_contains_keyword(workspace):
    workspace.write_file("cases/other.yaml", "name: r2\n[")
    r1_report = workspace.judge_as_json("-k", "R1", cases=build_rating_cases(1, 2))
    assert get_verdicts(r1_report) == ["AC"]
    r2_report = workspace.judge_as_json("cases", "-k", "r2")
    assert get_verdicts(r2_report) == ["AC", "BAD"]


@pytest.mark.parametrize(
    ("keyword", "expected_names"),
    [
        ("cases/extra/", ["r1", "r2"]),
        ("./cases/extra", ["r1", "r2"]),
        ("~/cases/extra/nested", ["r2"]),
        ("cases/ext", []),
    ],
)
def test_directory_selects_its_cases(workspace, keyword, expected_names):
    workspace.write_file("cases/extra/a.yaml", build_rating_cases(1))
    workspace.write_file("cases/extra/nested/a.yaml", build_rating_cases(2))
    workspace.write_file("cases/extras/a.yaml", build_rating_cases(3))
    report = workspace.judge_as_json("-k", keyword, env={"HOME": str(workspace.path)})
    assert [case["name"] for case in report["cases"]] == expected_names


@pytest.mark.parametrize(
    ("keyword", "expected_ending"),
    [
        ("exmple-2", "did you mean `example-2`?"),
        ("TRUE_TIE", "did you mean `true-tie`?"),
        ("qqqq", "matches `qqqq`"),
    ],
)
def test_misspelled_keyword_gets_closest_name(workspace, keyword, expected_ending):
    assert workspace.judge_as_json("-k", keyword)["message"].endswith(expected_ending)
