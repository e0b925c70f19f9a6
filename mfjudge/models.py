"""The types that subpackages share: Case -> CallResult -> CaseResult -> RunResult."""

from collections.abc import Mapping, Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from mfjudge.problem import TIME_LIMIT_MS, Input, ReferenceAnswer

MAX_FILE_BYTES = 16 * 2**20  # This limit applies to typed input too.
SIZE_LIMIT_MESSAGE = f"exceeds the size limit of {MAX_FILE_BYTES // 2**20} MiB"
MAX_REPR_ITEMS = 4  # An abbreviated value shows this many items of each container.
# A call is killed this long after the time limit, so a near miss shows its real time.
GRACE_PERIOD_MS = 200


class Verdict(IntEnum):
    """The verdict codes, in order of increasing severity."""

    AC = auto()
    SKIP = auto()
    PE = auto()
    WA = auto()
    TLE = auto()
    OLE = auto()
    MLE = auto()
    RE = auto()
    CE = auto()
    BAD = auto()

    @property
    def exit_status(self) -> int:
        return {Verdict.AC: 0, Verdict.BAD: 2}.get(self, 1)


class Location(NamedTuple):
    """A line in a case file. `path` is empty for typed and generated inputs."""

    path: str
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.path else ""


class Case(NamedTuple):
    """A valid case, on which a solution can be judged."""

    input: Input
    reference: ReferenceAnswer
    name: str = ""
    location: Location = Location("", 1)
    note: str = ""
    # The file's `expected`, validated and rounded, or empty if the file has none.
    expected_values: Sequence[float] = ()


class InvalidCase(NamedTuple):
    """A case that cannot be judged. It also serves as its own result in a run."""

    name: str
    location: Location
    error_message: str

    @property
    def verdict(self) -> Verdict:
        return Verdict.BAD

    def __str__(self) -> str:
        return f"{self.location}: {self.error_message}"


class CollectionInfo(NamedTuple):
    """Where the cases of a run were collected, and which data was not read."""

    paths: Sequence[str] = ()
    uses_default_paths: bool = True
    file_warnings: Sequence[str] = ()
    ignored_keys: Mapping[str, Location] = frozendict()  # Each has its first location.
    # Each of these locations has either a derivation or an input that was not read.
    ambiguities: Sequence[Location] = ()
    # The keys are case-folded names, including those of unselected cases.
    name_counts: Mapping[str, int] = frozendict()


class Limits(NamedTuple):
    time_ms: float = TIME_LIMIT_MS
    memory_mb: float = 1024
    load_seconds: float = 10

    @property
    def kill_timeout_ms(self) -> float:
        """The duration after which a call is killed, which is above the time limit."""
        return self.time_ms + GRACE_PERIOD_MS


class Solution(NamedTuple):
    """The solution file, as it was read at the start of the command."""

    path: str
    source: str
    decode_error: str = ""  # If this is set, `source` is empty.
    selection_warning: str = ""  # This names another file that the user has edited.
    # If this is true, a suggested command selects this file without naming it.
    is_only_default: bool = False

    @property
    def lines(self) -> list[str]:
        return [line + "\n" for line in self.source.removesuffix("\n").split("\n")]


class CallResult(NamedTuple):
    """The result of one call of the solution's function, before grading."""

    failure: Verdict | None = None  # This is None if there are values to compare.
    message: str = ""
    traceback: str = ""
    time_ms: float | None = None
    values: Sequence[float] = ()
    presentation_errors: Sequence[str] = ()
    return_value_repr: str = ""  # This is empty if two lists of k floats were returned.
    has_mutated_arguments: bool = False
    was_killed: bool = False  # The call exceeded the time limit or the output limit.
    captured_output: str = ""


class LoadResult(NamedTuple):
    """The result of executing the solution file and looking up its function."""

    has_failed: bool = False
    message: str = ""
    traceback: str = ""
    time_ms: float | None = None
    parameter_warning: str = ""
    captured_output: str = ""

    @staticmethod
    def from_failed_call(call: CallResult) -> LoadResult:
        """Convert a CE call to a load failure: imports always count as loading."""
        return LoadResult(
            has_failed=True,
            message=call.message,
            traceback=call.traceback,
            time_ms=call.time_ms,
            captured_output=call.captured_output,
        )


class CaseResult(NamedTuple):
    """The graded result of the solution on a valid case."""

    case: Case
    verdict: Verdict
    call: CallResult
    mismatch_indices: Sequence[int] = ()
    presentation_errors: Sequence[str] = ()  # Those of the call, and wrong rounding.


class Formula(NamedTuple):
    """An update rule as three Python expressions. The defaults are the correct rule."""

    e: str = "r - dot(U, V)"
    U_new: str = "U[i] + lr*e*V[i] - lr*reg*U[i]"
    V_new: str = "V[i] + lr*e*U[i] - lr*reg*V[i]"


class Reproducibility(Enum):
    """Whether a failure recurs when its case is the first call in a new process."""

    REPRODUCED = auto()
    NOT_REPRODUCED = auto()
    NOT_CHECKED = auto()


class Diagnosis(NamedTuple):
    """The failure that the report explains, and what is known about its cause."""

    failure: CaseResult
    formula: Formula | None = None
    hint: str | None = None
    reproducibility: Reproducibility = Reproducibility.NOT_CHECKED


class RunResult(NamedTuple):
    """Everything that a report needs."""

    solution: Solution
    limits: Limits
    load_result: LoadResult
    collection: CollectionInfo
    results: Sequence[CaseResult | InvalidCase]
    diagnosis: Diagnosis | None = None

    @property
    def case_results(self) -> list[CaseResult]:
        return [result for result in self.results if isinstance(result, CaseResult)]

    @property
    def invalid_cases(self) -> list[InvalidCase]:
        return [result for result in self.results if isinstance(result, InvalidCase)]

    @property
    def verdicts(self) -> list[Verdict]:
        """The verdict of each case, and one CE if the solution failed to load."""
        verdicts = [result.verdict for result in self.results]
        return [*verdicts, Verdict.CE] if self.load_result.has_failed else verdicts

    @property
    def verdict(self) -> Verdict:
        """The most severe verdict of the run."""
        return max(self.verdicts)
