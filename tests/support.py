"""Helpers that run the real command, and that build solutions and cases for it."""

import json
import os
import pty
import shutil
import subprocess
import sys
import tempfile
import textwrap
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest

from mfjudge.cases.collector import CaseCollector
from mfjudge.models import InvalidCase

PROJECT_ROOT = Path(__file__).parent.parent
RUNNER_COMMAND = [sys.executable, str(PROJECT_ROOT / "runner.py")]
PROMPTS = b"Input: ", b"...: ", b"(Pdb) ", b"[y/n] "
WAIT_TIMEOUT_SECONDS = 30
VISIBLE_LINE_COUNT = 22  # These last lines of a report fit on a standard terminal.
# With this environment, suggested commands use make, and so contain no absolute path.
MAKE_ENV = {"MFJUDGE_MAKE": "1"}

requires_memory_limit = pytest.mark.skipif(
    sys.platform != "linux", reason="the memory limit is reliable only on Linux"
)

# These are the statement's second example.
EXAMPLE_INPUT = "U = [0.5, 0.3], V = [0.4, 0.6], r = 4, lr = 0.01, reg = 0.02"
EXAMPLE_ANSWER = "[[0.5144, 0.3217], [0.418, 0.6107]]"
EXAMPLE_YAML = f"""\
input:
  U: [0.5, 0.3]
  V: [0.4, 0.6]
  r: 4
  lr: 0.01
  reg: 0.02
expected: {EXAMPLE_ANSWER}
"""


def build_solution(
    preamble="",
    statements="",
    e="r - sum(u * v for u, v in zip(U, V))",
    new_u="u + lr * (e * v - reg * u)",
    new_v="v + lr * (e * u - reg * v)",
    rounding="round(x, 4)",
    result="[A, B]",
):
    """Return the source of a solution, which is correct with the default arguments.

    `preamble` is module-level code, and `statements` starts the function's body. A and
    B are U' and V', and `new_v` may use `a`, the unrounded element of A.
    """
    return f"""\
import math, os, sys, time
{preamble}
def matrix_factorization_sgd_step(U, V, r, lr, reg):
{textwrap.indent(statements, "    ")}
    e = {e}
    A = [{new_u} for u, v in zip(U, V)]
    B = [{new_v} for u, v, a in zip(U, V, A)]
    A, B = ([{rounding} for x in X] for X in (A, B))
    return {result}
"""


CORRECT_SOLUTION = build_solution()
WRONG_SOLUTION = build_solution(statements="reg = -reg")
IMPORT_NUMPY = "import numpy as np"


def build_symmetric_updates(update):
    """Return `build_solution` arguments that apply `update` of x from y to U and V."""
    return {
        "new_u": f"(lambda x, y: {update})(u, v)",
        "new_v": f"(lambda x, y: {update})(v, u)",
    }


def build_rating_cases(*ratings):
    """Return a YAML list with one case per rating. The case for r = 2 is named `r2`."""
    return "".join(
        f"- name: r{r}\n"
        f"  input: {{U: [1, 0], V: [0, 1], r: {r}, lr: 0.1, reg: 0}}\n"
        f"  expected: [[1, {r / 10}], [{r / 10}, 1]]\n"
        for r in ratings
    )


class ParseMessages(NamedTuple):
    errors: list[str]
    ignored_keys: list[str]
    ambiguity_lines: list[int]


def parse_cases(content):
    """Return the cases of a file named case.yaml that has `content` (str or bytes)."""
    cases, _ = _collect_cases(content)
    return cases


def collect_parse_messages(content):
    """Return the errors and warnings for a case file that has `content`."""
    cases, collection = _collect_cases(content)
    return ParseMessages(
        errors=[case.error_message for case in cases if isinstance(case, InvalidCase)],
        ignored_keys=list(collection.ignored_keys),
        ambiguity_lines=[location.line for location in collection.ambiguities],
    )


def _collect_cases(content):
    with tempfile.TemporaryDirectory() as directory:
        Workspace(Path(directory)).write_file("case.yaml", content)
        collector = CaseCollector.from_paths([f"{directory}/case.yaml"], keywords=[])
        return list(collector), collector.get_info()


def get_verdicts(report):
    """Return the verdict code of each case in a JSON report."""
    return [case["verdict"] for case in report["cases"]]


def get_runtime_error_message(workspace, source):
    """Judge `source` on one case, assert that it gets RE, and return the message."""
    (case,) = workspace.judge_as_json(source=source, cases=EXAMPLE_YAML)["cases"]
    assert case["verdict"] == "RE"
    return case["message"]


def wait_until(condition):
    """Poll the function `condition` until it is true, or fail after a timeout."""
    deadline = time.monotonic() + WAIT_TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"timeout after {WAIT_TIMEOUT_SECONDS} s"
        time.sleep(0.02)


def copy_project(parent_directory):
    """Return a workspace with a copy of the project, and a space in its path."""
    path = parent_directory / "my checkout"
    shutil.copytree(PROJECT_ROOT / "mfjudge", path / "mfjudge")
    for name in (
        ".python-version",
        "Makefile",
        "pyproject.toml",
        "README.md",
        "runner.py",
    ):
        shutil.copy(PROJECT_ROOT / name, path)
    workspace = Workspace(path)
    workspace.write_file("solution.py", CORRECT_SOLUTION)
    workspace.write_file("cases/example.yaml", EXAMPLE_YAML)
    return workspace


class BackgroundProcess(subprocess.Popen):
    """A Popen that is killed if its `with` block raises, so that tests cannot hang."""

    def __exit__(self, exception_type, *details):
        if exception_type:
            self.kill()
        super().__exit__(exception_type, *details)


class Workspace:
    """A directory in which tests write files and run the real command."""

    def __init__(self, path):
        self.path = path

    def write_file(self, relative_path, content):
        """Write `content` (str or bytes), creating the parent directories."""
        path = self.path / relative_path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def list_files(self):
        """Return the sorted relative paths of all files in the workspace."""
        paths = (path for path in self.path.rglob("*") if path.is_file())
        return sorted(str(path.relative_to(self.path)) for path in paths)

    def run_command(self, *arguments, command=RUNNER_COMMAND, env=None, stdin=""):
        """Run `command` with `arguments`, and assert that it has no internal error."""
        completed_process = subprocess.run(
            [*command, *arguments],
            cwd=self.path,
            env=os.environ | (env or {}),
            input=stdin,
            capture_output=True,
            text=True,
        )
        assert "Traceback" not in completed_process.stderr
        assert "internal error" not in completed_process.stderr
        return completed_process

    def run_shell_command(self, command_line, env=None):
        """Run `command_line` through a shell, as a user runs a suggested command."""
        return self.run_command(command_line, command=["sh", "-c"], env=env)

    def start_command(self, *arguments, **popen_options):
        """Start the runner in the background, and return its process."""
        command = [*RUNNER_COMMAND, *arguments]
        return BackgroundProcess(command, cwd=self.path, **popen_options)

    def judge_as_json(self, *arguments, source=None, cases=None, env=None):
        """Return the JSON report, after asserting that the exit status agrees with it.

        `source` replaces solution.py, and the text `cases` replaces the bundled cases.
        """
        if source is not None:
            self.write_file("solution.py", source)
        if cases is not None:
            self.write_file("cases/case.yaml", cases)
            arguments = ["cases", *arguments]
        completed_process = self.run_command("--json", *arguments, env=env)
        report = json.loads(completed_process.stdout, parse_constant=_reject_constant)
        expected_status = {"AC": 0, "BAD": 2}.get(report["verdict"], 1)
        assert completed_process.returncode == expected_status
        return report

    def run_in_terminal(self, *arguments, env=None, responses=()):
        """Return the output on a pseudoterminal, typing one response at each prompt."""
        controller, terminal = pty.openpty()
        env = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | (env or {})
        output, responses = b"", list(responses)
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], terminal)
        with self.start_command(*arguments, env=env, **streams):
            os.close(terminal)
            with suppress(OSError):  # Linux reports the end of the output as EIO.
                while chunk := os.read(controller, 4096):
                    output += chunk
                    if responses and output.endswith(PROMPTS):
                        os.write(controller, f"{responses.pop(0)}\n".encode())
        os.close(controller)
        return output.decode()


def _reject_constant(constant):
    raise AssertionError(f"{constant} is not valid in strict JSON")
