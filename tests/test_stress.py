"""Tests the `stress` command."""

import pytest
import yaml
from support import IMPORT_NUMPY, build_solution, get_verdicts

NEGATED_DECAY_SOLUTION = build_solution(statements="reg = -reg")
INT32_DOT_PRODUCT = (
    "np.dot(*(np.int32(x) if {*map(type, U + V)} == {int} else x for x in (U, V)))"
)
# NumPy computes this function body in int64 if the vectors contain only ints.
INT64_FUNCTION_BODY = """\
U, V = np.array(U), np.array(V)
e = r - U @ V
return np.round([U + lr * (e * V - reg * U), V + lr * (e * U - reg * V)], 4).tolist()"""


def run_stress(workspace, source, *options):
    """Run `stress` on `source` with seed 1 and the output directory found/."""
    workspace.write_file("solution.py", source)
    return workspace.run_command("stress", "--seed=1", "--into=found", *options)


def read_saved_input(workspace):
    """Return the input of the saved case, after asserting that there is only one."""
    assert workspace.list_files() == ["found/stress-1.yaml", "solution.py"]
    case_text = (workspace.path / "found/stress-1.yaml").read_text()
    return yaml.safe_load(case_text)["input"]


@pytest.mark.parametrize(
    ("bug_condition", "expected_length"),
    [("len(U) == 7", 7), ("len(U) > 40", 41), ("r < 0 and reg > 0", 1)],
)
def test_finds_shrinks_and_saves_rare_bug(workspace, bug_condition, expected_length):
    # Returning a tuple is a PE on every input, which must not hide the wrong values.
    source = build_solution(statements=f"if {bug_condition}: r += 1", result="A, B")
    completed_process = run_stress(workspace, source)
    assert completed_process.returncode == 1
    assert "--seed 1" in completed_process.stdout
    saved_input = read_saved_input(workspace)
    assert len(saved_input["U"]) == expected_length
    assert set(saved_input["U"] + saved_input["V"]) <= {-1, 0, 1}
    assert get_verdicts(workspace.judge_as_json("found")) == ["WA"]


@pytest.mark.parametrize(
    ("fragments", "expected_length"),
    [
        pytest.param({"statements": "lr = min(lr, 10)"}, 1, id="large_lr"),
        pytest.param({"statements": "reg = min(reg, 100)"}, 1, id="large_reg"),
        pytest.param({"statements": "r = min(r, 1e5)"}, 1, id="large_rating"),
        pytest.param({"statements": "lr = max(lr, 1e-8)"}, 1, id="tiny_lr"),
        pytest.param(
            {"e": f"r - float({INT32_DOT_PRODUCT})", "preamble": IMPORT_NUMPY},
            1,
            id="int32_overflow",
        ),
        pytest.param(
            {"e": "r - sum(u * v for u, v in zip(U[:1024], V))"},
            1025,
            id="long_vectors",
        ),
    ],
)
def test_finds_bug_that_needs_extreme_input(workspace, fragments, expected_length):
    output = run_stress(workspace, build_solution(**fragments)).stdout
    assert "Wrong answer" in output
    assert len(read_saved_input(workspace)["U"]) == expected_length


def test_failure_is_diagnosed_and_saved_once(workspace):
    first_output = run_stress(workspace, NEGATED_DECAY_SOLUTION).stdout
    assert "U_new[i] = U[i] + lr*e*V[i] + lr*reg*U[i]" in first_output
    second_output = run_stress(workspace, NEGATED_DECAY_SOLUTION).stdout
    assert "already saved at found/stress-1.yaml" in second_output
    assert len(read_saved_input(workspace)["U"]) == 1


def test_saves_to_directory_with_only_commented_out_cases(workspace):
    workspace.write_file("found/off.yaml", "# input: [[1], [2], 3, 0.1, 0]")
    assert "Saved found/" in run_stress(workspace, NEGATED_DECAY_SOLUTION).stdout


def test_failures_with_same_seed_get_distinct_names(workspace):
    run_stress(workspace, NEGATED_DECAY_SOLUTION)
    second_source = build_solution(statements="r += len(U) == 3")
    assert "-k stress-1-2 " in run_stress(workspace, second_source).stdout
    names = {case["name"] for case in workspace.judge_as_json("found")["cases"]}
    assert names == {"stress-1", "stress-1-2"}


def test_failure_is_diagnosed_if_saving_fails(workspace):
    workspace.write_file("found", "a file at the path of the output directory")
    completed_process = run_stress(workspace, NEGATED_DECAY_SOLUTION)
    assert completed_process.returncode == 2
    assert "the regularization term is added" in completed_process.stdout
    assert "error: found" in completed_process.stderr


def test_saved_timeout_exceeds_grace_period(workspace):
    # With k = 4, a call takes 50 ms: it exceeds the limit, but is not killed.
    # With k >= 5, it is killed.
    statements = "time.sleep({4: 0.05}.get(len(U), 9 * (len(U) > 4)))"
    run_stress(workspace, build_solution(statements=statements), "--time-limit=30")
    assert len(read_saved_input(workspace)["U"]) == 5


@pytest.mark.parametrize(
    "statements", ["", INT64_FUNCTION_BODY], ids=["pure_python", "int64"]
)
def test_correct_solution_passes_and_nothing_is_saved(workspace, statements):
    completed_process = run_stress(workspace, build_solution(IMPORT_NUMPY, statements))
    assert completed_process.returncode == 0
    expected_message = "solution.py passed 20,000 random inputs.\n"
    assert completed_process.stdout.endswith(expected_message)
    assert workspace.list_files() == ["solution.py"]


def test_seconds_option_replaces_input_count_and_excludes_loading(workspace):
    source = build_solution(preamble="time.sleep(0.5)", statements="time.sleep(0.01)")
    output = run_stress(workspace, source, "--seconds=0.4").stdout
    input_count = int(output.split()[-3])
    assert 2 < input_count < 200


@pytest.mark.parametrize(
    ("source", "expected_message", "saved_case_count"),
    [
        (build_solution(result="A, B"), "not a tuple", 1),
        (build_solution(statements="os.abort()"), "SIGABRT", 1),
        (
            build_solution(preamble="rs = []", statements="rs.append(r); r = sum(rs)"),
            "keeps state",
            0,
        ),
        ("(", "SyntaxError", 0),
    ],
    ids=["presentation_error", "crash", "global_state", "syntax_error"],
)
def test_reports_other_failure_types(
    workspace, source, expected_message, saved_case_count
):
    completed_process = run_stress(workspace, source, "--seconds=0.2")
    assert completed_process.returncode == 1
    assert expected_message in completed_process.stdout.replace("\n", " ")
    assert len(workspace.list_files()) == 1 + saved_case_count


def test_irreproducible_timeout_is_not_saved(workspace):
    source = build_solution(
        preamble="calls = []",
        statements="calls.append(1)\nif len(calls) == 9: time.sleep(0.06)",
    )
    completed_process = run_stress(workspace, source, "--time-limit=50")
    assert completed_process.returncode == 1
    assert "was not saved" in completed_process.stdout
    assert workspace.list_files() == ["solution.py"]


def test_shows_progress_in_terminal(workspace):
    output = workspace.run_in_terminal("stress", "--seconds=0.2")
    assert "\rTesting input 1" in output
