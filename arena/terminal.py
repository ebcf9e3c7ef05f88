"""What the commands share: their options, their exit codes and how they print."""

import contextlib
import enum
import functools
import json
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ParamSpec

import click

P = ParamSpec("P")


class Exit(enum.IntEnum):
    DONE = 0
    VERDICT = 1  # against the subject: a model's failure, a run that does not verify
    BAD_INPUT = 2
    RESUMABLE = 3


def exit_for(outcome: str) -> Exit:
    return {"valid": Exit.DONE, "model_failure": Exit.VERDICT}.get(outcome, Exit.RESUMABLE)


path = click.Path(path_type=Path)
config_argument = click.argument("config", type=path)
folder_argument = click.argument("folder", metavar="DIR", type=path)
set_option = click.option(
    "--set",
    "overrides",
    multiple=True,
    metavar="TABLE.KEY=VALUE",
    help="Change one setting. The value is TOML, or else a string. Repeatable.",
)
out_option = click.option(
    "--out",
    metavar="DIR",
    type=path,
    default="runs",
    show_default=True,
    help="The folder to write in.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object, and nothing else, on stdout."
)
port_option = click.option(
    "--port",
    metavar="N",
    type=click.IntRange(0, 65535),
    default=0,
    help="The page's port, on loopback. By default, a free one.",
)
watch_option = click.option("--watch", is_flag=True, help="Show the run in a browser as it plays.")
trace_option = click.option("--trace", is_flag=True, help="Write trace.json, for Perfetto.")


def exits(command: Callable[P, Exit]) -> Callable[P, None]:
    """Turn a command's result into the exit code, and `BadInput` into its one message."""

    @functools.wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        from actors.endings import BadInput

        try:
            code = command(*args, **kwargs)
        except* (BadInput, PermissionError) as refused:
            complain(f"arena: {_first(refused)}")
            code = Exit.BAD_INPUT
        except* KeyboardInterrupt:  # a nursery wraps it in a group
            complain("arena: interrupted.")
            code = Exit.RESUMABLE
        sys.exit(code)

    return run


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def printable(text: str) -> str:
    """Text from a model, a provider or a file must not steer the terminal."""
    return re.sub(
        r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", "?", text
    )


def command_line(words: Sequence[str]) -> str:
    """Words to paste into the user's shell, where each stays one word."""
    return " ".join(map(_windows_word, words)) if sys.platform == "win32" else shlex.join(words)


def _windows_word(word: str) -> str:
    """For cmd and PowerShell alike. A word may come from a stranger's record."""
    # One or the other acts on these even inside quotes, and they share no way to escape them.
    word = re.sub(r'["“”„`\n]|\$(?=[\w({])|%(?=.*%)', "?", word)
    if re.fullmatch(r"[\w./:\\=+~-]+", word):
        return word
    return '"' + re.sub(r"(\\+)$", r"\1\1", word) + '"'  # or the last backslash escapes the quote


def arena_command(*words: str) -> str:
    """A command to paste, which works whether or not our environment is activated."""
    program = ["arena"] if shutil.which("arena") else [sys.executable, "-m", "arena"]
    return command_line([*program, *words])


def complain(text: str) -> None:
    """Progress, a warning or an error: all that is not the command's result."""
    with contextlib.suppress(OSError):  # a run outlives a terminal that has gone
        # Not click.echo, which goes round a live display, and so has its line drawn over.
        print(printable(text), file=sys.stderr, flush=True)


def conclude(data: dict[str, Any], text: str, *, as_json: bool) -> None:
    """A command's result on stdout. With --json, the words go to stderr."""
    if as_json:
        complain(text)
    with contextlib.suppress(OSError):
        click.echo(json.dumps(data) if as_json else printable(text))
