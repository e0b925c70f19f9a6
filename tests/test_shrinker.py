"""Tests the shrinking of a failing input."""

from support import parse_cases

from mfjudge.models import CallResult, CaseResult, Verdict
from mfjudge.search import shrinker
from mfjudge.search.generator import generate_cases


def test_shrinking_stops_after_5_seconds(monkeypatch):
    judged_cases = []
    # The fake clock advances by one second for each judged case.
    monkeypatch.setattr(shrinker, "monotonic", lambda: len(judged_cases))

    def judge_case(case):
        judged_cases.append(case)
        return CaseResult(case, Verdict.AC, CallResult())

    failure = CaseResult(next(generate_cases(1)), Verdict.WA, CallResult())
    shrinker.shrink_failure(failure, judge_case)
    assert len(judged_cases) == 6


def test_timeout_without_kill_is_retried_with_doubled_length():
    def judge_case(case):
        call = CallResult(was_killed=len(case.input.U) >= 4)
        return CaseResult(case, Verdict.TLE, call)

    (case,) = parse_cases("[1, 2], [3, 4], 5, 1, 0")
    failures = shrinker.shrink_failure(judge_case(case), judge_case)
    assert len(failures[-1].case.input.U) == 4
