"""Arena's command line, as a user runs it or, more quickly, inside the test's own process."""

import json
import os
import subprocess
import sys

import attrs
from click.testing import CliRunner

from arena.cli import program
from tests.support.programs import ROOT

ARENA = (sys.executable, "-m", "arena")
CONFIG = ROOT / "config.toml"


@attrs.frozen
class Done:
    returncode: int
    stdout: str
    stderr: str

    @property
    def json(self):
        return json.loads(self.stdout)


def settings(**by_name):
    """`--set` options: `game__seconds=60` gives `--set game.seconds=60`."""
    pairs = (f"{name.replace('__', '.')}={value}" for name, value in by_name.items())
    return [word for pair in pairs for word in ("--set", pair)]


def arena(*arguments, **environment):
    """In a process of its own."""
    command = [*ARENA, *map(str, arguments)]
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", env=os.environ | environment
    )
    assert "Traceback" not in done.stderr, done.stderr
    return Done(done.returncode, done.stdout, done.stderr)


def invoke(*arguments):
    """In this process. An exception is raised, not printed."""
    result = CliRunner().invoke(program, list(map(str, arguments)), catch_exceptions=False)
    return Done(result.exit_code, result.stdout, result.stderr)
