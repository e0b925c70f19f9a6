"""The fixtures and settings that all tests share."""

import os

import pytest
from hypothesis import settings
from support import CORRECT_SOLUTION, Workspace, copy_project

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# The commands run as they would for a user: outside make, and with cached bytecode.
for name in "SOLUTION", "CASE", "INPUT", "SEED", "PYTHON", "MAKEFLAGS", "MAKELEVEL":
    os.environ.pop(name, None)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture
def workspace(tmp_path):
    """A user's directory with a correct solution.py and no cases."""
    workspace = Workspace(tmp_path)
    workspace.write_file("solution.py", CORRECT_SOLUTION)
    return workspace


@pytest.fixture
def checkout(tmp_path):
    """A copy of the project, which a test may modify."""
    return copy_project(tmp_path)
