"""Tests that only the diagnosis of a wrong answer depends on NumPy."""

from support import build_solution


def test_hint_replaces_formula_without_numpy(workspace):
    workspace.write_file("site/numpy.py", "raise ModuleNotFoundError(name='numpy')")
    source = build_solution(statements="reg = 0")
    report = workspace.judge_as_json(source=source, env={"PYTHONPATH": "site"})
    assert report["verdict"] == "WA"
    assert report["formula"] is None
    assert "Install NumPy" in report["hint"]


def test_accepted_run_does_not_import_numpy(workspace):
    workspace.write_file("site/numpy.py", "open('imported', 'w')")
    report = workspace.judge_as_json(env={"PYTHONPATH": "site"})
    assert report["verdict"] == "AC"
    assert not (workspace.path / "imported").exists()
