"""Tests the documented limits and the order of the verdicts."""

from mfjudge.models import Limits, Verdict


def test_default_time_limit_is_300_ms():
    assert Limits().time_ms == 300


def test_kill_timeout_adds_200_ms_grace_period():
    assert Limits().kill_timeout_ms == 500
    assert Limits(time_ms=50).kill_timeout_ms == 250


def test_verdicts_are_ordered_by_severity():
    names = [verdict.name for verdict in sorted(Verdict, reverse=True)]
    assert names == ["BAD", "CE", "RE", "MLE", "OLE", "TLE", "WA", "PE", "SKIP", "AC"]
