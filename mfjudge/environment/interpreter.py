"""Configures the judge's own interpreter, before anything else is imported."""

import gc
import sys

from mfjudge.paths import PROJECT_ROOT


def configure_interpreter() -> None:
    """Make garbage collection rare, and imports independent of the user's set-up."""
    gc.set_threshold(1_000_000)  # Modules and cases are many objects, but no garbage.
    # PYTHON_LAZY_IMPORTS=all would defer imports that have to be eager.
    sys.set_lazy_imports("normal")
    # The project root goes last, so that a user's random.py shadows no standard module.
    sys.path.sort(key=lambda directory: directory == PROJECT_ROOT)
