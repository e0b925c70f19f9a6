"""Tests the rules for imports between the modules of `mfjudge`.

Lazy imports and imports inside functions count like any other import.
"""

import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter

import pytest
from support import PROJECT_ROOT

# Each subpackage may import these other subpackages, and any top-level module.
ALLOWED_DEPENDENCIES = {
    "cases": set(),
    "cli": {
        "cases",
        "diagnosis",
        "environment",
        "execution",
        "report",
        "search",
        "solution",
    },
    "diagnosis": {"execution", "search"},
    "environment": set(),
    "execution": {"environment", "solution"},
    "report": {"solution"},
    "search": set(),
    "solution": set(),
}
WORKER_MAIN_MODULE = "mfjudge.execution.worker.main"


def get_module_name(path):
    parts = path.relative_to(PROJECT_ROOT).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


MODULE_PATHS = {
    get_module_name(path): path for path in PROJECT_ROOT.glob("mfjudge/**/*.py")
}


def get_subpackage(module):
    """Return the subpackage that contains `module`, or None for a top-level module."""
    relative_path = MODULE_PATHS[module].relative_to(PROJECT_ROOT / "mfjudge")
    return relative_path.parts[0] if len(relative_path.parts) > 1 else None


@cache
def parse_module(module):
    return ast.parse(MODULE_PATHS[module].read_text())


def resolve_import(node):
    """Return the modules of `mfjudge` that the syntax node imports, if any."""
    match node:
        case ast.Import():
            modules = {alias.name for alias in node.names}
        case ast.ImportFrom():
            assert not node.level, f"unsupported relative import: {ast.unparse(node)}"
            # Each name is either a submodule or an attribute of `node.module`.
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            modules = {name if name in MODULE_PATHS else node.module for name in names}
        case _:
            return set()
    modules = {module for module in modules if module.partition(".")[0] == "mfjudge"}
    assert modules <= MODULE_PATHS.keys(), f"module not found: {ast.unparse(node)}"
    return modules


def collect_imports(module):
    """Return the modules of `mfjudge` that `module` imports directly."""
    return {*resolve_import(node) for node in ast.walk(parse_module(module))}


def collect_worker_modules():
    """Return the modules of `mfjudge` that are reachable from the worker's main."""
    reachable_modules = set()
    pending_modules = {WORKER_MAIN_MODULE}
    while pending_modules:
        module = pending_modules.pop()
        reachable_modules.add(module)
        pending_modules |= collect_imports(module)
        if parent_package := module.rpartition(".")[0]:  # It is imported implicitly.
            pending_modules.add(parent_package)
        pending_modules -= reachable_modules
    return reachable_modules


def list_forbidden_imports(subpackage, allowed_subpackages):
    """Return the imports in `subpackage` that are outside `allowed_subpackages`.

    If `subpackage` is None, the top-level modules are checked.
    """
    modules = [name for name in MODULE_PATHS if get_subpackage(name) == subpackage]
    assert modules, f"subpackage not found: {subpackage}"
    return [
        f"{module} imports {imported_module}"
        for module in modules
        for imported_module in collect_imports(module)
        if get_subpackage(imported_module) not in {None, *allowed_subpackages}
    ]


def test_dependency_table_lists_exactly_the_existing_subpackages():
    subpackages = set(map(get_subpackage, MODULE_PATHS)) - {None}
    dependencies = {*names for names in ALLOWED_DEPENDENCIES.values()}
    assert set(ALLOWED_DEPENDENCIES) == subpackages
    assert dependencies <= subpackages


@pytest.mark.parametrize("subpackage", ALLOWED_DEPENDENCIES)
def test_subpackage_imports_only_allowed_dependencies(subpackage):
    allowed_subpackages = {subpackage, *ALLOWED_DEPENDENCIES[subpackage]}
    assert list_forbidden_imports(subpackage, allowed_subpackages) == []


def test_top_level_modules_import_no_subpackage():
    assert list_forbidden_imports(subpackage=None, allowed_subpackages=set()) == []


def test_import_graph_has_no_cycle():
    import_graph = {module: collect_imports(module) for module in MODULE_PATHS}
    # A cycle raises CycleError, which lists its modules.
    sorted_modules = TopologicalSorter(import_graph).static_order()
    assert set(sorted_modules) == set(MODULE_PATHS)


def test_worker_imports_all_its_modules_at_startup():
    """`mfjudge.*` is hidden while the solution runs, so a later import would fail."""
    script = f"import sys, {WORKER_MAIN_MODULE}; print(*sys.modules)"
    output = subprocess.check_output(
        [sys.executable, "-Xlazy_imports=normal", "-c", script],
        cwd=PROJECT_ROOT,
        text=True,
    )
    assert collect_worker_modules() - set(output.split()) == set()


def test_worker_has_no_deferred_import_of_judge_module():
    """A deferred import of a hidden module fails even if it was imported earlier."""
    deferred_imports = [
        f"{module}: {ast.unparse(node)}"
        for module in collect_worker_modules()
        for node in ast.walk(parse_module(module))
        if resolve_import(node)
        if node.is_lazy or node not in parse_module(module).body
    ]
    assert deferred_imports == []
