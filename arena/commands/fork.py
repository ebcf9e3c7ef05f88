from pathlib import Path

import click

from arena import terminal


@click.command()
@terminal.folder_argument
@click.option(
    "--turn", type=click.IntRange(0), required=True, help="Keep this many turns, and play on."
)
@click.option("--config", type=terminal.path, help="Take [model] and [run] from this file.")
@terminal.set_option
@terminal.out_option
@terminal.json_option
@terminal.trace_option
@terminal.exits
def fork(
    folder: Path,
    turn: int,
    config: Path | None,
    overrides: tuple[str, ...],
    out: Path,
    as_json: bool,
    trace: bool,
) -> terminal.Exit:
    """Play a new episode from a turn of a recorded one. It is never ranked."""
    from arena.runs.foreground import play_in_foreground
    from arena.runs.forking import fork_run
    from arena.runs.playing import open_run

    with open_run(fork_run(folder, turn, out, overrides, config), trusted=True) as run:
        return play_in_foreground(run, trace=trace, as_json=as_json)
