"""Adapts the import system while the solution runs."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import _bootstrap

from mfjudge.execution.worker.timer import CallTimer
from mfjudge.paths import PROJECT_ROOT


@contextmanager
def isolate_imports(solution_path: str) -> Iterator[None]:
    """Prevent imports of `mfjudge` and of local files, which a hosted judge lacks."""
    judge_modules = {
        name: module
        for name, module in sys.modules.items()
        if name.partition(".")[0] == "mfjudge"
    }
    solution_directory = os.path.dirname(os.path.abspath(solution_path))
    hidden_directories = {solution_directory, os.getcwd(), os.curdir, PROJECT_ROOT}
    # None blocks the import of a module, and hides a directory even on sys.path.
    sys.modules.update(dict.fromkeys(judge_modules))  # type: ignore[arg-type]
    sys.path_importer_cache.update(dict.fromkeys(hidden_directories))
    sys.argv = [solution_path]
    try:
        yield
    finally:
        sys.modules.update(judge_modules)


@contextmanager
def intercept_imports(timer: CallTimer) -> Iterator[None]:
    """Pause `timer` during each import, and make `multiprocessing` default to fork."""
    # The first import of any module calls this function, whatever its syntax.
    find_and_load = vars(_bootstrap)["_find_and_load"]

    def import_module(name: str, *arguments: object, **keywords: object) -> object:
        with timer.pause_for_import():
            module = find_and_load(name, *arguments, **keywords)
        if name == "multiprocessing":
            _make_fork_the_default()
        return module

    vars(_bootstrap)["_find_and_load"] = import_module
    _make_fork_the_default()  # A debugger may have imported multiprocessing already.
    try:
        yield
    finally:
        vars(_bootstrap)["_find_and_load"] = find_and_load


def _make_fork_the_default() -> None:
    """Select fork as the default start method, if `multiprocessing` is imported.

    The other start methods import the solution by name, which fails or finds another
    file. `set_start_method` would make the solution's own call of it raise an error.
    """
    if context_module := sys.modules.get("multiprocessing.context"):
        default_context = context_module._default_context
        default_context._default_context = default_context.get_context("fork")
