"""Calls a wrong solution on additional inputs, to measure what it computes."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from time import monotonic
from typing import NamedTuple

from mfjudge.execution.supervisor import Supervisor
from mfjudge.models import Case, CaseResult
from mfjudge.problem import Input, compute_reference_answer
from mfjudge.search.generator import SHORT_LENGTH_RANGES, generate_cases

VALIDATION_INPUT_COUNT = 60
INTEGRAL_FLOAT_INPUT = Input([3.0, -7.0], [5.0, 2.0], 4.5, 0.013, 0.07)
# Each pair is (k, scale of lr). A small lr exposes the terms that lack that factor.
PROBE_SHAPES = [(2, 1), (3, 1), (3, 1), (4, 0.01), (2, 0.0001)] * 6


class Sample(NamedTuple):
    """A case, and the values that the solution returned for it."""

    case: Case
    values: Sequence[float]


class SampleSet(NamedTuple):
    probes: list[Sample]  # A formula is fitted to these, and checked on the others.
    judged: list[Sample]  # These are the cases of the run.
    validation: list[Sample]  # INTEGRAL_FLOAT_INPUT, then inputs of all magnitudes.

    @property
    def all_samples(self) -> list[Sample]:
        return self.probes + self.judged + self.validation


def collect_samples(
    results: list[CaseResult], supervisor: Supervisor, timeout_seconds: float
) -> SampleSet | None:
    """Run the probes and the validation inputs, and combine them with `results`.

    Return None after the timeout, if a call is killed, or if a probe returns no values.
    """
    probes = _generate_probes()
    random_cases = generate_cases(0, SHORT_LENGTH_RANGES)
    validation_cases = [
        _build_case(INTEGRAL_FLOAT_INPUT),
        *islice(random_cases, VALIDATION_INPUT_COUNT - 1),
    ]
    deadline = monotonic() + timeout_seconds
    samples: list[Sample] = []
    for case, call in supervisor.run_cases(probes + validation_cases):
        if call.was_killed or monotonic() > deadline:
            return None
        if call.values:
            samples.append(Sample(case, call.values))
        elif len(samples) < len(probes):
            return None
    judged = [
        Sample(result.case, result.call.values)
        for result in results
        if result.call.values
    ]
    return SampleSet(samples[: len(probes)], judged, samples[len(probes) :])


def _generate_probes() -> list[Case]:
    """Return fixed inputs on which all terms differ, and no term dominates the rest."""
    random = Random(0).random

    def draw_magnitude() -> float:
        return round(20 ** random(), 9)

    def draw_signed() -> float:
        return draw_magnitude() if random() < 0.6 else -draw_magnitude()

    probes = []
    for k, lr_scale in PROBE_SHAPES:
        arguments = Input(
            U=[draw_signed() for _ in range(k)],
            V=[draw_signed() for _ in range(k)],
            r=4 * draw_signed(),
            lr=draw_magnitude() * lr_scale,
            reg=draw_magnitude(),
        )
        probes.append(_build_case(arguments))
    return probes


def _build_case(arguments: Input) -> Case:
    """Return an unnamed case for `arguments`, with its reference answer."""
    return Case(arguments, compute_reference_answer(arguments))
