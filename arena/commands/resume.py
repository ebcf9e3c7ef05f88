from pathlib import Path

import click

from arena import terminal


@click.command()
@terminal.folder_argument
@terminal.set_option
@terminal.json_option
@terminal.trace_option
@terminal.exits
def resume(folder: Path, overrides: tuple[str, ...], as_json: bool, trace: bool) -> terminal.Exit:
    """Continue a stopped or killed episode, series or sweep."""
    from arena.runs.foreground import play_in_foreground
    from arena.runs.playing import open_run

    with open_run(folder, overrides) as run:
        return play_in_foreground(run, trace=trace, as_json=as_json)
