"""Tests how `CaseCollector` iterates over cases and names them."""

import pytest
from case_file_support import EXAMPLE_ARGUMENTS
from support import EXAMPLE_INPUT, EXAMPLE_YAML, build_rating_cases, get_verdicts

from mfjudge.cases.collector import CaseCollector


def test_invalid_case_does_not_affect_other_cases(workspace):
    documents = [
        build_rating_cases(1) + "- {name: odd, r: 1}\n" + build_rating_cases(2),
        EXAMPLE_YAML,
        "[\n",  # A syntax error makes the remainder of the file one invalid case.
        EXAMPLE_YAML,
    ]
    report = workspace.judge_as_json(cases="---\n".join(documents))
    assert get_verdicts(report) == ["AC", "BAD", "AC", "AC", "BAD"]
    names = [case["name"] for case in report["cases"]]
    assert names == ["r1", "odd", "r2", "case #4", "case"]


@pytest.mark.parametrize("keywords", [[], ["a", "b"]], ids=["all cases", "keywords"])
def test_collector_from_paths_is_single_use(workspace, keywords):
    workspace.write_file("cases/a.yaml", f"points: 1\n{EXAMPLE_YAML}")
    workspace.write_file("cases/b.yaml", f"{EXAMPLE_INPUT}\nlr *= 10")
    workspace.write_file("cases/c.yaml", "# to do")
    collector = CaseCollector.from_paths([str(workspace.path / "cases")], keywords)

    assert [case.name for case in collector] == ["a", "b"]
    collection = collector.get_info()
    assert collection.name_counts == {"a": 1, "b": 1}
    assert list(collection.ignored_keys) == ["points"]
    assert len(collection.ambiguities) == 1
    assert len(collection.file_warnings) == 1

    assert list(collector) == []
    assert collector.get_info() == collection


def test_collector_from_text_is_single_use():
    collector = CaseCollector.from_text(f"points: 1\n{EXAMPLE_YAML}".encode())
    assert [case.input for case in collector] == [EXAMPLE_ARGUMENTS]
    assert list(collector) == []
    assert list(collector.get_info().ignored_keys) == ["points"]
