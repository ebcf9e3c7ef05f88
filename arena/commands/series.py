from pathlib import Path

import click

from arena import terminal


@click.command()
@terminal.config_argument
@terminal.set_option
@terminal.out_option
@terminal.json_option
@terminal.trace_option
@terminal.exits
def series(
    config: Path, overrides: tuple[str, ...], out: Path, as_json: bool, trace: bool
) -> terminal.Exit:
    """Play several episodes in a row, with or without a playbook."""
    from arena.config import read_config
    from arena.series.foreground import play_series
    from arena.series.playing import open_series, start_series

    with open_series(start_series(read_config(config, overrides), out), trusted=True) as opened:
        return play_series(opened, trace=trace, as_json=as_json)
