"""Prints the result of a run as one JSON object."""

import json
from math import isfinite

from mfjudge.models import CaseResult, InvalidCase, RunResult, Verdict
from mfjudge.notation import split_vectors
from mfjudge.report import messages, terminal

type JsonObject = dict[str, object]


def print_report(run: RunResult) -> None:
    """Print the verdict, diagnosis, warnings and cases of `run` as one line of JSON."""
    cases = [_serialize_result(result) for result in run.results]
    load_result = run.load_result
    if load_result.has_failed:  # One entry replaces those of the cases that got CE.
        load_entry = _build_case_entry(
            name=run.solution.path,
            verdict=Verdict.CE,
            message=messages.format_load_message(load_result),
            time_ms=load_result.time_ms,
            captured_output=load_result.captured_output,
        )
        cases.insert(0, load_entry)
    formula = run.diagnosis.formula if run.diagnosis else None
    report = {
        "verdict": run.verdict.name,
        "formula": formula._asdict() if formula else None,
        "hint": run.diagnosis.hint if run.diagnosis else None,
        "notes": messages.list_warnings(run)
        + messages.list_unjudged_code_warnings(run),
        "solution": run.solution.path,
        "paths": run.collection.paths,
        "load_output": load_result.captured_output,
        "cases": cases,
    }
    terminal.write_line(json.dumps(report))


def print_error(message: str) -> None:
    """Print the JSON object of a command that failed before it could report a run."""
    terminal.write_line(json.dumps({"verdict": "BAD", "message": message, "cases": []}))


def _serialize_result(result: CaseResult | InvalidCase) -> JsonObject:
    """Return the entry of one case. A failure includes the input and both results."""
    if isinstance(result, InvalidCase):
        return _build_case_entry(
            name=result.name,
            verdict=result.verdict,
            message=str(result),
            location=str(result.location),
        )
    case, call = result.case, result.call
    entry = _build_case_entry(
        name=case.name,
        verdict=result.verdict,
        message=messages.format_case_message(result),
        location=str(case.location),
        time_ms=call.time_ms,
        captured_output=call.captured_output,
    )
    if result.verdict >= Verdict.PE:
        indices = range(2 * len(case.input.U))
        expected = [messages.get_expected_value(case, index) for index in indices]
        # JSON has no literal for NaN or infinity.
        actual = [value if isfinite(value) else repr(value) for value in call.values]
        entry["input"] = case.input._asdict()
        entry["expected"] = split_vectors(expected)
        entry["got"] = (
            split_vectors(actual) if actual else call.return_value_repr or None
        )
    return entry


def _build_case_entry(
    *,
    name: str,
    verdict: Verdict,
    message: str,
    location: str = "",
    time_ms: float | None = None,
    captured_output: str = "",
) -> JsonObject:
    """Return the keys that every element of the report's `cases` list has."""
    return {
        "name": name,
        "verdict": verdict.name,
        "time_ms": None if time_ms is None else round(time_ms, 4),
        "message": message,
        "where": location,
        "output": captured_output,
    }
