"""The parsed command line: one type of options for each kind of command."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from mfjudge.models import Limits, RunResult

type JudgeCommandName = Literal["judge", "watch", "copy"]


class JudgeOptions(NamedTuple):
    command_name: JudgeCommandName
    solution_path: str  # An empty path selects the default, here and below.
    case_paths: list[str]
    keywords: list[str]
    limits: Limits
    prints_json: bool


class NewOptions(NamedTuple):
    solution_path: str


class RunOptions(NamedTuple):
    solution_path: str
    input_text: str
    case_paths: list[str]
    keywords: list[str]


class AddOptions(NamedTuple):
    input_text: str
    case_name: str
    output_directory: str


class StressOptions(NamedTuple):
    solution_path: str
    limits: Limits
    seed: int
    duration_seconds: float | None  # None selects a fixed number of inputs.
    output_directory: str


type Options = JudgeOptions | NewOptions | RunOptions | AddOptions | StressOptions
type JudgeFunction = Callable[[JudgeOptions], RunResult]
