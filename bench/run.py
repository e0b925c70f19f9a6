"""Times each command as a user runs it. A baseline is measured in the same run."""

import os
import platform
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from mfjudge.cases.writer import format_case
from mfjudge.cli.commands.stress import DEFAULT_INPUT_COUNT
from mfjudge.models import Case
from mfjudge.problem import Input, compute_reference_answer

JUDGE_COMMAND = [sys.executable, str(Path(__file__).parent.parent / "runner.py")]
PYTEST_COMMAND = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
# Both commands run as they would for a user, with cached bytecode and buffered output.
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
}
ENVIRONMENT["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
OUTPUT_DIRECTORY = "out"  # It is deleted before each measurement.
BUSY_RUN_COUNT = 100
# The peak memory of a process includes its parent's, so a small script is the parent.
MEASUREMENT_SCRIPT = """
import resource, subprocess, sys, time
start_time = time.perf_counter()
exit_status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
seconds = time.perf_counter() - start_time
print(exit_status, seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
PYTEST_SOURCE = """
from pathlib import Path
import pytest, yaml
from solution import matrix_factorization_sgd_step

@pytest.mark.parametrize("path", sorted(Path("cases").glob("*.yaml")), ids=str)
def test_case(path):
    case = yaml.load(path.read_bytes(), yaml.CSafeLoader)
    actual = matrix_factorization_sgd_step(**case["input"])
    for actual_vector, expected_vector in zip(actual, case["expected"], strict=True):
        assert all(abs(a - b) < 1.5e-4 for a, b in zip(actual_vector, expected_vector))
"""
CORRECT_SOLUTION = """
def matrix_factorization_sgd_step(U, V, r, lr, reg):
    e = r - sum(u * v for u, v in zip(U, V))
    A = [round(u + lr * (e * v - reg * u), 4) for u, v in zip(U, V)]
    B = [round(v + lr * (e * u - reg * v), 4) for u, v in zip(U, V)]
    return [A, B]
"""
DOT_PRODUCT = "sum(u * v for u, v in zip(U, V))"
WRONG_SOLUTIONS = {
    "added-decay": CORRECT_SOLUTION.replace("- reg", "+ reg"),
    "new-u": CORRECT_SOLUTION.replace(
        "* v), 4) for u, v in zip(U", "* v), 4) for u, v in zip(A"
    ),
    "last-product": CORRECT_SOLUTION.replace(DOT_PRODUCT, "U[-1] * V[-1]"),
    "abs": CORRECT_SOLUTION.replace(f"r - {DOT_PRODUCT}", "abs(r)"),
}


class Job(NamedTuple):
    command: list[str]
    directory: Path
    expected_status: int = 0
    stdin: str = ""


class Measurement(NamedTuple):
    seconds: float
    peak_memory_mb: float  # This is the peak of the largest process.


def generate_input(k: int) -> Input:
    """Return a random input whose vectors have length k and 4 decimals."""
    U, V = ([round(random.uniform(-1, 1), 4) for _ in range(k)] for _ in "UV")
    return Input(U, V, random.randint(1, 5), 0.01, 0.02)


def generate_pasted_text(case_count: int, k: int) -> str:
    """Return random examples in the statement's notation, each with an explanation."""
    examples = []
    for _ in range(case_count):
        arguments = generate_input(k)._asdict().items()
        input_text = ", ".join(f"{name} = {value}" for name, value in arguments)
        explanation = "With r = 5, both vectors move."
        examples.append(
            f"Example:\nInput: {input_text}\nExplanation: {explanation}\n\n"
        )
    return "".join(examples)


def create_workspace(parent_directory: str, case_count: int = 0, k: int = 8) -> Path:
    """Create a directory with random case files, all solutions and the pytest file."""
    directory = Path(tempfile.mkdtemp(dir=parent_directory))
    for index in range(case_count):
        arguments = generate_input(k)
        case = Case(arguments, compute_reference_answer(arguments))
        (directory / "cases").mkdir(exist_ok=True)
        (directory / f"cases/{index}.yaml").write_text(format_case(case))
    sources = WRONG_SOLUTIONS | {
        "solution": CORRECT_SOLUTION,
        "test_cases": PYTEST_SOURCE,
    }
    for name, source in sources.items():
        (directory / f"{name}.py").write_text(source)
    return directory


def measure_job(job: Job) -> Measurement:
    """Run `job` once. Exit the benchmark if it has an unexpected exit status."""
    shutil.rmtree(job.directory / OUTPUT_DIRECTORY, ignore_errors=True)
    output = subprocess.check_output(
        [sys.executable, "-c", MEASUREMENT_SCRIPT, *job.command],
        cwd=job.directory,
        env=ENVIRONMENT,
        input=job.stdin.encode(),
    )
    exit_status, seconds, max_rss = map(float, output.split())
    if exit_status != job.expected_status:
        sys.exit(
            f"{job.command} exited with {exit_status}; expected {job.expected_status}"
        )
    rss_units_per_mb = 2**20 if sys.platform == "darwin" else 2**10
    return Measurement(seconds, max_rss / rss_units_per_mb)


def print_ratio(title: str, job: Job, baseline: Job, round_count: int = 15) -> None:
    """Run two jobs alternately, and print the ratio of their best times."""
    rounds = [
        (measure_job(job).seconds, measure_job(baseline).seconds)
        for _ in range(round_count)
    ]
    seconds, baseline_seconds = map(min, zip(*rounds, strict=True))
    ratio = seconds / baseline_seconds
    print(f"  {title:34} {seconds:6.3f} s / {baseline_seconds:.3f} s = {ratio:.2f}x")


def print_measurement(title: str, job: Job) -> Measurement:
    """Print and return the fastest of three runs of `job`."""
    best = min(measure_job(job) for _ in range(3))
    print(f"  {title:34} {best.seconds:6.3f} s {best.peak_memory_mb:5.0f} MB")
    return best


def benchmark_against_pytest(temporary_directory: str) -> None:
    print("\nPlain pytest / the judge")
    for case_count in 30, 1000:
        directory = create_workspace(temporary_directory, case_count)
        judge_job = Job([*JUDGE_COMMAND, "cases"], directory)
        pytest_job = Job(PYTEST_COMMAND, directory)
        print_ratio(f"{case_count:,} cases", pytest_job, judge_job, round_count=40)


def benchmark_failing_runs(temporary_directory: str) -> None:
    print("\nA failing run / a passing run")
    directory = create_workspace(temporary_directory)
    for name in WRONG_SOLUTIONS:
        failing_job = Job([*JUDGE_COMMAND, f"{name}.py"], directory, expected_status=1)
        print_ratio(
            f"bundled cases, {name}", failing_job, Job(JUDGE_COMMAND, directory)
        )
    directory = create_workspace(temporary_directory, case_count=1, k=100_000)
    command = [*JUDGE_COMMAND, "cases"]
    failing_job = Job([*command, "added-decay.py"], directory, expected_status=1)
    print_ratio("k = 100,000, added-decay", failing_job, Job(command, directory), 5)


def benchmark_large_inputs(temporary_directory: str) -> None:
    print("\nJudging large inputs")
    for case_count, k in (1000, 8), (10_000, 8), (1, 10_000), (1, 100_000):
        directory = create_workspace(temporary_directory, case_count, k)
        (directory / "pasted").write_text(generate_pasted_text(case_count, k))
        for title, path in ("YAML", "cases"), ("pasted", "pasted"):
            job = Job([*JUDGE_COMMAND, path], directory)
            print_measurement(f"{title}, {case_count:,} x k = {k:,}", job)


def benchmark_other_commands(temporary_directory: str) -> None:
    print("\nOther commands")
    directory = create_workspace(temporary_directory)
    new_command = [*JUDGE_COMMAND, "new", f"{OUTPUT_DIRECTORY}/mine.py"]
    print_measurement("new", Job(new_command, directory))
    for k in 2, 100_000:
        job = Job([*JUDGE_COMMAND, "run"], directory, stdin=generate_pasted_text(1, k))
        print_measurement(f"run, k = {k:,}", job)
    add_command = [*JUDGE_COMMAND, "add", f"--into={OUTPUT_DIRECTORY}"]
    for case_count, k in (1, 2), (1000, 8), (1, 100_000):
        job = Job(add_command, directory, stdin=generate_pasted_text(case_count, k))
        print_measurement(f"add, {case_count:,} x k = {k:,}", job)
    stress_command = [
        *JUDGE_COMMAND,
        "stress",
        "--seed=1",
        f"--into={OUTPUT_DIRECTORY}",
    ]
    job = Job([*stress_command, "added-decay.py"], directory, expected_status=1)
    print_measurement("stress, until a failure is saved", job)
    title = f"stress, {DEFAULT_INPUT_COUNT:,} passing inputs"
    print_measurement(title, Job(stress_command, directory))


def benchmark_busy_machine(temporary_directory: str) -> None:
    """Print how often a correct solution is accepted while all cores are busy."""
    directory = create_workspace(temporary_directory)
    busy_command = [sys.executable, "-c", "while True: pass"]
    busy_processes = [
        subprocess.Popen(busy_command) for _ in range(os.cpu_count() or 1)
    ]
    try:
        runs = [
            subprocess.run(
                JUDGE_COMMAND, cwd=directory, env=ENVIRONMENT, capture_output=True
            )
            for _ in range(BUSY_RUN_COUNT)
        ]
    finally:
        for process in busy_processes:
            process.kill()
    accepted_count = sum(run.returncode == 0 for run in runs)
    print(
        f"\nWith every core busy, {accepted_count} of {len(runs)} runs were accepted."
    )


def main() -> None:
    """Run every benchmark in a temporary directory, and print the measurements."""
    random.seed(0)
    system = f"{platform.system()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()}, {system}")
    with tempfile.TemporaryDirectory() as temporary_directory:
        benchmark_against_pytest(temporary_directory)
        benchmark_failing_runs(temporary_directory)
        benchmark_large_inputs(temporary_directory)
        benchmark_other_commands(temporary_directory)
        benchmark_busy_machine(temporary_directory)


if __name__ == "__main__":
    main()
