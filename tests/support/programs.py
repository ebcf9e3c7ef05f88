"""System programs that some tests need. `.ci/run` installs them all."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Where `.ci/setup/` puts what no package manager has a place for.
TOOLS = Path(os.environ.get("ARENA_TEST_TOOLS", ROOT / ".cache"))


def need(program):
    """The program's path; or the test is skipped, with its name."""
    return shutil.which(program) or pytest.skip(f"needs {program}")
