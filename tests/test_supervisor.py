"""Tests how the supervisor retries a call, and when it skips the remaining cases."""

import pytest
from support import EXAMPLE_YAML, build_rating_cases, build_solution, get_verdicts


@pytest.mark.parametrize(
    ("faulty_statement", "time_limit_ms", "expected_verdict"),
    [("time.sleep(60)", 1, "TLE"), ("print('x' * 9 * 2**20)", 9000, "OLE")],
)
def test_cases_after_three_kills_are_skipped_but_validated(
    workspace, faulty_statement, time_limit_ms, expected_verdict
):
    report = workspace.judge_as_json(
        f"--time-limit={time_limit_ms}",
        source=build_solution(statements=faulty_statement),
        cases=build_rating_cases(1, 2, 3, 4) + "- oops",
    )
    assert get_verdicts(report) == [expected_verdict] * 3 + ["SKIP", "BAD"]


@pytest.mark.parametrize("sleep_seconds", [0.35, 60], ids=["returns-late", "killed"])
def test_timeout_is_retried(workspace, sleep_seconds):
    sleep_in_first_worker = (
        "if not os.path.exists('called'):\n"
        f"    open('called', 'w'); time.sleep({sleep_seconds})"
    )
    source = build_solution(statements=sleep_in_first_worker)
    report = workspace.judge_as_json(source=source, cases=EXAMPLE_YAML)
    assert report["verdict"] == "AC"


@pytest.mark.parametrize("sleep_condition", ["len(calls) > 1", "len(calls) == 4"])
def test_retry_detects_slowdown_after_earlier_calls(workspace, sleep_condition):
    source = build_solution(
        preamble="calls = []",
        statements=f"calls.append(1)\nif {sleep_condition}: time.sleep(0.06)",
    )
    cases = build_rating_cases(1, 2, 3, 4)
    report = workspace.judge_as_json("--time-limit=50", source=source, cases=cases)
    first_verdict, _, _, last_verdict = get_verdicts(report)
    assert first_verdict == "AC"
    assert last_verdict == "TLE"


@pytest.mark.parametrize(
    ("call_count", "expected_verdict"), [(1000, "TLE"), (1001, "AC")]
)
def test_retry_replays_at_most_1000_calls(workspace, call_count, expected_verdict):
    source = build_solution(
        preamble="calls = []",
        statements=f"calls.append(1)\nif len(calls) == {call_count}: time.sleep(0.11)",
    )
    cases = build_rating_cases(1) * call_count
    report = workspace.judge_as_json("--time-limit=100", source=source, cases=cases)
    assert report["verdict"] == expected_verdict


def test_failed_retry_disables_further_retries(workspace):
    source = build_solution(
        statements="open('ratings.log', 'a').write(str(r)); time.sleep(0.02)"
    )
    cases = build_rating_cases(1, 2)
    workspace.judge_as_json("--time-limit=10", source=source, cases=cases)
    called_ratings = (workspace.path / "ratings.log").read_text()
    # The first worker may have started the second case before it was replaced.
    assert called_ratings in ("112", "1212")
