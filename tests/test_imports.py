"""Tests how the judge and the worker configure the import system."""

import sys

import pytest
from support import EXAMPLE_YAML, build_solution

# As `sitecustomize`, this logs the name of each module that any process imports.
IMPORT_LOGGER_SOURCE = """\
import sys

class ImportLogger:
    def find_spec(self, name, path, target=None):
        with open("imports.log", "a") as file:
            file.write(name + "\\n")

sys.meta_path.insert(0, ImportLogger())
"""


def test_passing_run_does_not_import_multiprocessing_or_numpy(workspace):
    """Either import would add a large share to the duration of the run."""
    workspace.write_file("site/sitecustomize.py", IMPORT_LOGGER_SOURCE)
    assert workspace.run_command(env={"PYTHONPATH": "site"}).returncode == 0
    imported_modules = (workspace.path / "imports.log").read_text().split()
    # These two modules show that both the judge and the worker write to the log.
    assert "mfjudge.execution.supervisor" in imported_modules
    assert "mfjudge.execution.worker.main" in imported_modules
    assert "multiprocessing" not in imported_modules
    assert "numpy" not in imported_modules


def test_solution_file_does_not_shadow_standard_module(checkout):
    for file_name in "random.py", "numbers.py":
        checkout.write_file(file_name, build_solution(statements="reg = 0"))
    command = [sys.executable, "runner.py", "--solution=random.py"]
    assert (
        "regularization term is missing" in checkout.run_command(command=command).stdout
    )


@pytest.mark.parametrize(
    ("preamble", "statements"),
    [
        ("from multiprocessing import Pool", ""),
        ("lazy from multiprocessing import Pool", ""),
        ("", "from multiprocessing import Pool"),
        ("from concurrent.futures import ProcessPoolExecutor as Pool", ""),
        ("", "from concurrent.futures import ProcessPoolExecutor as Pool"),
        ("from multiprocessing import *", "set_start_method('fork')"),
    ],
)
def test_process_pool_can_call_helper_of_solution(workspace, preamble, statements):
    preamble += "\ndef multiply_pair(pair): return pair[0] * pair[1]"
    statements += (
        "\nwith Pool(2) as pool: dot = sum(pool.map(multiply_pair, zip(U, V)))"
    )
    source = build_solution(preamble=preamble, statements=statements, e="r - dot")
    report = workspace.judge_as_json(
        "--time-limit=9000", source=source, cases=EXAMPLE_YAML
    )
    assert report["verdict"] == "AC"
    assert workspace.run_command("run", "--from=cases").returncode == 0


@pytest.mark.parametrize(
    "arguments", [["-k", "k-1"], ["run", "-k", "k-1"]], ids=["judge", "run"]
)
@pytest.mark.parametrize(
    ("solution_parts", "expected_message"),
    [
        pytest.param({}, "Accepted", id="AC"),
        pytest.param({"statements": "reg = 0"}, "Wrong answer", id="WA"),
        pytest.param({"statements": "1 / 0"}, "Runtime error", id="RE"),
        pytest.param({"preamble": "import no_such_module"}, "No module named", id="CE"),
    ],
)
def test_global_lazy_imports_do_not_change_verdict(
    workspace, arguments, solution_parts, expected_message
):
    workspace.write_file("solution.py", build_solution(**solution_parts))
    env = {"PYTHON_LAZY_IMPORTS": "all"}
    assert expected_message in workspace.run_command(*arguments, env=env).stdout
