"""The command line. `arena.commands` has the commands; here they are gathered and run."""

import importlib
import io
import os
import pkgutil
import sys
from pathlib import Path

import click

import arena.commands


@click.group(
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="To begin: arena init, then arena episode config.toml",
)
@click.version_option(package_name="arena-harness", prog_name="arena")
def program() -> None:
    """A vision language model plays a real-time game, and leaves a score that anyone can check."""


# Each module of `arena.commands` holds the command of its name.
for _name in (module.name for module in pkgutil.iter_modules(arena.commands.__path__)):
    program.add_command(getattr(importlib.import_module(f"arena.commands.{_name}"), _name))


def main() -> None:
    # Our arrays are small, so numpy's pool of threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Windows pipe is not UTF-8
    try:
        program(prog_name="arena")
    finally:
        _flush_or_drop()


def _flush_or_drop() -> None:
    """Output that nobody is left to read would fail again at exit, and change the exit code."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
